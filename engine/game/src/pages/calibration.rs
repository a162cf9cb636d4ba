//! Finding the player's offsets: first by ear, then in silence by eye.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use downbeat_audio::{Cue, Music};
use downbeat_content::songs::CALIBRATION;
use downbeat_sim::{Rate, Time};
use downbeat_synth::Sound;

use super::cursor::{BACK, CONFIRM, LEFT_RIGHT};
use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use crate::settings::{HitSounds, MenuKey, Offset};
use crate::sound::Tune;
use downbeat_handles::{Key, Motion, Named};
use downbeat_library::Song;
use downbeat_text::{early_or_late, millis, seconds};
use downbeat_view::{Calibration, CalibrationStep, Figure, Hint, Screen};

const TAPS_KEPT: usize = 10;
const TAPS_MIN: usize = 4;
/// Of all the taps that are kept. Beginners tap within half of this, and random taps at twice it.
const SPREAD_MAX_MS: f64 = 80.0;
/// Sooner than this after a tap, a press is a held key repeating or a second finger.
pub(super) const TAP_GAP_MIN: Duration = Duration::from_millis(150);
/// From this delay on, a sound that answers a press is heard well after its note.
const SLOW_DEVICE: Time = Time::from_millis(100);

#[derive(Default)]
pub(crate) struct CalibrationPage {
    by_eye: bool,
    /// The length of a beat. Beat zero is at time zero.
    beat: Time,
    taps: VecDeque<Time>,
    last_tap: Option<Instant>,
    nudge: Time,
}

impl CalibrationPage {
    /// How far `time` is from the beat that it was meant for. Devices are late far more than players
    /// are early, so by ear two thirds of a beat count as late.
    fn error(&self, time: Time) -> Time {
        let early = if self.by_eye { self.beat / 2 } else { self.beat / 3 };
        Time::from_micros((time + early).micros().rem_euclid(self.beat.micros())) - early
    }

    fn tap(&mut self, context: &Context, at: Instant) {
        let clock = context.audio.conductor.clock();
        let repeats = self.last_tap.replace(at).is_some_and(|last| at - last < TAP_GAP_MIN);
        if repeats || !clock.is_running(at) {
            return;
        }
        let time = if self.by_eye { clock.judging_time(at) } else { clock.audio_time(at) };
        self.taps.push_back(self.error(time));
        if self.taps.len() > TAPS_KEPT {
            self.taps.pop_front();
        }
    }

    fn mean(&self) -> Option<Time> {
        let sum = self.taps.iter().copied().reduce(|sum, tap| sum + tap)?;
        Some(sum / self.taps.len() as i64)
    }

    fn offset(&self, context: &Context) -> Offset {
        let now = context.settings.device_offsets(context.audio.device());
        let now = if self.by_eye { now.visual_ms } else { now.audio_ms };
        Offset::new(self.mean().unwrap_or(now.get()) + self.nudge)
    }

    /// The taps' standard deviation, in milliseconds.
    fn spread(&self) -> Option<f64> {
        let mean = self.mean().filter(|_| self.taps.len() > 1)?;
        let squares: f64 = self.taps.iter().map(|tap| millis(*tap - mean).powi(2)).sum();
        Some((squares / (self.taps.len() - 1) as f64).sqrt())
    }

    fn accept(&mut self, context: &mut Context) -> Next {
        // A wrong offset would spoil every song from now on, and a few taps can agree by chance.
        let spread_max = SPREAD_MAX_MS * self.taps.len() as f64 / TAPS_KEPT as f64;
        if (1..TAPS_MIN).contains(&self.taps.len()) || self.spread() > Some(spread_max) {
            context.tell("Those taps are too few or too uneven to go by. Keep tapping steadily.");
            return Next::Stay;
        }
        let (offset, device) = (self.offset(context), context.audio.device().to_owned());
        let is_saved = context.change_settings(|settings| {
            let offsets = settings.device_offsets_mut(&device);
            *if self.by_eye { &mut offsets.visual_ms } else { &mut offsets.audio_ms } = offset;
        });
        let saved = context.settings.device_offsets(&device);
        let line = format!("Audio offset {}, visual offset {}", saved.audio_ms, saved.visual_ms);
        context.exit_report.lines = vec![line.clone()];
        if !self.by_eye {
            *self = Self { by_eye: true, ..Self::default() };
            self.shown(context);
            return Next::Stay;
        }
        let trails = saved.audio_ms.get() >= SLOW_DEVICE
            && context.settings.sound.hit_sounds == HitSounds::Press;
        match (is_saved, trails) {
            (false, _) => {}
            (true, true) => {
                context.tell("Saved. This device is slow: try Settings → Hit sounds → On the note.")
            }
            (true, false) => context.tell(format!("Saved. {line}.")),
        }
        context.audio.sound(Sound::MenuConfirm);
        Next::Close
    }

