//! Which samples a press plays, in a song that is made of them.

use std::sync::Arc;

use downbeat_audio::SampleCue;
use downbeat_library::{SampleBank, Stems};
use downbeat_sim::{Event, EventKind, Rate, ReplayInfo, Setup, Time};

/// A note's time has been scaled by the rate and back, which rounds it.
const ROUNDING: Time = Time::from_micros(5);

/// The default is for a song that has none.
#[derive(Default)]
pub(crate) struct PlaySamples {
    pub bank: Option<Arc<SampleBank>>,
    /// Whether presses play the keys' samples, and no stem does.
    is_pressed: bool,
    is_whole_song: bool,
}

impl PlaySamples {
    /// With `on_press` it takes the keys' samples out of `stems`. Otherwise they play in time,
    /// whatever is pressed: the song would have no tune without them.
    pub fn take(stems: &mut Stems, setup: &Setup, on_press: bool) -> Self {
        let has_lanes = matches!(setup, Setup::Lanes(_));
        let is_whole_song = has_lanes && stems.is_all_samples();
        let is_pressed = has_lanes && on_press && stems.remove_keys();
        Self { bank: stems.samples.clone(), is_pressed, is_whole_song }
    }

    /// Whether even a note with no sample goes without the hit sound.
    pub fn is_whole_song(&self) -> bool {
        self.is_whole_song
    }

    /// A press that strikes a note plays that note's samples, and any other the nearest in its lane.
    pub fn cues(&self, about: &ReplayInfo, setup: &Setup, event: &Event) -> Vec<SampleCue> {
        let (Setup::Lanes(setup), Some(bank), true) = (setup, &self.bank, self.is_pressed) else {
            return Vec::new();
        };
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
        let near = bank.nearest_keys(written, time).iter();
        let cues = near.filter(|it| (it.time - time).abs() <= reach).flat_map(|it| bank.cue(it));
        cues.map(|cue| at_rate(cue, about.rate)).collect()
    }
}

/// A sample keeps its own speed, so in faster music a slice ends early, where the next one starts.
fn at_rate(cue: SampleCue, rate: Rate) -> SampleCue {
    SampleCue { length: cue.length.map(|length| length.min(rate.real_time(length))), ..cue }
}
