//! The tags of a file, gathered by song and chart.

use std::path::Path;

use downbeat_sim::Time;

use super::tags::{Tag, Tags};
use crate::formats::{CHARTS_MAX, time_from_seconds};
use crate::{ImportError, plain_text};

/// From this version of .ssc a chart may have its own timing, and warps are given by length.
const SPLIT_TIMING_VERSION: f64 = 0.7;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    #[default]
    Sm,
    Ssc,
}

/// The values of the timing tags of a song or a chart.
#[derive(Default)]
pub(super) struct TimingTags {
    pub offset: Option<String>,
    pub bpms: String,
    pub stops: String,
    pub delays: String,
    pub warps: String,
    pub fakes: String,
    pub signatures: String,
    pub scrolls: String,
    pub speeds: String,
    /// As in StepMania, an offset alone does not give a chart its own timing.
    has_lists: bool,
}

impl TimingTags {
    /// Says whether `tag` is about timing. An empty one changes nothing.
    fn take(&mut self, tag: &Tag) -> bool {
        let slot = match tag.name.as_str() {
            "OFFSET" => {
                if !tag.value().is_empty() {
                    self.offset = Some(tag.value().into());
                }
                return true;
            }
            "BPMS" => Some(&mut self.bpms),
            "STOPS" | "FREEZES" => Some(&mut self.stops),
            "DELAYS" => Some(&mut self.delays),
            "WARPS" => Some(&mut self.warps),
            "FAKES" => Some(&mut self.fakes),
            "TIMESIGNATURES" => Some(&mut self.signatures),
            "SCROLLS" => Some(&mut self.scrolls),
            "SPEEDS" => Some(&mut self.speeds),
            // These move no note, yet they too give a chart a timing of its own.
            "TICKCOUNTS" | "COMBOS" | "LABELS" => None,
            _ => return false,
        };
        if !tag.value().is_empty() {
            self.has_lists = true;
            if let Some(slot) = slot {
                *slot = tag.value().into();
            }
        }
        true
    }
}

/// One chart, as it is written.
#[derive(Default)]
pub(super) struct Steps {
    pub style: String,
    difficulty: String,
    pub description: String,
    pub meter: Option<u32>,
    pub music: String,
    pub rows: String,
    pub timing: TimingTags,
    pub lacks_fields: bool,
}

impl Steps {
    /// From the fields of an .sm's `#NOTES`.
    fn from_fields(fields: Vec<String>) -> Self {
        let lacks_fields = fields.len() < 6;
        let mut fields = fields.into_iter();
        let [style, description, difficulty, meter, _radar, rows] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let meter = meter.trim().parse().ok();
        Self { style, description, difficulty, meter, rows, lacks_fields, ..Self::default() }
    }

    /// Takes a tag that follows an .ssc's `#NOTEDATA`.
    fn take(&mut self, tag: Tag) {
        match tag.name.as_str() {
            "STEPSTYPE" => self.style = tag.value().into(),
            "DIFFICULTY" => self.difficulty = tag.value().into(),
            "MUSIC" => self.music = tag.path(),
            "CHARTNAME" | "DESCRIPTION" if self.description.is_empty() => {
                self.description = tag.value().into()
            }
            "METER" => self.meter = tag.value().parse().ok(),
            "NOTES" | "NOTES2" => self.rows = tag.fields.into_iter().next().unwrap_or_default(),
            _ => _ = self.timing.take(&tag),
        }
    }

    /// A chart that gives no difficulty is an edit, as in StepMania.
    pub fn name(&self) -> String {
        Some(plain_text(&self.difficulty)).filter(|name| !name.is_empty()).unwrap_or("Edit".into())
    }
}

#[derive(Default)]
pub(super) struct Simfile {
    pub dialect: Dialect,
    /// An .ssc from before [`SPLIT_TIMING_VERSION`].
    pub is_early: bool,
    pub title: String,
    pub artist: String,
    pub credit: String,
    /// The subtitle, and the names in Latin letters.
    pub keywords: String,
    pub music: String,
    /// Its background, banner and jacket.
    pub pictures: [String; 3],
    pub preview: Option<Time>,
    pub timing: TimingTags,
    pub charts: Vec<Steps>,
}

impl Simfile {
    pub fn parse(path: &Path, text: &str, dialect: Dialect) -> Result<Self, ImportError> {
        let mut file = Self { dialect, ..Self::default() };
        let (mut in_chart, mut is_simfile) = (false, false);
        for tag in Tags::new(text) {
            if tag.name == "NOTEDATA" {
                // Whatever the file is called.
                (file.dialect, in_chart) = (Dialect::Ssc, true);
                file.charts.push(Steps::default());
            } else if let Some(steps) = file.charts.last_mut().filter(|_| in_chart) {
                steps.take(tag);
            } else {
                is_simfile |= file.take(tag);
            }
            ImportError::check_count(path, file.charts.len(), CHARTS_MAX, "charts")?;
        }
        if is_simfile || in_chart { Ok(file) } else { Err(ImportError::NotAChart(path.into())) }
    }

    /// Takes a tag of the song's, and says whether it is a known one.
    fn take(&mut self, tag: Tag) -> bool {
        match tag.name.as_str() {
            "VERSION" => {
                let version = tag.value().parse::<f64>();
                self.is_early = version.is_ok_and(|version| version < SPLIT_TIMING_VERSION);
            }
            "TITLE" => self.title = tag.value().into(),
            "SUBTITLE" | "TITLETRANSLIT" | "SUBTITLETRANSLIT" | "ARTISTTRANSLIT" => {
                self.keywords.extend([" ", tag.value()])
            }
            "CREDIT" => self.credit = tag.value().into(),
            "ARTIST" => self.artist = tag.value().into(),
            "MUSIC" => self.music = tag.path(),
            "BACKGROUND" => self.pictures[0] = tag.path(),
            "BANNER" => self.pictures[1] = tag.path(),
            "JACKET" => self.pictures[2] = tag.path(),
            "SAMPLESTART" => self.preview = clock_time(&tag.fields),
            "NOTES" | "NOTES2" => self.charts.push(Steps::from_fields(tag.fields)),
            _ => return self.timing.take(&tag),
        }
        true
    }

    pub fn has_own_timing(&self, steps: &Steps) -> bool {
        steps.timing.has_lists && !self.is_early
    }
}

/// Seconds, which minutes and hours may precede.
fn clock_time(fields: &[String]) -> Option<Time> {
    let mut numbers = fields.iter().map(|field| field.trim().parse::<f64>().ok());
    let first = numbers.next()??;
    let seconds = numbers.try_fold(first, |sum, number| Some(sum * 60.0 + number?))?;
    time_from_seconds(seconds).filter(|time| *time >= Time::ZERO)
}
