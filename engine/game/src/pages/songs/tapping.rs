//! Tapping a song's tempo as it plays, for the beat finder to go by.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_analysis::{Correction, TappedTempo};
use downbeat_audio::{Cue, Music};
use downbeat_library::Song;
use downbeat_sim::{Rate, Time};
use downbeat_text::{clock, millis, seconds};
use downbeat_view::{Calibration, CalibrationStep, Figure, Pointing, Screen};

use crate::context::Context;
use crate::pages::calibration::{TAP_GAP_MIN, menu_key_beside_taps, tap_hint};
use crate::pages::cursor::{BACK, CONFIRM, LEFT_RIGHT};
use crate::pages::{Next, Page, PageContent, PageView, Press, Reply};
use crate::settings::MenuKey;
use crate::sound::Tune;
use downbeat_handles::Motion;

const TAPS_MIN: usize = 8;
const TAPS_KEPT: usize = 32;
const TAPS_SHOWN: usize = 10;
/// After a pause this long, the next tap starts afresh.
const PAUSE: Time = Time::from_millis(2_500);
/// Of a beat. Random taps spread over 0.29 of one, and less around the line that suits them best.
const SPREAD_SHARE_MAX: f64 = 0.14;
const SKIP: Time = Time::from_seconds(10);
const WAKE: Duration = Duration::from_millis(200);

pub(super) struct TappingPage {
    song: Arc<Song>,
    /// In the song's time.
    taps: Vec<Time>,
    last_press: Option<Instant>,
    is_accepted: bool,
}

impl TappingPage {
    /// Starts the music, past the intro.
    pub fn new(context: &mut Context, song: Arc<Song>) -> Result<Self> {
        let music = Music { stems: song.stems()?.sources, tempo: song.tempo().clone() };
        let cue = Cue { from: song.length() / 3, rate: Rate::NORMAL, fade_in: WAKE };
        context.audio.play(Tune::Tapping, music, cue, &context.settings);
        if let Some(why) = context.audio.why_silent() {
            context.tell(format!("There is no audio to tap to: {why}"));
        }
        Ok(Self { song, taps: Vec::new(), last_press: None, is_accepted: false })
    }

    fn time(context: &Context, at: Instant) -> Time {
        context.audio.conductor.clock().judging_time(at)
    }

    fn tap(&mut self, context: &Context, at: Instant) {
        if self.last_press.replace(at).is_some_and(|last| at - last < TAP_GAP_MIN) {
            return;
        }
        let time = Self::time(context, at);
        if self.taps.last().is_some_and(|last| time <= *last || time > *last + PAUSE) {
            self.taps.clear();
        }
        self.taps.push(time);
        self.taps.drain(..self.taps.len().saturating_sub(TAPS_KEPT));
    }

    fn skip(&mut self, context: &mut Context, by: Time) {
        let to = (Self::time(context, context.now) + by).max(Time::ZERO);
        context.audio.conductor.seek(if to < self.song.length() { to } else { Time::ZERO });
    }

    /// With each tap's error, in milliseconds.
    fn tempo(&self) -> Option<(TappedTempo, Vec<f64>)> {
        let tempo = TappedTempo::through(&self.taps)?;
        Some((tempo, self.taps.iter().map(|tap| millis(tempo.error(*tap))).collect()))
    }

    /// The tempo, once there are enough taps and they agree.
    fn steady_tempo(&self) -> Option<TappedTempo> {
        let (tempo, errors) = self.tempo().filter(|_| self.taps.len() >= TAPS_MIN)?;
        (spread(&errors) <= SPREAD_SHARE_MAX * 6e4 / tempo.bpm()).then_some(tempo)
    }

    fn accept(&mut self, context: &mut Context) -> Next {
        let Some(tempo) = self.steady_tempo() else {
            context.tell("Those taps are too few or too uneven to go by. Keep tapping steadily.");
            return Next::Stay;
        };
        // Any doubling was of the tempo that this replaces.
        let correction = Correction { tapped: Some(tempo), ..Correction::default() };
        let kept = context.library.correct_beat(&self.song, correction);
        context.tried_saving(kept);
        self.is_accepted = true;
        Next::Close
    }

    fn figures(&self, context: &Context) -> Vec<Figure> {
        let (tempo, count) = (self.tempo(), self.taps.len());
        let [place, length] = [Self::time(context, context.now), self.song.length()].map(seconds);
        let figures = [
            (
                "Taps",
                if count < TAPS_MIN { format!("{count} of {TAPS_MIN}") } else { count.to_string() },
            ),
            ("Tempo", tempo.as_ref().map_or("–".into(), |(it, _)| format!("{:.0} BPM", it.bpm()))),
            (
                "Spread",
                tempo.map_or("–".into(), |(_, errors)| format!("±{:.0} ms", spread(&errors))),
            ),
            ("Song", format!("{} / {}", clock(place.min(length)), clock(length))),
        ];
        figures.map(|(label, value)| Figure { label: label.into(), value }).into()
    }
}

fn spread(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
}

impl Page for TappingPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match menu_key_beside_taps(press) {
            Some(MenuKey::Confirm) => return self.accept(context),
            Some(MenuKey::Back) => return Next::Close,
            Some(MenuKey::Left) => self.skip(context, -SKIP),
            Some(MenuKey::Right) => self.skip(context, SKIP),
            Some(MenuKey::Reset) => self.taps.clear(),
            _ if press.motion == Motion::Down => self.tap(context, press.at),
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, _: Pointing) -> Next {
        self.tap(context, context.now);
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if Self::time(context, context.now) > self.song.length() {
            context.audio.conductor.seek(Time::ZERO);
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Some(context.now + WAKE)
    }

    fn closed(&mut self, _: &mut Context) -> Option<Reply> {
        self.is_accepted.then_some(Reply::Tapped)
    }

    fn picture(&self, context: &Context) -> PageView {
        let errors = self.tempo().map_or(vec![0.0; self.taps.len()], |(_, errors)| errors);
        let shown = &errors[errors.len().saturating_sub(TAPS_SHOWN)..];
        let instruction = match self.steady_tempo() {
            Some(_) => "That is steady. Accept it, and the beat will be fitted to the music.",
            None => "Tap once on every beat, as your foot would. Skip to a part where it is plain.",
        };
        let still = Calibration {
            step: CalibrationStep::Sound,
            title: "Tap the tempo".into(),
            instruction: instruction.into(),
            taps_ms: shown.iter().map(|error| *error as f32).collect(),
            tap_age: None,
            offset_ms: 0.0,
            figures: self.figures(context),
        };
        let last_press = self.last_press;
        let painter = move |_: &downbeat_audio::Clock, at: Instant| {
            let tap_age = last_press.map(|press| (at - press).as_secs_f32());
            Screen::Calibration(Calibration { tap_age, ..still.clone() })
        };
        let hints = context.menu_hints(&[
            (CONFIRM, "accept"),
            (LEFT_RIGHT, "skip"),
            (&[MenuKey::Reset], "again"),
            (BACK, "leave"),
        ]);
        let hints = [vec![tap_hint(context)], hints].concat();
        PageView::of(PageContent::Moving(Box::new(painter)), hints)
    }
}
