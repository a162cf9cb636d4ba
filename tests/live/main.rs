//! The real binary in real time: on a terminal, with a sound server, and in a window. They are one
//! program so that their waits overlap.

#![cfg(unix)]

mod hearing;
mod keysounds;
mod real_plays;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod wayland;
mod window;
