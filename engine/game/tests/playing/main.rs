//! The real game, played on a stand-in sound card and clock.

mod advice;
mod best_scores;
mod bitmap;
mod browsing;
mod career;
mod codecs;
mod duelling;
mod faults;
mod history;
mod home;
mod identity;
mod judges;
mod keys;
mod keysound_song;
mod keysounds;
mod library;
mod mashing;
mod menus;
mod mods;
mod mouse;
#[path = "../../../charts/tests/import/osr_file.rs"]
mod osr_file;
mod pictures;
mod player;
mod playfield;
mod practice;
mod profile;
mod released;
mod rescue;
mod review;
mod scrolling;
mod storage;
mod story;
mod timing;
mod video;
