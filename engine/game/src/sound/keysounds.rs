//! Which samples a press plays, in a song that is made of them.

use std::sync::Arc;

use downbeat_audio::SampleCue;
use downbeat_library::SampleBank;
use downbeat_sim::{Event, EventKind, Rate, ReplayInfo, Setup, Time};

/// A note's time has been scaled by the rate and back, which rounds it.
const ROUNDING: Time = Time::from_micros(5);

pub(crate) struct KeySamples {
    bank: Arc<SampleBank>,
}

impl KeySamples {
    pub fn new(bank: Arc<SampleBank>) -> Self {
        Self { bank }
    }

    /// A press that strikes a note plays that note's samples, and any other the nearest in its lane.
    pub fn cues(&self, about: &ReplayInfo, setup: &Setup, event: &Event) -> Vec<SampleCue> {
        let Setup::Lanes(setup) = setup else { return Vec::new() };
        let (lane, time, reach) = match event.what {
            EventKind::Hit { note, .. } | EventKind::Rolled { note } => {
                let note = setup.chart.notes()[note];
                (note.lane, note.time, ROUNDING)
            }
            EventKind::Strayed { lane }
            | EventKind::Stumbled { lane }
            | EventKind::Touched { lane } => (lane, event.time, Time::LIMIT),
            _ => return Vec::new(),
        };
        let order = about.mods.lane_order(setup.chart.lanes(), about.shuffle_seed);
        let written = order.iter().position(|&played| played == lane).unwrap_or_default() as u8;
        let time = about.rate.song_time(time);
        let samples = self.bank.nearest_keys(written, time).iter();
        let cues =
            samples.filter(|it| (it.time - time).abs() <= reach).flat_map(|it| self.bank.cue(it));
        cues.map(|cue| at_rate(cue, about.rate)).collect()
    }
}

/// A sample keeps its own speed, so in faster music a slice ends early, where the next one starts.
fn at_rate(cue: SampleCue, rate: Rate) -> SampleCue {
    SampleCue { length: cue.length.map(|length| length.min(rate.real_time(length))), ..cue }
}
