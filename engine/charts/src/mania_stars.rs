//! The star rating that osu! gives a mania map, which its file does not hold.
//!
//! Each lane has a strain, and so have the hands as a whole. Their sum's peak in every 400 ms is
//! weighed, from the highest down.

use downbeat_sim::{Chart, LANES_MAX};
use downbeat_text::millis;

const SECTION_MS: f64 = 400.0;
/// What is left of each strain after a second.
const LANE_LEFT: f64 = 0.125;
const HANDS_LEFT: f64 = 0.3;
/// Each peak counts for this much of the one above it.
const PEAK_WEIGHT: f64 = 0.9;
const STARS_PER_STRAIN: f64 = 0.018;

/// `chart` is in real time, and so at the rate that is to be rated.
pub fn mania_stars(chart: &Chart) -> f32 {
    let faded = |strain: f64, left: f64, ms: f64| strain * (left.ln() * ms / 1e3).exp();
    let [first, notes @ ..] = chart.notes() else { return 0.0 };
    let mut latest = [None::<[f64; 2]>; LANES_MAX as usize];
    let (mut lanes, mut lane, mut hands) = ([0.0; LANES_MAX as usize], 0.0_f64, 1.0);
    let (mut peaks, mut peak, mut before) = (Vec::new(), 0.0_f64, millis(first.time));
    let opening = notes.first().map_or(0.0, |note| millis(note.time));
    let mut section_end = (opening / SECTION_MS).ceil() * SECTION_MS;
    for note in notes {
        let (start, end, own) = (millis(note.time), millis(note.end()), usize::from(note.lane));
        while start > section_end {
            peaks.push(peak);
            let since = section_end - before;
            peak = faded(lane, LANE_LEFT, since) + faded(hands, HANDS_LEFT, since);
            section_end += SECTION_MS;
        }
        let (under_hold, awkward_release) = burdens(start, end, &latest[..chart.lanes().into()]);
        let rested = latest[own].replace([start, end]).map_or(0.0, |[last, _]| start - last);
        lanes[own] = faded(lanes[own], LANE_LEFT, rested) + 2.0 * under_hold;
        lane = if start - before <= 1.0 { lane.max(lanes[own]) } else { lanes[own] };
        hands = faded(hands, HANDS_LEFT, start - before) + (1.0 + awkward_release) * under_hold;
        (peak, before) = (peak.max(lane + hands), start);
    }
    peaks.push(peak);
    peaks.sort_unstable_by(f64::total_cmp);
    (peaks.into_iter().fold(0.0, |sum, peak| sum * PEAK_WEIGHT + peak) * STARS_PER_STRAIN) as f32
}

/// A factor for a note that lies wholly under another lane's hold, and an addition for a hold that
/// outlasts another and is let go alone. `latest` has the start and end of each lane's last note.
fn burdens(start: f64, end: f64, latest: &[Option<[f64; 2]>]) -> (f64, f64) {
    let earlier_ends = latest.iter().flatten().filter(|it| start > it[0] + 1.0).map(|it| it[1]);
    let is_under = earlier_ends.clone().any(|other| other > end + 1.0);
    let outlasts = earlier_ends.clone().any(|other| other > start + 1.0 && end > other + 1.0);
    let release = || {
        let nearest =
            latest.iter().flatten().map(|it| (end - it[1]).abs()).fold(end - start, f64::min);
        1.0 / (1.0 + (0.27 * (30.0 - nearest)).exp())
    };
    (if is_under { 1.25 } else { 1.0 }, if outlasts { release() } else { 0.0 })
}
