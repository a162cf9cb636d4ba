//! The rules, tested from outside as short scripts.

mod battles;
mod cases;
mod differences;
mod duel;
mod duellists;
mod formats;
mod judges;
mod kept;
mod lanes;
mod limits;
mod looks;
mod mods;
mod musical_time;
mod openings;
#[allow(dead_code, reason = "the whole game's tests use the rest")]
#[path = "../../../tests/support/osu_play.rs"]
mod osu_play;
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

#[path = "../../../tests/support/public.rs"]
mod public;

use public::public;
