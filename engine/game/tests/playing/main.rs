//! The real game, played on a stand-in sound card and clock.

mod faults;
mod keys;
mod menus;
mod pictures;
mod player;
mod practice;
mod storage;
mod story;
mod timing;
