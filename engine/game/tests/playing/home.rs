//! A scratch home, and a song of clicks in it. The tests of the real binary share this file.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// What a released version stored, from the folder of this name in `engine/game/tests/stored`.
    pub fn copy_of(version: &str) -> Self {
        fn copy(from: &Path, to: &Path) {
            for entry in from.read_dir().unwrap().map(Result::unwrap) {
                let (from, to) = (entry.path(), to.join(entry.file_name()));
                match from.is_dir() {
                    true => fs::create_dir(&to).map(|()| copy(&from, &to)).unwrap(),
                    false => _ = fs::copy(from, to).unwrap(),
                }
            }
        }
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let mut stored = crates.map(|folder| folder.join("engine/game/tests/stored"));
        let home = Self::new();
        copy(&stored.find(|folder| folder.is_dir()).unwrap().join(version), home.path());
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a song, and returns its chart. A row comes every `gap_ms`, each `warning_ms` after a
    /// click, so that a player can be early for it. The clicks are in opposite phase in the two
    /// channels: left minus right is the song, and left plus right the hit sounds.
    pub fn click_song(&self, rows: &[&str], gap_ms: u32, warning_ms: u32) -> PathBuf {
        let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
        let spec =
            hound::WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample, sample_format };
        let mut wav = hound::WavWriter::create(self.path().join("clicks.wav"), spec).unwrap();
        for frame in 0..48 * gap_ms * rows.len() as u32 {
            let sample =
                if (frame / 48 + warning_ms).is_multiple_of(gap_ms) { 16_000_i16 } else { 0 };
            [sample, -sample].into_iter().for_each(|sample| wav.write_sample(sample).unwrap());
        }
        wav.finalize().unwrap();
        let (offset, bpm) = (f64::from(gap_ms) / -1e3, 240_000 / gap_ms);
        let head = format!("#TITLE:Clicks;#MUSIC:clicks.wav;#OFFSET:{offset};#BPMS:0={bpm};");
        let (chart, measures) = (self.path().join("clicks.sm"), rows.join("\n,\n"));
        fs::write(&chart, format!("{head}\n#NOTES:dance-single::Hard:1::\n{measures}\n;")).unwrap();
        chart
    }
}
