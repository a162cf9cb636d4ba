//! A line that waits for the player to knock the last two notes of "Shave and a hair-cut".

use std::time::{Duration, Instant};

use downbeat_synth::CALL_BEAT_SECONDS;
use downbeat_view::Knock;

/// How far the tune has got.
#[derive(Clone)]
pub(super) struct Knocking {
    called: Instant,
    knocks: Vec<Instant>,
}

impl Knocking {
    pub fn new(called: Instant) -> Self {
        Self { called, knocks: Vec::new() }
    }

    fn notes(&self) -> impl Iterator<Item = Instant> {
        let at = |beats: &f32| self.called + Duration::from_secs_f32(beats * CALL_BEAT_SECONDS);
        Knock::BEATS[..Knock::HEARD].iter().map(at).chain(self.knocks.iter().copied())
    }

    /// Returns whether it counts. Nobody may come in before the five are over.
    pub fn knock(&mut self, now: Instant) -> bool {
        let counts = self.view(now).sounded >= Knock::HEARD;
        self.knocks.extend(counts.then_some(now));
        counts
    }

    pub fn view(&self, at: Instant) -> Knock {
        let last = self.notes().take_while(|note| *note <= at).enumerate().last();
        let (sounded, since) = last.map_or((0, at), |(index, note)| (index + 1, note));
        Knock { sounded, age: (at - since).as_secs_f32() }
    }
}
