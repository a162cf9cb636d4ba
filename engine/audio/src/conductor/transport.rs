//! Starting, stopping and moving the music.

use std::time::{Duration, Instant};

use downbeat_sim::{Position, Rate, Time};

use super::piece::Piece;
use super::{Conductor, Cue, Music};
use crate::clock::Handover;
use crate::mixer::MixerCommand;

/// Just long enough not to click.
const SPLICE: Duration = Duration::from_millis(2);
const FADE_OUT: Duration = Duration::from_millis(15);
/// The time that a feeder is given when the clock cannot wait for it: to start a section, and to
/// seek for a new mixer.
const HEAD_START: Duration = Duration::from_millis(100);
const CROSS_OVER: Duration = Duration::from_millis(250);

/// Places are on the output's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TransportState {
    Paused,
    /// For the feeder to be ready.
    Waiting {
        earliest: f64,
    },
    /// The clock leaves `from` at `start`, which may still be to come.
    Running {
        start: f64,
    },
}

impl Conductor {
    /// Fades out whatever plays. The clock waits at `cue.from` until the new music is heard.
    pub fn play(&mut self, music: Music, cue: Cue) {
        self.stop();
        self.piece = Some(Piece::new(music, &mut self.manager));
        (self.from, self.rate, self.fade_in) = (cue.from, cue.rate, cue.fade_in);
        self.motion = TransportState::Waiting { earliest: f64::MIN };
        self.load(self.from);
        self.start_if_ready();
    }

    /// Fades the music out and forgets it. The clock freezes.
    pub fn stop(&mut self) {
        self.freeze();
        self.sounds.drop_bookings(&mut self.manager);
        (self.piece, self.next, self.motion) = (None, None, TransportState::Paused);
    }

    /// Freezes the clock at what is being heard now.
    pub fn pause(&mut self) {
        if self.motion != TransportState::Paused {
            self.freeze();
            self.motion = TransportState::Paused;
            self.load(self.from);
        }
        self.sounds.drop_bookings(&mut self.manager);
    }

    pub fn is_paused(&self) -> bool {
        self.motion == TransportState::Paused
    }

    /// If paused, stays frozen for `wait` and then goes on from exactly the frozen time.
    pub fn resume(&mut self, wait: Duration) {
        let earliest = self.after(wait);
        self.resume_from(earliest);
    }

    /// The same, so as to be heard at `at`, or as soon after as the music is ready.
    pub fn resume_at(&mut self, at: Instant) {
        self.resume_from(self.manager.line.at(at));
    }

    fn resume_from(&mut self, earliest: f64) {
        if self.motion == TransportState::Paused && self.piece.is_some() {
            self.motion = TransportState::Waiting { earliest };
            self.start_if_ready();
        }
    }

    /// Moves the clock to `to`, where it waits until the music is heard, or stays if paused.
    /// A stem that was to change on the next bar does so now, and a next section is forgotten.
    pub fn seek(&mut self, to: Time) {
        self.freeze();
        self.sounds.drop_bookings(&mut self.manager);
        (self.from, self.next) = (to, None);
        if let Some(piece) = &mut self.piece {
            piece.settle_gains(None);
        }
        self.load(to);
        self.start_if_ready();
    }

    /// Pauses at `to`, to go on at `rate`. The music is read once, where a pause, a change of rate
    /// and a seek would each have had it read.
    pub fn rewind(&mut self, to: Time, rate: Rate) {
        self.freeze();
        (self.motion, self.rate) = (TransportState::Paused, rate);
        self.seek(to);
    }

    /// Keeps the pitch. Running music stops for a moment, and the clock with it.
    pub fn set_rate(&mut self, rate: Rate) {
        if rate != self.rate {
            self.freeze();
            self.sounds.recall(&mut self.manager);
            self.rate = rate;
            self.load(self.from);
            self.start_if_ready();
        }
    }

    /// Ramps over 8 ms, from the next callback. Each new piece starts with all its stems at 1.
    pub fn set_stem_gain(&mut self, stem: usize, gain: f32) {
        if let Some(piece) = &mut self.piece {
            piece.set_gain(stem, gain, &mut self.manager);
        }
    }

    /// Changes the gain on the first sample of the next bar that is not yet mixed, and returns
    /// that bar's audio time.
    pub fn set_stem_gain_on_next_bar(&mut self, stem: usize, gain: f32) -> Time {
        let mixed = self.clock().time_on_line(self.manager.horizon());
        let Some(piece) = &mut self.piece else { return self.from };
        let bar = piece.tempo.next_bar(mixed);
        piece.settle_gains(Some(mixed));
        piece.set_gain_at(stem, gain, bar, &mut self.manager);
        bar
    }

