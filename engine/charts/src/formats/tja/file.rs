//! The text of a .tja: `NAME:value` headers, and courses from `#START` to `#END`.

use std::collections::HashMap;
use std::path::Path;

use crate::formats::number::finite_number;
use crate::formats::{CHARTS_MAX, EVENTS_MAX};
use crate::{ImportError, plain_text};

const BPM_DEFAULT: f64 = 120.0;
/// By their numbers. A file may give either.
const COURSES: [&str; 7] = ["Easy", "Normal", "Hard", "Oni", "Ura", "Tower", "Dan"];
/// The song's own headers that are read.
const HEADERS: &str = "TITLE TITLEEN TITLEJA SUBTITLE SUBTITLEEN SUBTITLEJA GENRE MAKER WAVE DEMOSTART \
     BGIMAGE PREIMAGE";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branch {
    Normal,
    Advanced,
    Master,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// A note's character, or `0` for a rest. A bar's cells share it evenly.
    Cell(u8),
    BarLine,
    Bpm(f64),
    /// The beats in each bar from here on.
    Measure(f64),
    /// In seconds.
    Delay(f64),
    Scroll(f64),
    /// Where the branches part or meet.
    Junction,
    Branch(Branch),
}

/// A header holds for every later course, until it is given again.
#[derive(Clone)]
pub(super) struct Course<'a> {
    difficulty: &'a str,
    /// `P1` or `P2`, in a course for two.
    player: &'a str,
    pub level: Option<u32>,
    pub bpm: f64,
    /// Beat zero is at minus this many seconds.
    pub offset: f64,
    /// Whether it goes on from one song's audio to another's.
    pub is_medley: bool,
    pub steps: Vec<Step>,
}

pub(super) struct Tja<'a> {
    headers: HashMap<&'static str, &'a str>,
    pub courses: Vec<Course<'a>>,
}

impl<'a> Tja<'a> {
    pub fn parse(path: &Path, text: &'a str) -> Result<Self, ImportError> {
        let mut file = Self { headers: HashMap::new(), courses: Vec::new() };
        let (mut next, mut is_open, mut steps) = (Course::unnamed(), false, 0);
        for line in text.split(['\n', '\r']) {
            let line = line.split("//").next().unwrap_or(line).trim();
            let course = file.courses.last_mut().filter(|_| is_open);
            if let Some(command) = line.strip_prefix('#') {
                let end = command.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len());
                match (&*command[..end].to_ascii_uppercase(), command[end..].trim(), course) {
                    ("START", player, _) => {
                        is_open = true;
                        file.courses.push(Course { player, ..next.clone() });
                    }
                    ("END", ..) => is_open = false,
                    (name, value, Some(course)) => {
                        course.is_medley |= name == "NEXTSONG";
                        course.steps.extend(command_step(name, value));
                        steps += 1;
                    }
                    _ => {}
                }
            } else if let Some((name, value)) = line.split_once(':') {
                file.read_header(&mut next, name.trim(), value.trim());
            } else if let Some(course) = course {
                let before = course.steps.len();
                course.steps.extend(line.bytes().filter_map(cell_step).take(EVENTS_MAX + 1));
                steps += course.steps.len() - before;
            }
            ImportError::check_count(path, steps, EVENTS_MAX, "notes, rests and commands")?;
            ImportError::check_count(path, file.courses.len(), CHARTS_MAX, "charts")?;
        }
        match file.courses.len() + file.headers.len() {
            0 => Err(ImportError::NotAChart(path.into())),
            _ => Ok(file),
        }
    }

    fn read_header(&mut self, next: &mut Course<'a>, name: &str, value: &'a str) {
        match &*name.to_ascii_uppercase() {
            "COURSE" => next.difficulty = value,
            "LEVEL" => next.level = number(value).map(|level| level as u32),
            "BPM" => next.bpm = number(value).filter(|bpm| bpm.is_normal()).unwrap_or(next.bpm),
            "OFFSET" => next.offset = number(value).unwrap_or(0.0),
            name => {
                let known = HEADERS.split(' ').find(|known| *known == name);
                self.headers.extend(known.map(|name| (name, value)))
            }
        }
    }

    /// Empty if it is not given.
    pub fn header(&self, name: &str) -> &'a str {
        self.headers.get(name).copied().unwrap_or_default()
    }
}

impl Course<'_> {
    fn unnamed() -> Self {
        let (level, bpm, steps) = (None, BPM_DEFAULT, Vec::new());
        Self { difficulty: "", player: "", level, bpm, offset: 0.0, is_medley: false, steps }
    }

    pub fn name(&self) -> String {
        let given = match self.difficulty {
            "" => "Oni",
            edit if edit.eq_ignore_ascii_case("Edit") => "Ura",
            given => given,
        };
        let numbered = given.parse().ok().and_then(|number: usize| COURSES.get(number));
        let known = numbered.or(COURSES.iter().find(|name| name.eq_ignore_ascii_case(given)));
        let player = plain_text(self.player).to_ascii_uppercase();
        plain_text(&format!("{} {player}", plain_text(known.unwrap_or(&given))))
    }

    pub fn has_branches(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Branch(_)))
    }
}

/// The simulators take a comma for a decimal point.
fn number(value: &str) -> Option<f64> {
    finite_number(&value.replacen(',', ".", 1))
}

fn cell_step(character: u8) -> Option<Step> {
    match character {
        b',' => Some(Step::BarLine),
        b'0'..=b'9' | b'A'..=b'Z' => Some(Step::Cell(character)),
        _ => None,
    }
}

fn command_step(name: &str, value: &str) -> Option<Step> {
    Some(match name {
        "BPMCHANGE" => Step::Bpm(number(value).filter(|bpm| bpm.is_normal())?),
        "MEASURE" => {
            let (count, unit) = value.split_once('/')?;
            Step::Measure(Some(4.0 * number(count)? / number(unit)?).filter(|it| it.is_finite())?)
        }
        "DELAY" => Step::Delay(number(value)?),
        "SCROLL" => Step::Scroll(number(value)?),
        "BRANCHSTART" | "BRANCHEND" => Step::Junction,
        "N" => Step::Branch(Branch::Normal),
        "E" => Step::Branch(Branch::Advanced),
        "M" => Step::Branch(Branch::Master),
        _ => return None,
    })
}
