//! BMS: the text of .bms, .bme, .bml and .pms files, and the JSON of .bmson.
//!
//! For the text, `flow` picks the lines that `#RANDOM` leaves, `source` gathers what they say, and
//! `objects` makes notes and keysounds of that. `bmson` does all three for its own files. Both
//! time their beats by `clock`, place their keys by `layout`, and are named by `naming`.

mod bmson;
mod clock;
mod flow;
mod layout;
mod naming;
mod objects;
mod source;

use std::path::Path;

use downbeat_sim::{Note, ScrollKind, Time};

pub(crate) use self::bmson::import as import_bmson;
use self::clock::BeatClock;
use self::layout::Layout;
pub use self::layout::scratch_lanes;
use self::naming::Names;
use self::source::Source;
use super::audio::{AudioReference, AudioSearch};
use super::{PictureNames, grid, lanes, scroll};
use crate::{Flaw, Format, ImportError, Imported, Judging, Keysounds, NamedChart, has_extension};

/// One file, whichever way it was written.
struct Sequence<'a> {
    names: Names<'a>,
    layout: Layout,
    clock: BeatClock,
    notes: Vec<Note>,
    keysounds: Keysounds,
    skipped: Vec<String>,
}

pub(crate) fn import(path: &Path, text: &str) -> Result<Imported, ImportError> {
    let source = Source::parse(path, text)?;
    let sequence = objects::sequence(source, has_extension(path, "pms"));
    sequence.map_err(|flaw| ImportError::Unplayable { path: path.into(), flaw })?.imported(path)
}

impl Sequence<'_> {
    fn imported(self, path: &Path) -> Result<Imported, ImportError> {
        let unplayable = |flaw: Flaw| ImportError::Unplayable { path: path.into(), flaw };
        let tempo = grid::tempo_map(&self.clock.marks).map_err(unplayable)?;
        let chart = lanes::untangled(self.layout.lanes(), self.notes, tempo.clone(), Time::ZERO);
        let paces = grid::paces(&self.clock.marks);
        let chart = chart.and_then(|chart| scroll::paced(chart, ScrollKind::Shared, &paces));
        let (title, name) = self.names.title_and_chart(path);
        let named = NamedChart {
            meter: self.names.level,
            ..NamedChart::new(name, self.layout.style(), Judging::BMS, chart.map_err(unplayable)?)
        };
        let music = AudioReference::new(path, "", AudioSearch::Named);
        let music = music.with_keysounds(self.keysounds)?;
        Ok(Imported {
            title,
            artist: self.names.artist(),
            charter: self.names.charter(),
            keywords: self.names.keywords(),
            pictures: PictureNames::of_chart([self.names.background, self.names.banner, ""]),
            skipped: self.skipped,
            ..Imported::new(Format::Bms, tempo, vec![named], music)
        })
    }
}
