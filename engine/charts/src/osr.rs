//! osu!'s .osr replays: a header, the keys of every frame as packed text, and from osu!lazer a
//! packed list of mods. `fields` reads the bytes, `frames` the keys and `mods` how it was played.

mod error;
mod fields;
mod frames;
mod mods;

use std::fmt;

use downbeat_sim::Input;

use crate::plain_text;
pub use error::OsrError;
use fields::Fields;
pub use mods::OsuMods;

/// A two-hour marathon takes about 2 MiB.
pub const OSR_BYTES_MAX: usize = 16 << 20;

const MANIA: u8 = 3;
/// Stable's versions are dates, such as 20230326.
const FIRST_LAZER_VERSION: i32 = 30_000_000;
/// .NET counts tenths of a microsecond from the year 1.
const TICKS_PER_SECOND: i64 = 10_000_000;
const UNIX_EPOCH_SECONDS: i64 = 62_135_596_800;
/// From 2007, when osu! came out, to 2200. Tools that write replays often leave the date blank.
const LIKELY_SECONDS: std::ops::Range<i64> = 1_167_609_600..7_258_118_400;

/// The MD5 of an .osu file's bytes, by which a replay names its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MapHash(pub u128);

/// What a replay starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OsrHeader {
    pub map: MapHash,
    /// Safe to show. Empty for someone who had not signed in.
    pub player: String,
    version: i32,
}

/// An osu!mania play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OsuReplay {
    pub header: OsrHeader,
    pub mods: OsuMods,
    /// How many judgements osu! gave. A play that failed has fewer than its map has notes.
    pub judgements: usize,
    /// In seconds since 1970.
    pub played_at: Option<i64>,
    /// In the song's own time, and in the lanes that were pressed.
    pub presses: Vec<Input>,
}

impl MapHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(u128::from_be_bytes(md5::compute(bytes).0))
    }
}

impl fmt::Display for MapHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl OsrHeader {
    /// So much of a file holds its header, whatever its player is called.
    pub const BYTES_MAX: usize = 1_024;

    pub fn parse(start: &[u8]) -> Result<Self, OsrError> {
        Self::read(&mut Fields(start))
    }

    fn read(fields: &mut Fields) -> Result<Self, OsrError> {
        let [mode] = fields.array().map_err(|_| OsrError::Empty)?;
        if mode > MANIA {
            return Err(OsrError::NotAReplay);
        }
        let version = fields.int()?;
        let hash = fields.text().map_err(OsrError::at_the_start)?;
        let hash = str::from_utf8(hash).ok().filter(|hash| hash.len() == 32);
        let map = hash.and_then(|hash| u128::from_str_radix(hash, 16).ok());
        let map = MapHash(map.ok_or(OsrError::NotAReplay)?);
        if let Some(mode) = ["osu!standard", "osu!taiko", "osu!catch"].get(usize::from(mode)) {
            return Err(OsrError::OtherMode(mode));
        }
        let name = fields.text()?;
        let player = plain_text(&String::from_utf8_lossy(&name[..name.len().min(Self::BYTES_MAX)]));
        Ok(Self { map, player: if player == "Guest" { String::new() } else { player }, version })
    }

    pub fn is_from_lazer(&self) -> bool {
        self.version >= FIRST_LAZER_VERSION
    }

    /// Of the score's id on osu!'s servers.
    fn online_id_bytes(&self) -> usize {
        match self.version {
            20_140_721.. => 8,
            20_121_008.. => 4,
            _ => 0,
        }
    }
}

impl OsuReplay {
    pub fn parse(bytes: &[u8]) -> Result<Self, OsrError> {
        if bytes.len() > OSR_BYTES_MAX {
            return Err(OsrError::TooLarge);
        }
        let fields = &mut Fields(bytes);
        let header = OsrHeader::read(fields)?;
        let _replay_hash = fields.text()?;
        let counts = fields.take(12)?.as_chunks().0.iter();
        let judgements = counts.map(|count| usize::from(u16::from_le_bytes(*count))).sum();
        let _score_and_combo = fields.take(7)?;
        let mod_bits = u32::from_le_bytes(fields.array()?);
        let _health_graph = fields.text()?;
        let seconds = i64::from_le_bytes(fields.array()?) / TICKS_PER_SECOND - UNIX_EPOCH_SECONDS;
        let frames = fields.block()?;
        fields.take(header.online_id_bytes())?;
        let lazer_score = if header.version > FIRST_LAZER_VERSION { fields.block()? } else { &[] };
        let mods = match lazer_score {
            [] => OsuMods::from_bits(mod_bits)?,
            packed => OsuMods::from_lazer(&fields::unpacked(packed, mods::LAZER_BYTES_MAX)?)?,
        };
        if frames.is_empty() {
            return Err(OsrError::NoFrames);
        }
        let presses = frames::presses(&fields::unpacked(frames, frames::TEXT_BYTES_MAX)?)?;
        let played_at = Some(seconds).filter(|seconds| LIKELY_SECONDS.contains(seconds));
        Ok(Self { header, mods, judgements, played_at, presses })
    }
}
