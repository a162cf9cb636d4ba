//! How late a format's sound usually comes, from the systems that its charts were timed on.

use downbeat_sim::Time;

use super::audio::AudioReference;
use super::{Format, Imported, pack};
use crate::{folder, text};

const OSU_LAG: Time = Time::from_millis(20);
const ITG_LAG: Time = Time::from_millis(9);
const PACK_FILE: &str = "Pack.ini";

impl Imported {
    /// How much later than its notes the sound of such a song usually comes. No note is moved by it.
    pub fn usual_lag(&self) -> Time {
        match self.format {
            Format::Osu => OSU_LAG,
            Format::StepMania if pack_ini(&self.music).is_some_and(|it| says_itg(&it)) => ITG_LAG,
            _ => Time::ZERO,
        }
    }
}

/// It lies beside the folders of the pack's songs.
fn pack_ini(music: &AudioReference) -> Option<Vec<u8>> {
    if music.is_packed() {
        return pack::file_above(&music.chart, &music.inside, PACK_FILE);
    }
    let song_folder = folder::folder_of(&music.chart).canonicalize().ok()?;
    text::read_bytes(&folder::file_beside(&song_folder, PACK_FILE)?).ok()
}

fn says_itg(ini: &[u8]) -> bool {
    let text = text::guessed(ini);
    let mut pairs = text.split(['\n', '\r']).filter_map(|line| line.split_once('='));
    let sync = pairs.rfind(|(key, _)| key.trim().eq_ignore_ascii_case("SyncOffset"));
    sync.is_some_and(|(_, value)| value.trim().eq_ignore_ascii_case("ITG"))
}
