//! The rules, tested from outside as short scripts.

mod battles;
mod differences;
mod duel;
mod duellists;
mod formats;
mod kept;
mod lanes;
mod limits;
mod looks;
mod mods;
mod musical_time;
mod party;
mod players;
mod properties;
mod recording;
mod replays;
mod rest_beats;
mod scripts;
mod scrolling;
mod solos;
mod strays;
#[path = "../suite/mod.rs"]
mod suite;
mod tournament;
