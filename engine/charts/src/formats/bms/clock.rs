//! When each beat of a BMS sounds.

use downbeat_sim::Time;

use crate::Flaw;
use crate::formats::grid::Mark;
use crate::formats::time_from_seconds;

/// What the first BMS players took for a file with no tempo.
const BPM_DEFAULT: f64 = 130.0;

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// One of so many beats starts.
    Bar(f64),
    Bpm(f64),
    Scroll(f64),
    /// For so many beats, at the tempo that is set here.
    Stop(f64),
}

pub(super) struct BeatClock {
    /// The first is at beat zero.
    pub marks: Vec<Mark>,
}

/// A negative tempo scrolls backwards in some players, but the clock still runs forwards.
fn usable(bpm: f64) -> Option<f64> {
    Some(bpm.abs()).filter(|bpm| bpm.is_normal())
}

impl BeatClock {
    /// Of two tempos on one beat, the later in `changes` stands.
    pub fn new(bpm: Option<f64>, mut changes: Vec<(f64, Change)>) -> Self {
        changes.retain(|(beat, _)| beat.is_finite() && *beat >= 0.0);
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bpm = bpm.and_then(usable).unwrap_or(BPM_DEFAULT);
        let mut last = Mark { beat: 0.0, seconds: 0.0, stop: 0.0, bpm, scroll: 1.0, bar: None };
        let mut marks = Vec::new();
        for together in changes.chunk_by(|a, b| a.0 == b.0) {
            let beat = together[0].0;
            if beat > last.beat {
                marks.push(last);
                last =
                    Mark { beat, seconds: seconds_at(&last, beat), stop: 0.0, bar: None, ..last };
            }
            let mut stop_beats = 0.0;
            for &(_, change) in together {
                match change {
                    Change::Bar(beats) => last.bar = Some(beats),
                    Change::Bpm(bpm) => last.bpm = usable(bpm).unwrap_or(last.bpm),
                    Change::Scroll(scroll) => last.scroll = scroll,
                    Change::Stop(beats) => stop_beats += beats.max(0.0),
                }
            }
            last.stop = stop_beats * 60.0 / last.bpm;
        }
        marks.push(last);
        Self { marks }
    }

    /// What is on the beat of a stop sounds before it.
    pub fn time_at(&self, beat: f64) -> Result<Time, Flaw> {
        let index = self.marks.partition_point(|mark| mark.beat <= beat).max(1) - 1;
        time_from_seconds(seconds_at(&self.marks[index], beat)).ok_or(Flaw::TooLong)
    }
}

fn seconds_at(mark: &Mark, beat: f64) -> f64 {
    let stop = if beat > mark.beat { mark.stop } else { 0.0 };
    mark.seconds + stop + (beat - mark.beat) * 60.0 / mark.bpm
}
