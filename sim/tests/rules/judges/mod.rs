//! Other games' judges, against tables taken from those games' sources and against real plays.

mod health;
mod itg;
mod lazer;
mod osu;
mod quaver;
mod real_plays;
mod scores;
mod wife3;
