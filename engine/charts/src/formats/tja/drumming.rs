//! The notes of one way through a course, and their times.

use downbeat_sim::{Note, NoteKind, Time};

use super::file::{Course, Step};
use crate::Flaw;
use crate::formats::grid::Mark;
use crate::formats::time_from_seconds;

const DON: u8 = 0;
const KAT: u8 = 1;

pub(super) fn play(course: &Course, steps: &[Step]) -> Result<(Vec<Note>, Vec<Mark>), Flaw> {
    let seconds = -course.offset;
    let mut now = Mark { beat: 0.0, seconds, stop: 0.0, bpm: course.bpm, scroll: 1.0, bar: None };
    let (mut drum, mut marks, mut bar_beats) = (Drum::default(), Vec::new(), 4.0);
    for bar in steps.split_inclusive(|step| *step == Step::BarLine) {
        let cells = bar.iter().filter(|step| matches!(step, Step::Cell(_))).count();
        let (mut is_first, mut has_changed) = (true, false);
        for &step in bar {
            match step {
                Step::Bpm(bpm) => (now.bpm, has_changed) = (bpm, true),
                Step::Scroll(scroll) => (now.scroll, has_changed) = (scroll, true),
                Step::Delay(delay) => (now.seconds, has_changed) = (now.seconds + delay, true),
                Step::Measure(beats) => bar_beats = beats,
                // A bar with no cells is one long rest.
                Step::BarLine if cells > 0 => {}
                Step::Cell(_) | Step::BarLine => {
                    if is_first || has_changed {
                        let bar = is_first.then_some(bar_beats.abs());
                        marks.push(Mark { bar, bpm: now.bpm.abs(), ..now });
                    }
                    (is_first, has_changed) = (false, false);
                    if let Step::Cell(cell @ b'1'..) = step {
                        drum.strike(cell, time_from_seconds(now.seconds).ok_or(Flaw::TooLong)?);
                    }
                    let beats = bar_beats / cells.max(1) as f64;
                    now.beat += beats.abs();
                    now.seconds += beats * 60.0 / now.bpm;
                }
                Step::Junction | Step::Branch(_) => {}
            }
        }
    }
    drum.end_roll(time_from_seconds(now.seconds).ok_or(Flaw::TooLong)?);
    Ok((drum.notes, marks))
}

#[derive(Default)]
struct Drum {
    notes: Vec<Note>,
    /// When the roll that is under way started.
    roll: Option<Time>,
}

impl Drum {
    /// Big notes are plain ones, and balloons are rolls. A hidden note is left out.
    fn strike(&mut self, cell: u8, time: Time) {
        let (lane, kind) = match cell {
            b'1' | b'3' | b'A' | b'G' => (DON, NoteKind::Tap),
            b'2' | b'4' | b'B' => (KAT, NoteKind::Tap),
            b'C' => (DON, NoteKind::Mine),
            // Some write a roll's character in each of its cells.
            b'5' | b'6' | b'7' | b'9' | b'D' | b'H' | b'I' => {
                return self.roll = self.roll.or(Some(time));
            }
            b'8' => return self.end_roll(time),
            _ => return,
        };
        self.end_roll(time);
        self.notes.push(Note { time, lane, kind });
    }

    fn end_roll(&mut self, end: Time) {
        let Some(time) = self.roll.take() else { return };
        let kind = if end > time { NoteKind::Roll { end } } else { NoteKind::Tap };
        self.notes.push(Note { time, lane: DON, kind });
    }
}