    /// Puts beat zero of `music` on the next bar that is at least 0.1 s off, and returns that
    /// bar's audio time. There the clocks change to the new music's own time. A second call
    /// before then replaces the first. With no music playing, this one starts at once.
    pub fn play_on_next_bar(&mut self, music: Music) -> Time {
        self.catch_up(self.manager.now());
        let entry = music.tempo.time_at(Position(0));
        let soonest = self.clock().time_on_line(self.manager.horizon() + HEAD_START.as_secs_f64());
        let Some(piece) = &self.piece else {
            self.play(music, Cue { from: entry, ..Cue::default() });
            return entry;
        };
        let bar = match self.next.take() {
            Some((mut replaced, handover)) => {
                replaced.end(None, SPLICE, &mut self.manager);
                handover.bar
            }
            None => piece.tempo.next_bar(soonest),
        };
        let mut next = Piece::new(music, &mut self.manager);
        next.load(entry, self.rate, &mut self.last_take, &mut self.manager);
        self.next = Some((next, Handover { bar, entry }));
        self.start_next();
        bar
    }

    pub(super) fn start_if_ready(&mut self) {
        let (TransportState::Waiting { earliest }, Some(piece)) = (self.motion, &mut self.piece)
        else {
            return;
        };
        let is_ready = match self.manager.link() {
            Some(_) => piece.feed.is_ready(),
            None => !self.manager.is_between_streams(),
        };
        if is_ready {
            let start = earliest.max(self.manager.horizon());
            let frame = self.manager.link().map(|link| link.frame_at(start));
            piece.start(frame, self.fade_in, &mut self.manager);
            self.motion = TransportState::Running { start };
            self.start_next();
        }
    }

    /// Once the next section is being heard, makes it the current one.
    pub(super) fn hand_over_if_due(&mut self, now: Instant) {
        let clock = self.clock();
        let Some(start) = clock.handover.and_then(|handover| clock.line_at(handover.bar)) else {
            return;
        };
        if let Some((next, Handover { bar, entry })) =
            self.next.take_if(|_| clock.line.at(now) >= start)
        {
            self.sounds.shift(entry - bar);
            (self.piece, self.from, self.motion) =
                (Some(next), entry, TransportState::Running { start });
        }
    }

    /// Gives a new mixer the music, from a little ahead of where the clock has got to.
    pub(super) fn rejoin(&mut self) {
        let clock = self.clock();
        let from = clock.time_on_line(self.manager.horizon() + CROSS_OVER.as_secs_f64());
        // Music that has not begun by then is the new mixer's alone.
        let cut = clock.line_at(from).filter(|_| from != self.from);
        self.manager.fade_out_former(cut, FADE_OUT);
        self.load(from);
        let frame =
            self.manager.link().zip(clock.line_at(from)).map(|(link, at)| link.frame_at(at));
        if let Some(piece) = &mut self.piece {
            let fade = if from == self.from { self.fade_in } else { FADE_OUT };
            piece.start(frame, fade, &mut self.manager);
        }
        match (&mut self.piece, &mut self.next) {
            // The former mixer plays the next section's first moments, so this one leaves them out.
            (Some(piece), Some((next, Handover { bar, entry })))
                if cut.is_some() && *bar < from =>
            {
                piece.end(None, Duration::ZERO, &mut self.manager);
                next.load(
                    *entry + (from - *bar),
                    self.rate,
                    &mut self.last_take,
                    &mut self.manager,
                );
                next.start(frame, FADE_OUT, &mut self.manager);
            }
            _ => self.start_next(),
        }
    }

    /// Fades the music out, and leaves the clock waiting at what is being heard now.
    fn freeze(&mut self) {
        let now = self.manager.now();
        self.catch_up(now);
        self.from = self.clock().time_on_line(self.manager.line.at(now));
        self.fade_in = SPLICE;
        self.manager.send(MixerCommand::StopSamples);
        self.manager.fade_out_former(None, FADE_OUT);
        if let TransportState::Running { start } = self.motion {
            self.motion = TransportState::Waiting { earliest: start };
        }
        for piece in self.piece.iter_mut().chain(self.next.as_mut().map(|(next, _)| next)) {
            piece.end(None, FADE_OUT, &mut self.manager);
        }
    }

    /// Has the feeders read ahead from `from`, so that the music is ready to start.
    fn load(&mut self, from: Time) {
        if let Some(piece) = &mut self.piece {
            piece.load(from, self.rate, &mut self.last_take, &mut self.manager);
        }
        if let Some((next, handover)) = &mut self.next {
            next.load(handover.entry, self.rate, &mut self.last_take, &mut self.manager);
        }
    }

    /// Tells the mixer where the next section takes over, if that is known yet.
    fn start_next(&mut self) {
        if let (Some(piece), Some((next, handover))) = (&mut self.piece, &mut self.next)
            && let Some(frame) = piece.stream_frame(handover.bar)
        {
            piece.end(Some(frame), SPLICE, &mut self.manager);
            next.start(Some(frame), Duration::ZERO, &mut self.manager);
        }
    }
}