    fn figures(&self, context: &Context) -> Vec<Figure> {
        let spread = self.spread().map(|spread| format!("±{spread:.0} ms"));
        let figures = [
            ("Taps", format!("{} of {TAPS_KEPT}", self.taps.len())),
            ("Average", self.mean().map_or("–".into(), early_or_late)),
            ("Spread", spread.unwrap_or("–".into())),
            ("New offset", self.offset(context).to_string()),
        ];
        figures.map(|(label, value)| Figure { label: label.into(), value }).into()
    }
}

/// Space and the letters are for tapping, whatever they mean elsewhere.
pub(super) fn menu_key_beside_taps(press: Press) -> Option<MenuKey> {
    press.menu.filter(|_| !matches!(press.key, Key::Named(Named::Space) | Key::Char(_)))
}

pub(super) fn tap_hint(context: &Context) -> Hint {
    Hint { keys: if context.on_pad { "R1" } else { "Space" }.into(), does: "tap".into() }
}

impl Page for CalibrationPage {
    fn shown(&mut self, context: &mut Context) {
        self.by_eye |= context.audio.why_silent().is_some();
        let volumes = context.settings.volumes();
        if !self.by_eye && volumes.master * volumes.music == 0.0 {
            context
                .tell("The volume is at zero, so there is no beat to hear. Raise it in Settings.");
        }
        let song = Song::built_in(&CALIBRATION);
        self.beat = song.tempo().tempo_at(Time::ZERO).beat.time();
        let stems = context.tried(song.stems()).filter(|_| !self.by_eye).unwrap_or_default();
        let music = Music { stems: stems.sources, tempo: song.endless_tempo() };
        let cue = Cue { from: -self.beat, rate: Rate::NORMAL, fade_in: Duration::ZERO };
        context.audio.play(Tune::Calibration, music, cue, &context.settings);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match menu_key_beside_taps(press) {
            Some(MenuKey::Confirm) => return self.accept(context),
            Some(MenuKey::Back) => return Next::Close,
            Some(MenuKey::Left) => self.nudge -= Time::from_millis(1),
            Some(MenuKey::Right) => self.nudge += Time::from_millis(1),
            _ if press.motion == Motion::Down => self.tap(context, press.at),
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let (title, instruction) = match self.by_eye {
            false => ("Calibrate 1 of 2: by ear", "Close your eyes and tap along to the beat."),
            true => ("Calibrate 2 of 2: by eye", "Tap as each marker crosses the line."),
        };
        let still = Calibration {
            step: CalibrationStep::Sound,
            title: title.into(),
            instruction: format!("{instruction} Accept when the average has settled."),
            taps_ms: self.taps.iter().map(|tap| millis(*tap) as f32).collect(),
            tap_age: None,
            offset_ms: millis(self.offset(context).get()) as f32,
            figures: self.figures(context),
        };
        let (by_eye, beat, last_tap) = (self.by_eye, seconds(self.beat), self.last_tap);
        let painter = move |clock: &downbeat_audio::Clock, at: Instant| {
            // By judging time, so that the old visual offset plays no part in finding the new one.
            let beats = seconds(clock.judging_time(at)) / beat;
            let marker = (2.0 * (beats.round() - beats)) as f32;
            let step = if by_eye { CalibrationStep::Picture { marker } } else { still.step };
            let tap_age = last_tap.map(|tap| (at - tap).as_secs_f32());
            Screen::Calibration(Calibration { step, tap_age, ..still.clone() })
        };
        let tap = tap_hint(context);
        let hints =
            context.menu_hints(&[(CONFIRM, "accept"), (LEFT_RIGHT, "nudge"), (BACK, "leave")]);
        PageView::of(PageContent::Moving(Box::new(painter)), [vec![tap], hints].concat())
    }
}
