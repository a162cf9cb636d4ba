//! A play from start to end, which is kept, and leads to the results.

use anyhow::Result;
use downbeat_sim::{DuelSetup, Ending, Play, Rate, Setup, SimState, Time};

use super::live::{LivePlay, MusicEntry};
use super::{PlayPage, Purpose};
use crate::context::Context;
use crate::pages::cursor::{Ask, button};
use crate::pages::hot_keys::stepped_rate;
use crate::pages::results::ResultsPage;
use crate::pages::settings::SCROLL_SPEED;
use crate::pages::victory::VictoryPage;
use crate::pages::{Next, Reply};
use crate::play::{Kept, keep};
use crate::present::{Comparison, Ghost};
use crate::request::Loop;
use crate::request::{Bout, LaneOptions, Mode, Request};
use crate::settings::Control;
use downbeat_library::Stems;
use downbeat_library::replay_under;
use downbeat_text::every_beats;
use downbeat_view::{Hint, Menu};

/// The pause menu's text and help, true of the pace at `time`.
fn duel_rules(DuelSetup { tempo, rules, .. }: &DuelSetup, time: Time) -> [String; 2] {
    let pace = every_beats(rules.stride(tempo, time));
    [
        format!(
            "Press a move on {pace}, as the marks meet, to pull the limelight. Jab \
             beats Smash, Smash beats Guard, and Guard beats Jab."
        ),
        "After a win: a Jab also wins a tie, a Smash breaks their Guard, and a Guard doubles your Smash."
            .into(),
    ]
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PauseChoice {
    Resume,
    Retry,
    Practise,
    ScrollSpeed,
    Quit,
}

pub(super) struct Attempt {
    kept: Option<Kept>,
    /// For starting again. A play keeps the rate that it began at.
    next_rate: Rate,
}

/// Of the best score under these conditions and this judge, if its replay is still there and whole.
fn ghost(context: &Context, request: &Request, play: &Play) -> Option<Ghost> {
    let (Mode::Lanes(options), Setup::Lanes(setup)) = (request.mode, play.setup()) else {
        return None;
    };
    let (category, _) = options.ghost.then(|| request.category(context.is_tap_only()))??;
    let (top, points) = context.library.best_under(&category, &setup.rules)?;
    let replay = replay_under(&context.folders, &top, &setup.rules)?;
    Ghost::new(&replay, &setup.chart, &request.about()).filter(|ghost| ghost.score() == points)
}

fn choices(live: &LivePlay) -> Vec<(PauseChoice, &'static str)> {
    if live.request.bout() != Bout::Match {
        return vec![(PauseChoice::Resume, "Resume"), (PauseChoice::Quit, "Concede")];
    }
    let practise = live.request.practisable().map(|_| (PauseChoice::Practise, "Practice"));
    let first = [(PauseChoice::Resume, "Resume"), (PauseChoice::Retry, "Start again")];
    let has_lanes = matches!(live.request.mode, Mode::Lanes(_));
    let scroll = has_lanes.then_some((PauseChoice::ScrollSpeed, ""));
    first.into_iter().chain(practise).chain(scroll).chain([(PauseChoice::Quit, "Quit")]).collect()
}

impl Attempt {
    pub fn start(
        context: &mut Context,
        request: Request,
        stems: Stems,
        entry: MusicEntry,
    ) -> Result<(Self, LivePlay)> {
        let play = request.fresh_play(context.is_tap_only(), &mut context.dice)?;
        let comparison =
            ghost(context, &request, &play).map_or(Comparison::None, Comparison::Ghost);
        Ok((
            Self { kept: None, next_rate: request.about().rate },
            LivePlay::start(context, (request, play), comparison, (stems, entry)),
        ))
    }

    fn keep(&mut self, context: &mut Context, live: &LivePlay) -> &Kept {
        self.kept.get_or_insert_with(|| keep(context, &live.request, &live.session.play))
    }

    /// This play is kept first, while the clock is still its own.
    fn give_way(&mut self, context: &mut Context, live: &mut LivePlay, next: Request) -> Next {
        self.closed(context, live);
        let entry = if next.section().is_some() { MusicEntry::Top } else { MusicEntry::PastIntro };
        let next = PlayPage::entering(context, next, entry);
        context.tried(next).map_or(Next::Close, |next| Next::Replace(Box::new(next)))
    }
}

impl Purpose for Attempt {
    fn menu(&self, context: &Context, live: &LivePlay) -> Menu {
        let rows = choices(live).into_iter().map(|(choice, label)| match choice {
            PauseChoice::ScrollSpeed => SCROLL_SPEED.row(context),
            _ => button(label),
        });
        let rows = rows.collect();
        let [text, help] = match live.session.play.setup() {
            Setup::Duel(setup) => duel_rules(setup, live.time(context, context.now)),
            Setup::Lanes(_) => <_>::default(),
        };
        Menu { title: "Paused".into(), text, rows, help, ..Menu::default() }
    }

    fn choose(&mut self, context: &mut Context, live: &mut LivePlay, row: usize, ask: Ask) -> Next {
        match (choices(live)[row].0, ask) {
            (PauseChoice::Retry, Ask::Confirm) => self.retry(context, live),
            (PauseChoice::Practise, Ask::Confirm) => {
                let time = live.session.rate().song_time(live.time(context, context.now));
                let bars = live.request.practisable().and_then(|chart| Loop::around(chart, time));
                let next = live.request.practising(bars);
                self.give_way(context, live, next)
            }
            (PauseChoice::ScrollSpeed, Ask::Change(step)) => {
                SCROLL_SPEED.change(context, step);
                Next::Stay
            }
            (PauseChoice::Quit, Ask::Confirm) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn retry(&mut self, context: &mut Context, live: &mut LivePlay) -> Next {
        let next = live.request.with(|options| LaneOptions { rate: self.next_rate, ..options });
        self.give_way(context, live, next)
    }

    /// It starts again by itself only while that loses nothing.
    fn change_rate(&mut self, context: &mut Context, live: &mut LivePlay, step: i64) -> Next {
        let Some(first) = live.request.practisable().map(|chart| chart.notes()[0].time) else {
            return Next::Stay;
        };
        let (rate, playing) = (stepped_rate(self.next_rate, step), live.session.rate());
        self.next_rate = rate;
        let has_begun = live.time(context, context.now) > playing.real_time(first);
        if rate != playing && (has_begun || live.is_paused()) {
            let key = context.hint(&[Control::Retry], "").keys;
            context.tell(format!("Rate {rate} once you start again, with {key}"));
            return Next::Stay;
        }
        context.tell(format!("Rate {rate}"));
        if rate == playing { Next::Stay } else { self.retry(context, live) }
    }

    fn follow_ending(&mut self, context: &mut Context, live: &mut LivePlay) -> Next {
        let sim = live.session.play.sim();
        let failed =
            matches!(sim.state(), SimState::Lanes(l) if l.ending() == Some(Ending::Failed));
        if failed && self.kept.is_none() {
            live.session.set_music_gain(&mut context.audio, 0.0);
        }
        let end = sim.tick().end() + live.session.linger();
        let kept = self.keep(context, live).clone();
        if live.time(context, context.now) < end {
            return Next::Stay;
        }
        let request = Some(live.request.clone());
        let won = live.request.section().zip(kept.spoils.clone());
        let results = ResultsPage::new(context, &live.session, kept, request);
        Next::Replace(match won {
            Some((section, reward)) => {
                Box::new(VictoryPage::new(context.now, section, reward, results))
            }
            None => Box::new(results),
        })
    }

    fn closed(&mut self, context: &mut Context, live: &mut LivePlay) -> Option<Reply> {
        if self.kept.is_none() {
            live.commit(context);
        }
        let kept = self.keep(context, live);
        match live.request.bout() {
            Bout::Ladder { .. } => Some(Reply::Fought(kept.replay.clone())),
            _ => live.request.section().map(|_| Reply::Section { is_won: kept.spoils.is_some() }),
        }
    }

    fn hints(&self, context: &Context, live: &LivePlay) -> Vec<Hint> {
        let is_in_intro = live.session.is_in_intro(live.time(context, context.now));
        let skips = is_in_intro && live.request.section().is_none();
        let does = if skips { "skip intro" } else { "start again" };
        if !live.is_paused() {
            let may_retry = live.request.bout() == Bout::Match;
            return may_retry.then(|| context.hint(&[Control::Retry], does)).into_iter().collect();
        }
        let (has_lanes, has_rate) =
            (matches!(live.request.mode, Mode::Lanes(_)), live.request.practisable().is_some());
        let hot_keys = [
            (has_lanes, [Control::ScrollSlower, Control::ScrollFaster], "speed"),
            (true, [Control::OffsetDown, Control::OffsetUp], "offset"),
            (has_rate, [Control::Slower, Control::Faster], "rate"),
        ];
        let hint =
            |(applies, pair, does)| live.hot_key_hint(context, pair, does).filter(|_| applies);
        hot_keys.into_iter().filter_map(hint).collect()
    }
}
