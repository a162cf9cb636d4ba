//! The first page of the duel, which sends a newcomer to the lesson.

use downbeat_view::{Menu, Row, Screen};

use super::ladder::LadderPage;
use super::run::Climb;
use super::training::TrainingPage;
use super::versus::{SongPicker, VersusPage};
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button};
use crate::pages::remembered::remember;
use crate::pages::{LastChoices, Next, Page, PageView, PlayPage, Press, Reply};
use crate::request::{Course, Request};

/// The name of the choice that says so.
const TAUGHT: &str = "duel lesson done";
const WELCOME: &str = "Rock, paper, scissors, on the beat. Each win pulls the limelight your way, and changes what is worth playing next.";
const WELL_DONE: &str = "That is the whole game. Now beat the easy bot in Versus. It is fond of Jabs, so Guard, and take your openings.";

#[derive(Clone, Copy)]
enum Way {
    Lesson,
    Versus,
    Climb(Climb),
    Training,
}

const ROWS: [(Way, &str, &str); 5] = [
    (Way::Lesson, "Lesson", "Learn it all in about a minute and a half. It waits for you."),
    (Way::Versus, "Versus", "One match against a bot or a friend, to any song."),
    (Way::Climb(Climb::Arcade), "Arcade", "Six fights, against rivals with habits to learn."),
    (
        Way::Climb(Climb::Survival),
        "Survival",
        "One round each, against ever better rivals, until you lose.",
    ),
    (Way::Training, "Training", "Drill one situation, and see how each press was timed."),
];

pub(crate) struct DuelMenuPage {
    choices: LastChoices,
    picker: SongPicker,
    is_taught: bool,
    has_just_learnt: bool,
    cursor: Cursor,
}

impl DuelMenuPage {
    pub fn new(context: &Context, choices: LastChoices, picker: SongPicker) -> Self {
        let is_taught = context.library.database.choice(TAUGHT) == Some(true);
        Self {
            choices,
            picker,
            is_taught,
            has_just_learnt: false,
            cursor: Cursor(is_taught.into()),
        }
    }
}

impl Page for DuelMenuPage {
    fn shown(&mut self, context: &mut Context) {
        if self.has_just_learnt {
            remember(context, TAUGHT, &true);
        }
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, ROWS.len()) {
            Some(Ask::Confirm) => {}
            Some(Ask::Back) => return Next::Close,
            _ => return Next::Stay,
        }
        let fighter = self.choices.own_fighter();
        Next::Open(match ROWS[self.cursor.0].0 {
            Way::Lesson => {
                let lesson = PlayPage::new(context, Request::for_course(Course::Lesson, fighter));
                return Next::open(context, lesson);
            }
            Way::Versus => Box::new(VersusPage::new(self.choices.clone(), None, self.picker)),
            Way::Climb(climb) => Box::new(LadderPage::new(context, climb, fighter)),
            Way::Training => Box::new(TrainingPage::new(fighter)),
        })
    }

    fn answered(&mut self, reply: Reply) {
        match reply {
            Reply::Chose(choices) => self.choices = *choices,
            Reply::Taught => {
                (self.is_taught, self.has_just_learnt, self.cursor) = (true, true, Cursor(1))
            }
            _ => {}
        }
    }

    fn closed(&mut self, _: &mut Context) -> Option<Reply> {
        Some(Reply::Chose(self.choices.clone().into()))
    }

    fn picture(&self, context: &Context) -> PageView {
        let rows = ROWS.map(|(way, label, _)| Row {
            alert: (matches!(way, Way::Lesson) && !self.is_taught).then(|| "start here".into()),
            ..button(label)
        });
        let (selected, help) = (self.cursor.0, ROWS[self.cursor.0].2.into());
        let text = if self.has_just_learnt { WELL_DONE } else { WELCOME }.into();
        let menu = Menu { title: "Duel".into(), text, rows: rows.into(), selected, help };
        let hints = [(UP_DOWN, "choose"), (CONFIRM, "go"), (BACK, "back")];
        PageView::still(Screen::Menu(menu), context.menu_hints(&hints))
    }
}
