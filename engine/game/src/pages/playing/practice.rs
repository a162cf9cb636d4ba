//! A loop of bars, played again and again. Each pass is an ordinary play of those bars alone.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_sim::{Play, Position, Rate, SimState, Tally, Time};
use downbeat_synth::Sound;

use super::live::{LivePlay, MusicEntry};
use super::panel::{Drill, PanelRow, share};
use super::{PlayPage, Purpose};
use crate::context::Context;
use crate::pages::Reply;
use crate::pages::cursor::{Ask, LEFT_RIGHT};
use crate::pages::{Next, Press};
use crate::play::keep_pass;
use crate::present::Comparison;
use crate::request::Loop;
use crate::request::{LaneOptions, Mode, Request};
use crate::settings::{Control, Group};
use downbeat_handles::Motion;
use downbeat_library::Stems;
use downbeat_text::{capitalised, percent, seconds};
use downbeat_view::{Hint, Menu, Pass, PracticeView};

/// The silence between two passes, in which the music is read from its new place.
const SEAM: Time = Time::from_millis(120);
/// The longest wait for a bar line after the last note.
const TAIL_MAX: Time = Time::from_seconds(2);
const PASSES_SHOWN: usize = 5;

pub(super) struct Practice {
    /// The same song, played through.
    whole: Request,
    /// Of the whole chart, in its own time.
    length: Time,
    drill: Drill,
    /// Those finished on this loop.
    passes: Vec<(Rate, Tally)>,
    /// When the next pass starts, by the time of this one, once this one is over.
    turn: Option<Time>,
    /// The pass that `--record` is to keep.
    latest: Option<(Request, Play)>,
}

impl Practice {
    /// With the panel open, unless the request names its bars.
    pub fn start(
        context: &mut Context,
        request: Request,
        bars: Loop,
        stems: Stems,
    ) -> Result<(Self, LivePlay)> {
        let is_set = matches!(request.mode, Mode::Lanes(LaneOptions { stretch: Some(_), .. }));
        let practice = Self {
            whole: request.with(|options| LaneOptions {
                practice: false,
                stretch: None,
                ..options
            }),
            length: request.practisable().map_or(Time::ZERO, |chart| chart.end()),
            drill: Drill { bars, rate: request.about().rate, speeds_up: false },
            passes: Vec::new(),
            turn: None,
            latest: None,
        };
        let pass = (practice.request(), request.play(context.is_tap_only())?);
        let mut live =
            LivePlay::start(context, pass, practice.comparison(), (stems, MusicEntry::Top));
        if !is_set {
            live.pause(context, None);
            live.pause_mut().into_iter().for_each(|pause| pause.needs_count_in = false);
        }
        Ok((practice, live))
    }

    fn request(&self) -> Request {
        let Drill { bars, rate, .. } = self.drill;
        self.whole.practising(Some(bars)).with(|options| LaneOptions { rate, ..options })
    }

    fn comparison(&self) -> Comparison {
        let Drill { bars, rate, .. } = self.drill;
        let pass = |(index, (rate, tally)): (usize, &(Rate, Tally))| Pass {
            number: index + 1,
            rate: rate.to_string(),
            accuracy: percent(tally.accuracy()),
            is_clean: tally.is_full_combo(),
        };
        let at_this_rate = self.passes.iter().filter(|(own, _)| *own == rate);
        let view = PracticeView {
            bars: capitalised(&bars.words()),
            span: bars.times().map(|time| share(time, self.length)),
            pass: self.passes.len() + 1,
            passes: self.passes.iter().enumerate().rev().take(PASSES_SHOWN).map(pass).collect(),
            best: at_this_rate.map(|(_, tally)| tally.accuracy()).max().map(percent),
        };
        Comparison::Practice { view, length: rate.real_time(self.length) }
    }

    fn start_pass(&mut self, context: &mut Context, live: &mut LivePlay, at: Instant) {
        // A very dense chart cannot be played faster than its own rate.
        for rate in [self.drill.rate, Rate::NORMAL] {
            (self.drill.rate, self.turn) = (rate, None);
            live.request = self.request();
            let started = live.start_over(context, self.comparison(), at);
            if context.tried(started).is_some() {
                return;
            }
        }
    }

    fn change(&mut self, context: &mut Context, live: &mut LivePlay, drill: Drill) {
        let before = std::mem::replace(&mut self.drill, drill);
        if drill.bars != before.bars {
            self.passes.clear();
        }
        if (drill.bars, drill.rate) != (before.bars, before.rate) {
            self.start_pass(context, live, context.now);
        }
    }

