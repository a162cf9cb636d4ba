//! The rules, tested from outside as short scripts.

mod battles;
mod duel;
mod lanes;
mod musical_time;
mod players;
mod properties;
mod replays;
mod scripts;
mod solos;
mod tournament;
