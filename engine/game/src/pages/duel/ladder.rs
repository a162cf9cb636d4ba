//! The arcade and survival: choosing a fighter, and the screen between one fight and the next.

use std::sync::Arc;

use downbeat_content::fighters::{Costume, Fighter};
use downbeat_sim::{Replay, Side};
use downbeat_text::{counted, thousands};
use downbeat_view::{Menu, Pointing, Screen, Versus};

use super::picking::{self, Pick, play_theme};
use super::records::Records;
use super::run::{Climb, FIGHTS, Run};
use super::versus::corners;
use crate::context::Context;
use crate::pages::cursor::{Ask, CONFIRM, Cursor, UP_DOWN, button};
use crate::pages::{Next, Page, PageView, PlayPage, Press, Reply};

pub(super) struct LadderPage {
    run: Run,
    is_picking: bool,
    /// The fighter's, as they were before this run.
    records: Records,
    /// The fight that has just ended, until it has been counted.
    fought: Option<Arc<Replay>>,
    earned: Vec<Costume>,
    cursor: Cursor,
}

impl LadderPage {
    pub fn new(context: &Context, climb: Climb, fighter: Fighter) -> Self {
        let (run, records) =
            (Run::new(climb, fighter, Costume::Classic, true), Records::of(context, fighter));
        Self { run, is_picking: true, records, fought: None, earned: Vec::new(), cursor: Cursor(0) }
    }

    fn pick(&mut self) -> Pick<'_> {
        Pick { fighter: &mut self.run.fighter, costume: &mut self.run.costume }
    }

    fn after_picking(&mut self, context: &mut Context, ask: Option<Ask>) -> Next {
        self.records = Records::of(context, self.run.fighter);
        match ask {
            Some(Ask::Confirm) => {
                self.is_picking = false;
                self.shown(context);
            }
            Some(Ask::More) => self.run.is_relaxed ^= true,
            Some(Ask::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    /// At once, so that a record outlives a game that is closed on the results.
    fn count_fight(&mut self, context: &mut Context) {
        if let Some(fought) = self.fought.take() {
            self.run.take(&fought);
            self.earned.extend(self.run.records().keep(context, self.run.fighter));
            self.cursor = Cursor(0);
        }
    }

    fn rows(&self) -> [&'static str; 2] {
        match &self.run {
            run if run.is_over() => ["Finish", "Go again"],
            run if run.is_beaten => ["Try again", "Give up"],
            _ => ["Fight!", "Give up"],
        }
    }

    fn title(&self) -> String {
        let Run { climb, wins, .. } = self.run;
        match climb {
            _ if self.is_picking => "Choose a fighter".into(),
            Climb::Arcade if self.run.is_over() => "The End".into(),
            Climb::Arcade if wins + 1 == FIGHTS => "Final fight".into(),
            Climb::Arcade => format!("Fight {} of {FIGHTS}", wins + 1),
            Climb::Survival if self.run.is_over() => counted(wins as usize, "win"),
            Climb::Survival => format!("Rival {}", wins + 1),
        }
    }

    fn record(&self) -> String {
        match (self.run.climb, self.records) {
            (Climb::Arcade, Records { arcade_points: Some(points), .. }) => {
                format!("Best: {} points", thousands(points))
            }
            (Climb::Survival, Records { survival_wins: wins @ 1.., .. }) => {
                format!("Best: {}", counted(wins as usize, "win"))
            }
            _ => "No record yet".into(),
        }
    }

    fn help(&self) -> String {
        let (run, before) = (self.run.records(), self.records);
        let is_record =
            run.arcade_points > before.arcade_points || run.survival_wins > before.survival_wins;
        let record = if is_record { "A new record!".into() } else { format!("{}.", self.record()) };
        let earned = self.earned.iter().map(|it| format!(" You earned the {} costume.", it.name()));
        let points = format!("{} points. ", thousands(self.run.points));
        let points = if self.run.climb == Climb::Arcade { &points } else { "" };
        format!("{points}{record}{}", earned.collect::<String>())
    }

    fn speech(&self) -> Vec<(Option<Side>, String)> {
        let run = &self.run;
        if run.is_beaten || run.climb == Climb::Survival {
            let word =
                if run.is_beaten { run.hint() } else { "One round. Find their habit, fast." };
            return vec![(None, word.into())];
        }
        run.banter().iter().map(|line| (line.side(run.fighter), line.1.clone())).collect()
    }
}

impl Page for LadderPage {
    fn shown(&mut self, context: &mut Context) {
        self.count_fight(context);
        let is_own = self.is_picking || self.run.is_over() && !self.run.is_beaten;
        play_theme(context, self.run.options().fighters[usize::from(!is_own)]);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if self.is_picking {
            let ask = self.pick().key(context, press);
            return self.after_picking(context, ask);
        }
        match (self.cursor.key(context, press, 2), self.cursor.0, self.run.is_over()) {
            (Some(Ask::Confirm), 0, false) => {
                let fight = PlayPage::new(context, self.run.request());
                return Next::open(context, fight);
            }
            (Some(Ask::Confirm), 1, true) => {
                let Run { climb, fighter, costume, is_relaxed, .. } = self.run;
                let run = Run::new(climb, fighter, costume, is_relaxed);
                *self = Self { run, ..Self::new(context, climb, fighter) };
                self.shown(context);
            }
            (Some(Ask::Confirm), ..) | (Some(Ask::Back), _, true) => return Next::Close,
            // One key too many on the results must not end a run.
            (Some(Ask::Back), ..) if self.run.wins > 0 => self.cursor = Cursor(1),
            (Some(Ask::Back), ..) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        if !self.is_picking {
            return Next::Stay;
        }
        let ask = self.pick().point(context, pointing);
        self.after_picking(context, ask)
    }

    fn answered(&mut self, reply: Reply) {
        if let Reply::Fought(replay) = reply {
            self.fought = Some(replay);
        }
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        self.count_fight(context);
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let (run, options) = (&self.run, self.run.options());
        let mut corners = corners(context, &options);
        let (picking, title) = (self.is_picking.then_some(Side::One), self.title());
        let (speech, stage, menu, hints) = if self.is_picking {
            let pace = if run.is_relaxed { "Relaxed pace" } else { "Full pace" };
            corners[Side::One].note = format!("{pace} · {}", self.record());
            let menu = Menu { title, help: picking::help(context, run.fighter), ..Menu::default() };
            (Vec::new(), run.fighter.stage, menu, picking::hints(context, run.fighter, "pace"))
        } else {
            let (rows, selected) = (self.rows().map(button).into(), self.cursor.0);
            let menu = Menu { title, rows, selected, help: self.help(), ..Menu::default() };
            (
                self.speech(),
                options.stage(),
                menu,
                context.menu_hints(&[(CONFIRM, "go"), (UP_DOWN, "choose")]),
            )
        };
        let winner =
            (run.is_beaten || run.is_over()).then(|| Side::BOTH[usize::from(run.is_beaten)]);
        PageView::still(
            Screen::Versus(Versus { corners, stage, picking, speech, winner, menu }),
            hints,
        )
    }
}
