//! The .tja files of the Taiko simulators.
//!
//! `file` splits the text into the song's headers and its courses, `branches` picks one way through
//! a course, and `drumming` gives that its notes and their times.

mod branches;
mod drumming;
mod file;

use std::path::Path;

use downbeat_sim::{Chart, ScrollKind, Time};

use self::file::{Branch, Course, Tja};
use super::audio::{AudioReference, AudioSearch};
use super::number::finite_number;
use super::{PictureNames, grid, lanes, scroll, time_from_seconds};
use crate::folder::shown_stem;
use crate::{Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text};

/// Don and kat.
const LANES: u8 = 2;
/// With what each adds to its course's name.
const BRANCHES: [(Branch, &str); 3] =
    [(Branch::Normal, ""), (Branch::Advanced, " (Advanced)"), (Branch::Master, " (Master)")];

pub(crate) fn import(path: &Path, text: &str) -> Result<Imported, ImportError> {
    let file = Tja::parse(path, text)?;
    let (mut charts, mut skipped, mut first_flaw) = (Vec::<NamedChart>::new(), Vec::new(), None);
    let mut events = 0;
    for course in &file.courses {
        let first = charts.len();
        for (branch, suffix) in &BRANCHES[..if course.has_branches() { BRANCHES.len() } else { 1 }]
        {
            let name = course.name() + suffix;
            match build_chart(course, *branch) {
                Ok(chart) if charts[first..].iter().any(|other| other.chart == chart) => {}
                Ok(chart) => {
                    let meter = course.level;
                    let named = NamedChart {
                        meter,
                        ..NamedChart::new(name, "taiko".into(), Judging::TAIKO, chart)
                    };
                    events += named.events();
                    charts.push(named);
                }
                Err(flaw) => {
                    skipped.push(format!("{name}: {flaw}"));
                    first_flaw.get_or_insert(flaw);
                }
            }
            super::check_events(path, events)?;
        }
    }
    let Some(first) = charts.first() else {
        let flaw = first_flaw.unwrap_or(Flaw::NoCourse);
        return Err(ImportError::Unplayable { path: path.into(), flaw });
    };
    let shown = |name| plain_text(file.header(name));
    let preview = finite_number(file.header("DEMOSTART")).filter(|&seconds| seconds > 0.0);
    let music = AudioReference::new(path, file.header("WAVE"), AudioSearch::Likeliest);
    let others = ["TITLEEN", "TITLEJA", "SUBTITLEEN", "SUBTITLEJA", "GENRE"];
    Ok(Imported {
        title: Some(shown("TITLE")).filter(|it| !it.is_empty()).unwrap_or_else(|| shown_stem(path)),
        // The signs only say where the simulator shows it.
        artist: plain_text(
            file.header("SUBTITLE").trim_start_matches("--").trim_start_matches("++"),
        ),
        charter: shown("MAKER"),
        keywords: plain_text(&others.map(|name| file.header(name)).join(" ")),
        preview: preview.and_then(time_from_seconds),
        pictures: PictureNames::of_chart([file.header("BGIMAGE"), "", file.header("PREIMAGE")]),
        skipped,
        ..Imported::new(Format::Taiko, first.chart.tempo().clone(), charts, music)
    })
}

fn build_chart(course: &Course, branch: Branch) -> Result<Chart, Flaw> {
    if course.is_medley {
        return Err(Flaw::Medley);
    }
    let (notes, marks) = drumming::play(course, &branches::path(&course.steps, branch))?;
    if notes.is_empty() {
        return Err(Flaw::NoNotes);
    }
    let chart = lanes::untangled(LANES, notes, grid::tempo_map(&marks)?, Time::ZERO)?;
    scroll::paced(chart, ScrollKind::PerNote, &grid::paces(&marks))
}
