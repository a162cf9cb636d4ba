//! Pausing a play, and counting it back in.

use std::time::{Duration, Instant};

use downbeat_sim::{TempoMap, Time};
use downbeat_synth::Sound;

use super::cursor::Cursor;
use crate::context::Context;
use downbeat_handles::Interruption;
use downbeat_text::seconds;
use downbeat_view::{Menu, Overlay};

const COUNTS: u32 = 3;
/// A press this near the end of a count-in is meant for the first note after it.
const EAGER: Duration = Duration::from_millis(100);
/// How long a player takes to notice a pause that they did not ask for.
const SURPRISE: Duration = Duration::from_millis(700);

pub(super) struct Pause {
    pub why: Option<Interruption>,
    since: Instant,
    pub cursor: Cursor,
    /// Not before a run-up, which does the same job.
    pub needs_count_in: bool,
}

impl Pause {
    pub fn new(why: Option<Interruption>, since: Instant) -> Self {
        Self { why, since, cursor: Cursor(0), needs_count_in: true }
    }

    /// Whether a press at `at` is still meant for the play, and not for this menu.
    pub fn is_sudden(&self, at: Instant) -> bool {
        self.why.is_some() && at < self.since + SURPRISE
    }

    /// Adds the cursor and the reason for the pause.
    pub fn dress(&self, menu: Menu) -> Menu {
        let text = match self.why {
            None => &menu.text,
            Some(Interruption::FocusLost) => "The game lost the keyboard.",
            Some(Interruption::Suspended) => "The game was suspended.",
            Some(Interruption::TooSmall) => "The screen was too small to play on.",
            Some(Interruption::PadLost) => "A pad was disconnected.",
            Some(Interruption::SoundLost) => {
                "The audio device was lost. The song goes on when it is back, or resume in silence."
            }
        };
        Menu { text: text.to_owned(), selected: self.cursor.0, ..menu }
    }
}

/// Three clicks in the song's tempo, over a still picture.
#[derive(Clone, Copy)]
pub(crate) struct CountIn {
    start: Instant,
    count: Duration,
}

impl CountIn {
    /// Has the music go on from `time`, where it stopped. `tempo` is in real time.
    pub(super) fn start(context: &mut Context, tempo: &TempoMap, time: Time) -> Self {
        let beat = seconds(tempo.tempo_at(time).beat.time());
        // Halved or doubled to a pace that can be followed.
        let count = beat * 2_f64.powf((0.4 / beat).log2().ceil());
        Self::ending_after(context, Duration::from_secs_f64(count) * COUNTS)
    }

    /// Has the music go on from where it stopped, after `wait`.
    pub(super) fn ending_after(context: &mut Context, wait: Duration) -> Self {
        let count = wait / COUNTS;
        context.audio.conductor.resume(wait);
        (0..COUNTS).for_each(|click| context.audio.sound_after(Sound::CountIn, count * click));
        Self { start: context.now, count }
    }

    /// The same, but heard exactly `wait` from now, as other players' music will be. The count is
    /// quicker by however far ahead this device must be fed.
    pub(super) fn ending_with_others(context: &mut Context, wait: Duration) -> Self {
        let lead = context.audio.conductor.lead().min(wait / 2);
        Self { start: context.now + lead, ..Self::ending_after(context, wait - lead) }
    }

    pub(super) fn from(start: Instant, beat: Time) -> Self {
        Self { start, count: Duration::from_secs_f64(seconds(beat)) }
    }

    /// Whether a press at `at` is for the play.
    pub(super) fn lets_in(&self, at: Instant) -> bool {
        at + EAGER >= self.start + self.count * COUNTS
    }

    pub fn overlay(&self, at: Instant) -> Option<Overlay> {
        let counts = (at - self.start).div_duration_f32(self.count);
        let number = COUNTS.checked_sub(counts as u32).filter(|number| *number > 0)? as u8;
        Some(Overlay::CountIn { number, age: counts.fract() * self.count.as_secs_f32() })
    }
}