    fn count_pass(&mut self, context: &mut Context, live: &LivePlay) {
        let play = &live.session.play;
        let SimState::Lanes(lanes) = play.sim().state() else { return };
        // A pass that went by while the player rested is no pass.
        if lanes.tally().hits() == 0 && lanes.tally().miss > 0 {
            return;
        }
        self.passes.push((self.drill.rate, *lanes.tally()));
        self.latest = Some((live.request.clone(), play.clone()));
        if lanes.tally().is_full_combo() {
            context.audio.sound(Sound::Collect);
            self.drill = self.drill.faster(self.drill.speeds_up.into());
        }
    }

    /// The next bar line of the loop or, if its last has been missed, the next beat. A run-up that
    /// starts there keeps the pulse going.
    fn next_turn(&self, live: &LivePlay, heard: Time) -> Time {
        let (tempo, soonest) = (live.session.play.setup().tempo(), heard + SEAM);
        let beat = tempo.time_at(Position::from_beats(tempo.position_at(soonest).beat() + 1));
        let is_inside = soonest < live.session.rate().real_time(self.drill.bars.last.end);
        let lines = is_inside.then(|| tempo.next_bar(soonest)).into_iter().chain([beat]);
        lines.into_iter().find(|line| *line - heard <= TAIL_MAX).unwrap_or(soonest)
    }
}

impl Purpose for Practice {
    fn menu(&self, _: &Context, _: &LivePlay) -> Menu {
        self.drill.menu(self.length)
    }

    fn choose(&mut self, context: &mut Context, live: &mut LivePlay, row: usize, ask: Ask) -> Next {
        let Some(chart) = self.whole.practisable() else { return Next::Stay };
        let drill = match (PanelRow::ALL[row], ask) {
            (PanelRow::Quit, Ask::Confirm) => return Next::Close,
            (PanelRow::WholeSong, Ask::Confirm) => {
                self.closed(context, live);
                let playing = PlayPage::new(context, self.whole.clone());
                return Next::replace(context, playing);
            }
            (line @ PanelRow::SpeedUp, Ask::Confirm) => self.drill.changed(chart, line, 1),
            (line, Ask::Change(step)) => self.drill.changed(chart, line, step),
            (_, Ask::Confirm) => {
                live.resume(context);
                self.drill
            }
            _ => self.drill,
        };
        self.change(context, live, drill);
        Next::Stay
    }

    fn retry(&mut self, context: &mut Context, live: &mut LivePlay) -> Next {
        self.start_pass(context, live, context.now);
        live.resume(context);
        Next::Stay
    }

    fn change_rate(&mut self, context: &mut Context, live: &mut LivePlay, step: i64) -> Next {
        self.change(context, live, self.drill.faster(step));
        context.tell(format!("Rate {}", self.drill.rate));
        Next::Stay
    }

    fn take_key(&mut self, context: &mut Context, live: &mut LivePlay, press: Press) -> bool {
        let control = context.settings.keys.control(Group::HotKeys, press.key);
        let control = control.filter(|_| press.motion != Motion::Up);
        // In the panel, the keys of the menus come first.
        let control = control.filter(|_| !live.is_paused() || press.menu.is_none());
        let Some(chart) = self.whole.practisable() else { return false };
        let moved = |step| Drill { bars: self.drill.bars.moved(chart, step), ..self.drill };
        let drill = match control {
            Some(Control::Earlier) => moved(-1),
            Some(Control::Later) => moved(1),
            _ => return false,
        };
        self.change(context, live, drill);
        true
    }

    fn follow_ending(&mut self, context: &mut Context, live: &mut LivePlay) -> Next {
        let heard = context.audio.conductor.clock().audio_time(context.now);
        let heard = live.session.rate().real_time(heard);
        if self.turn.is_none() {
            self.count_pass(context, live);
            self.turn = Some(self.next_turn(live, heard));
        }
        let left = self.turn.map_or(Time::ZERO, |turn| turn - heard);
        if left <= SEAM || live.is_paused() {
            let wait = Duration::from_secs_f64(seconds(left).max(0.0));
            self.start_pass(context, live, context.now + wait);
        }
        Next::Stay
    }

    fn closed(&mut self, context: &mut Context, live: &mut LivePlay) -> Option<Reply> {
        live.commit(context);
        let latest = self.latest.as_ref().map(|(request, play)| (request, play));
        let (request, play) = latest.unwrap_or((&live.request, &live.session.play));
        keep_pass(context, request, play);
        None
    }

    fn hints(&self, context: &Context, live: &LivePlay) -> Vec<Hint> {
        let rate = live.hot_key_hint(context, [Control::Slower, Control::Faster], "rate");
        let place = live.hot_key_hint(context, [Control::Earlier, Control::Later], "move loop");
        match live.is_paused() {
            true => {
                context.menu_hints(&[(LEFT_RIGHT, "change")]).into_iter().chain(place).collect()
            }
            false => {
                let retry = context.hint(&[Control::Retry], "again");
                rate.into_iter().chain(place).chain([retry]).collect()
            }
        }
    }
}
