//! One scale of difficulty for every format, from the notes alone.
//!
//! Each note adds effort to a strain that fades with time, so the strain is about the notes in a
//! second, weighted by how awkward they are. The rating leans to the peaks of the strain, and grows
//! a little with how long they go on.

use downbeat_sim::{Chart, LANES_MAX, Note, NoteKind};
use downbeat_text::seconds;

/// The strain fades to a third in about this many seconds.
const FADE_SECONDS: f64 = 2.0;
/// Notes this close are struck as one chord, and each after the first costs less.
const CHORD_SECONDS: f64 = 0.06;
const CHORD_EFFORT: f64 = 0.5;
/// One finger starts to hurry when its notes are closer than this.
const JACK_SECONDS: f64 = 0.25;
const JACK_EFFORT: f64 = 0.6;
/// For a hold's release, and for a note that is played while another lane is held.
const HOLD_EFFORT: f64 = 0.2;
const MINE_EFFORT: f64 = 0.05;
/// The power by which the peaks outweigh the rest.
const PEAK_POWER: i32 = 4;
/// The number of notes at which length neither adds nor takes away.
const USUAL_NOTES: f64 = 800.0;
const STARS_MIN: f64 = 0.5;

/// Stars: about 1 for a beginner's chart, 5 for an expert's, and 10 or more for the hardest.
pub fn difficulty(chart: &Chart) -> f32 {
    let strains = strains(chart);
    stars(strains.iter().copied(), strains.len(), chart.lanes())
}

/// The strain at each graded note.
pub(crate) fn strains(chart: &Chart) -> Vec<f64> {
    let mut hands = HandStrain::default();
    let (mut strain, mut strains, mut before) =
        (0.0, Vec::with_capacity(chart.notes().len()), None);
    for note in chart.notes().iter().filter(|n| n.kind.is_graded() || n.kind == NoteKind::Mine) {
        let now = seconds(note.time);
        let gap = now - before.replace(now).unwrap_or(now);
        if gap > 0.0 {
            strain *= (-gap / FADE_SECONDS).exp();
        }
        strain += hands.effort(note, now) / FADE_SECONDS;
        strains.extend(note.kind.is_graded().then_some(strain));
    }
    strains
}

/// Of some of the strains of a chart that has so many `notes` and `lanes`.
pub(crate) fn stars(strains: impl Iterator<Item = f64>, notes: usize, lanes: u8) -> f32 {
    let add = |(peaks, count), strain: f64| (peaks + strain.powi(PEAK_POWER), count + 1.0);
    let (peaks, count) = strains.fold((0.0, 0.0), add);
    if count == 0.0 {
        return 0.0;
    }
    let level = f64::powf(peaks / count, 1.0 / f64::from(PEAK_POWER));
    let length = f64::powf(notes as f64 / USUAL_NOTES, 0.05);
    // More lanes are more to read, though each finger has less to do.
    let width = (f64::from(lanes.max(4)) / 4.0).powf(0.15);
    (0.62 * (level * length * width).powf(0.85)).max(STARS_MIN) as f32
}

/// In seconds.
struct HandStrain {
    last_press: f64,
    lane_free_from: [f64; LANES_MAX as usize],
    held_until: f64,
}

impl Default for HandStrain {
    fn default() -> Self {
        let never = f64::NEG_INFINITY;
        Self { last_press: never, lane_free_from: [never; LANES_MAX as usize], held_until: never }
    }
}

impl HandStrain {
    /// One for a plain tap.
    fn effort(&mut self, note: &Note, now: f64) -> f64 {
        if note.kind == NoteKind::Mine {
            return MINE_EFFORT;
        }
        let end = seconds(note.end());
        let apart = ((now - self.last_press) / CHORD_SECONDS).min(1.0);
        let lane_gap = now - self.lane_free_from[usize::from(note.lane)];
        let hurry = (1.0 - lane_gap / JACK_SECONDS).clamp(0.0, 1.0);
        let holds = u8::from(end > now) + u8::from(self.held_until > now + CHORD_SECONDS);
        self.last_press = now;
        self.lane_free_from[usize::from(note.lane)] = end;
        self.held_until = self.held_until.max(end);
        let press = CHORD_EFFORT + (1.0 - CHORD_EFFORT) * apart;
        press * (1.0 + JACK_EFFORT * hurry + HOLD_EFFORT * f64::from(holds))
    }
}
