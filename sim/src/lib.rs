//! The rules of Downbeat: a pure, deterministic simulation.
//!
//! It knows no clocks, files, threads, floats, keys, pixels or sound. A [`Sim`] is a function of a
//! [`Setup`] and the [`Input`]s so far, and reports [`Event`]s. A [`Play`] feeds one from live
//! keys, scripts and [`bots`], and records a [`Replay`].

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

pub mod bots;
mod chart;
mod duel;
mod event;
mod input;
mod judge;
mod lanes;
mod party;
mod play;
mod replay;
mod rule_values;
mod scroll;
mod simulation;
mod tempo;
mod time;

pub use chart::{Chart, ChartError, LANES_MAX, NOTES_MAX, NOTES_PER_SECOND_MAX, Note, NoteKind};
pub use duel::{CallNote, Corner, Duel, DuelRules, DuelSetup, Exchange, Move};
pub use duel::{DuelPhase, MoveString, Solo, Strike, StrikeTiming};
pub use duel::{FighterError, FighterSpec, Perks};
pub use duel::{Opening, OpeningKind, PASSAGES_MAX, Passage, Reason, SongShape};
pub use event::{Event, EventKind, Hash};
pub use input::{Action, Input, Side};
pub use judge::{Grade, Judge, Letter, OverallDifficulty, Rank, Tier, WifeLevel};
pub use lanes::{Accuracy, Battle, Musician, NoteVerdict, Scorecard, WifeCurve};
pub use lanes::{Ending, LaneRules, LaneSetup, Lanes, SCORE_MAX};
pub use lanes::{Spell, TRICK_LEVELS, Trick, TrickEnd};
pub use lanes::{Standing, Tally, Windows};
pub use party::{CHARM_SLOTS, Charm, Charms, EXPERIENCE_PER_LEVEL};
pub use party::{Encounter, MEMORY_PRICES, Party, Spoils};
pub use play::{Play, Prediction};
pub use replay::{Checkpoint, Difference, REPLAY_BYTES_MAX, Replay, ReplayError, Transcript};
pub use replay::{Mods, PlayerInfo, PlayerKind, ReplayInfo, Staging};
pub use rule_values::RuleError;
pub use scroll::{Outlook, SCROLL_CHANGES_MAX, ScrollChange, ScrollError, ScrollKind, ScrollMap};
pub use scroll::{Velocity, Zoom};
pub use simulation::{Setup, Sim, SimState};
pub use tempo::{BeatNanos, Count, Position, Tempo, TempoError, TempoMap};
pub use time::{Rate, Tick, Time};
