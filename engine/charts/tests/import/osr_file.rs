//! Writing osu! replays. The game's tests, the real binary's and a benchmark share this file.

// Each of them uses its own part of this.
#![allow(dead_code)]

use std::io::Write;

use downbeat_charts::MapHash;
use lzma_rust2::{LzmaOptions, LzmaWriter};

/// Stable's bits.
pub const NO_FAIL: u32 = 1;
pub const EASY: u32 = 1 << 1;
pub const HARD_ROCK: u32 = 1 << 4;
pub const DOUBLE_TIME: u32 = 1 << 6;
pub const HALF_TIME: u32 = 1 << 8;
pub const AUTO: u32 = 1 << 11;
pub const RANDOM: u32 = 1 << 21;
pub const SCORE_V2: u32 = 1 << 29;
pub const MIRROR: u32 = 1 << 30;

#[derive(Clone)]
pub struct OsrFile {
    pub mode: u8,
    pub version: i32,
    pub map: MapHash,
    pub player: String,
    pub judgements: u16,
    pub mods: u32,
    /// Since 1970.
    pub seconds: i64,
    /// Packed.
    pub frames: Vec<u8>,
    /// The JSON of a replay from osu!lazer.
    pub lazer: Option<String>,
}

pub fn packed(text: &[u8], states_size: bool) -> Vec<u8> {
    let size = states_size.then_some(text.len() as u64);
    let options = LzmaOptions::with_preset(1);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, size).unwrap();
    writer.write_all(text).unwrap();
    writer.finish().unwrap()
}

/// Four keys at OD 8. Each note is its millisecond and its lane.
pub fn map_of_taps(title: &str, notes: &[(i64, u8)]) -> String {
    let object = |(ms, lane): &(i64, u8)| format!("{},192,{ms},1,0\r\n", 64 + 128 * *lane as u16);
    format!(
        "osu file format v14\r\n[General]\r\nAudioFilename: clicks.wav\r\nMode: 3\r\n[Metadata]\r\n\
         Title:{title}\r\nVersion:Hard\r\n[Difficulty]\r\nCircleSize:4\r\nOverallDifficulty:8\r\n\
         [TimingPoints]\r\n0,500\r\n[HitObjects]\r\n{}",
        notes.iter().map(object).collect::<String>()
    )
}

impl OsrFile {
    /// As stable writes it, at noon on 15 June 2021. Each frame is a millisecond and its keys.
    pub fn new(map: &str, frames: impl IntoIterator<Item = (i64, u32)>) -> Self {
        let (mut text, mut last) = (String::from("0|256|-500|0,-1|256|-500|0,"), -1);
        for (ms, keys) in frames {
            text += &format!("{}|{keys}|13.67521|0,", ms - std::mem::replace(&mut last, ms));
        }
        Self {
            mode: 3,
            version: 20_210_520,
            map: MapHash::of(map.as_bytes()),
            player: "Mina".into(),
            judgements: u16::MAX,
            mods: 0,
            seconds: 1_623_758_400,
            frames: packed((text + "-12345|0|0|7,").as_bytes(), true),
            lazer: None,
        }
    }

    /// Each of `notes` is tapped so late.
    pub fn tapping(map: &str, notes: &[(i64, u8)], late_ms: i64) -> Self {
        let tap = |(ms, lane): &(i64, u8)| [(ms + late_ms, 1 << lane), (ms + late_ms + 40, 0)];
        Self::new(map, notes.iter().flat_map(tap))
    }

    pub fn with_lazer_mods(self, mods: &str) -> Self {
        Self { version: 30_000_016, lazer: Some(format!("{{\"mods\":[{mods}]}}")), ..self }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let text = |text: &str| [&[0x0b, text.len() as u8], text.as_bytes()].concat();
        let block = |bytes: &[u8]| [&(bytes.len() as i32).to_le_bytes(), bytes].concat();
        let health = "1000|1,".repeat(20);
        [
            &[self.mode][..],
            &self.version.to_le_bytes(),
            &text(&self.map.to_string()),
            &text(&self.player),
            &[0],
            &self.judgements.to_le_bytes(),
            &[0; 17],
            &self.mods.to_le_bytes(),
            &[&[0x0b, 140, 1], health.as_bytes()].concat(),
            &((self.seconds + 62_135_596_800) * 10_000_000).to_le_bytes(),
            &block(&self.frames),
            &[0; 8],
            &self.lazer.as_ref().map_or(Vec::new(), |json| block(&packed(json.as_bytes(), true))),
        ]
        .concat()
    }
}
