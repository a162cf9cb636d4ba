//! Choosing a drill.

use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::Topic;
use downbeat_view::{Menu, Screen};

use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, cycle};
use crate::pages::{Next, Page, PageView, PlayPage, Press};
use crate::present::{topic_name, topic_text};
use crate::request::{Course, Request};

pub(super) struct TrainingPage {
    fighter: Fighter,
    cursor: Cursor,
}

impl TrainingPage {
    pub fn new(fighter: Fighter) -> Self {
        Self { fighter, cursor: Cursor(0) }
    }
}

impl Page for TrainingPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.cursor.key(context, press, Topic::ALL.len()) {
            Some(Ask::Confirm) => {
                let course = Course::Drill(Topic::ALL[self.cursor.0]);
                let drill = PlayPage::new(context, Request::for_course(course, self.fighter));
                return Next::open(context, drill);
            }
            Some(Ask::Change(step)) => cycle(&mut self.fighter, step, Fighter::roster()),
            Some(Ask::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let menu = Menu {
            title: "Training".into(),
            text: format!("As {}. A drill goes round until you leave it.", self.fighter.name()),
            rows: Topic::ALL.map(|topic| button(topic_name(topic))).into(),
            selected: self.cursor.0,
            help: topic_text(Topic::ALL[self.cursor.0]).into(),
        };
        let hints =
            [(UP_DOWN, "choose"), (CONFIRM, "drill"), (LEFT_RIGHT, "fighter"), (BACK, "back")];
        PageView::still(Screen::Menu(menu), context.menu_hints(&hints))
    }
}
