//! A play from start to end, which is kept, and leads to the results.

use anyhow::Result;
use downbeat_sim::{DuelSetup, Ending, Play, Setup, State, Time};

use super::live::{Entry, Live};
use super::{Playing, Purpose};
use crate::bars::Loop;
use crate::context::Context;
use crate::keeping::{Kept, keep};
use crate::pages::Next;
use crate::pages::cursor::{Ask, button};
use crate::pages::results::ResultsPage;
use crate::pages::settings::SCROLL_SPEED;
use crate::picture::{Company, Ghost};
use crate::request::{Mode, Request};
use crate::settings::Control;
use crate::songs::Stems;
use crate::storage::replays;
use crate::view::{Hint, Menu};
use crate::words::every_beats;

/// The pause menu's text and help, true of the pace at `time`.
fn duel_rules(DuelSetup { tempo, rules, .. }: &DuelSetup, time: Time) -> [String; 2] {
    let pace = every_beats(rules.stride(tempo, time));
    [
        format!(
            "Press a move on {pace}, as the marks meet, to pull the limelight. Jab \
             beats Smash, Smash beats Guard, and Guard beats Jab."
        ),
        "Press too early and your move is shown. Wins fill Hype, which buys a Solo to be echoed."
            .into(),
    ]
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Resume,
    Retry,
    Practise,
    ScrollSpeed,
    Quit,
}

pub(super) struct Attempt {
    kept: Option<Kept>,
}

/// Of the best score under these conditions, if its replay is still there and whole.
fn ghost(context: &Context, request: &Request, play: &Play) -> Option<Ghost> {
    let (Mode::Lanes(options), Setup::Lanes(setup)) = (request.mode, play.setup()) else {
        return None;
    };
    let (category, _) = options.ghost.then(|| request.category(context.is_tap_only()))??;
    let top = context.library.database.best(&category).ok()??;
    let replay = replays::read_own(&context.folders, &top.replay?).ok()?;
    Ghost::new(&replay, &setup.chart).filter(|ghost| ghost.score() == top.score)
}

fn choices(live: &Live) -> Vec<(Choice, &'static str)> {
    let practise = live.request.practisable().map(|_| (Choice::Practise, "Practice"));
    let first = [(Choice::Resume, "Resume"), (Choice::Retry, "Start again")];
    let has_lanes = matches!(live.request.mode, Mode::Lanes(_));
    let scroll = has_lanes.then_some((Choice::ScrollSpeed, ""));
    first.into_iter().chain(practise).chain(scroll).chain([(Choice::Quit, "Quit")]).collect()
}

impl Attempt {
    pub fn start(
        context: &mut Context,
        request: Request,
        stems: Stems,
        entry: Entry,
    ) -> Result<(Self, Live)> {
        let play = request.play(context.is_tap_only())?;
        let company = ghost(context, &request, &play).map_or(Company::None, Company::Ghost);
        Ok((Self { kept: None }, Live::start(context, (request, play), company, (stems, entry))))
    }

    fn keep(&mut self, context: &mut Context, live: &Live) -> &Kept {
        self.kept.get_or_insert_with(|| keep(context, &live.request, &live.performance.play))
    }

    /// This play is kept first, while the clock is still its own.
    fn give_way(&mut self, context: &mut Context, live: &mut Live, next: Request) -> Next {
        self.closed(context, live);
        let entry = if next.song.section.is_some() { Entry::Top } else { Entry::PastIntro };
        let next = Playing::entering(context, next, entry);
        context.tried(next).map_or(Next::Close, |next| Next::Replace(Box::new(next)))
    }
}

impl Purpose for Attempt {
    fn menu(&self, context: &Context, live: &Live) -> Menu {
        let rows = choices(live).into_iter().map(|(choice, label)| match choice {
            Choice::ScrollSpeed => SCROLL_SPEED.row(context),
            _ => button(label),
        });
        let rows = rows.collect();
        let [text, help] = match live.performance.play.setup() {
            Setup::Duel(setup) => duel_rules(setup, live.time(context, context.now)),
            Setup::Lanes(_) => <_>::default(),
        };
        Menu { title: "Paused".into(), text, rows, help, ..Menu::default() }
    }

    fn choose(&mut self, context: &mut Context, live: &mut Live, row: usize, ask: Ask) -> Next {
        match (choices(live)[row].0, ask) {
            (Choice::Retry, Ask::Confirm) => self.retry(context, live),
            (Choice::Practise, Ask::Confirm) => {
                let time = live.performance.rate().song_time(live.time(context, context.now));
                let bars = live.request.practisable().and_then(|chart| Loop::around(chart, time));
                let next = live.request.practising(bars);
                self.give_way(context, live, next)
            }
            (Choice::ScrollSpeed, Ask::Change(step)) => {
                SCROLL_SPEED.change(context, step);
                Next::Stay
            }
            (Choice::Quit, Ask::Confirm) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn retry(&mut self, context: &mut Context, live: &mut Live) -> Next {
        self.give_way(context, live, live.request.clone())
    }

    fn follow_ending(&mut self, context: &mut Context, live: &mut Live) -> Next {
        let sim = live.performance.play.sim();
        let failed = matches!(sim.state(), State::Lanes(l) if l.ending() == Some(Ending::Failed));
        if failed && self.kept.is_none() {
            live.performance.set_music_gain(&mut context.speakers, 0.0);
        }
        let end = sim.tick().end() + live.performance.linger();
        let kept = self.keep(context, live).clone();
        if live.time(context, context.now) < end {
            return Next::Stay;
        }
        let request = Some(live.request.clone());
        Next::Replace(Box::new(ResultsPage::new(context, &live.performance, kept, request)))
    }

    fn closed(&mut self, context: &mut Context, live: &mut Live) {
        if self.kept.is_none() {
            live.commit(context);
            self.keep(context, live);
        }
    }

    fn hints(&self, context: &Context, live: &Live) -> Vec<Hint> {
        let is_in_intro = live.performance.is_in_intro(live.time(context, context.now));
        let skips = is_in_intro && live.request.song.section.is_none();
        let does = if skips { "skip intro" } else { "start again" };
        let retry = (!live.is_paused()).then(|| context.hint(&[Control::Retry], does));
        retry.into_iter().collect()
    }
}
