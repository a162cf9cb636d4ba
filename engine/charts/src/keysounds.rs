//! Songs that are made of samples: those that the notes play, and those that play by themselves.

use std::path::Path;

use downbeat_sim::Time;

use crate::ImportError;

/// BMS can name 3,844, and the largest osu! maps have a few thousand.
pub const SAMPLE_FILES_MAX: usize = 10_000;
/// A long BMS starts about 20,000 samples.
pub const SAMPLE_STARTS_MAX: usize = 1_000_000;

/// All the samples of one chart. The lists may be in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keysounds {
    /// As the chart writes them, from its own folder. Each is found in any letter case and any
    /// audio format, and one that is not there is silent. A file may be listed more than once.
    pub files: Vec<String>,
    pub keys: Vec<KeySample>,
    pub background: Vec<TimedSample>,
    /// Whether starting one of `files` stops it where it is still sounding, as in BMS.
    pub restarts: bool,
}

/// A sample that a press in `lane` plays.
///
/// It belongs to the note with the same time and lane, and a note may have several. With no such
/// note, as for BMS's invisible ones, only a press that strikes nothing plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySample {
    pub lane: u8,
    pub sample: TimedSample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedSample {
    pub time: Time,
    /// Its place in [`Keysounds::files`].
    pub file: usize,
    /// At 100 it is as loud as the file.
    pub volume_percent: u16,
    /// The slice of the file that sounds, as in bmson. With no `length` it runs to the end.
    pub from: Time,
    pub length: Option<Time>,
}

impl TimedSample {
    /// All of `file`, at full volume.
    pub fn whole(time: Time, file: usize) -> Self {
        Self { time, file, volume_percent: 100, from: Time::ZERO, length: None }
    }
}

impl Keysounds {
    /// In order of time, and without the samples of no file. `None` if that leaves none.
    pub(crate) fn checked(mut self, chart: &Path) -> Result<Option<Self>, ImportError> {
        let (files, starts) = (self.files.len(), self.keys.len() + self.background.len());
        ImportError::check_count(chart, files, SAMPLE_FILES_MAX, "sample files")?;
        ImportError::check_count(chart, starts, SAMPLE_STARTS_MAX, "keysounds")?;
        self.keys.retain(|key| key.sample.file < files);
        self.keys.sort_by_key(|key| (key.sample.time, key.lane));
        self.background.retain(|sample| sample.file < files);
        self.background.sort_by_key(|sample| sample.time);
        Ok(Some(self).filter(|all| all.samples().next().is_some()))
    }

    /// Those of the keys, and then those of the background.
    pub fn samples(&self) -> impl Iterator<Item = &TimedSample> {
        self.keys.iter().map(|key| &key.sample).chain(&self.background)
    }
}
