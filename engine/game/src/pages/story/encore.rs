//! What the ending opens: a rush of the five bosses, and a harder second run.

use downbeat_text::clock;
use downbeat_view::{Menu, Screen, Value};

use super::save;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, button, row};
use crate::pages::{Next, Page, PageView, PlayPage, Press, Reply};
use crate::request::Request;
use crate::story::Rush;

pub(super) struct EncorePage {
    cursor: Cursor,
    behind: Screen,
    /// The rush's last fight was won, so the next is due.
    goes_on: bool,
    is_asking: bool,
}

impl EncorePage {
    pub fn new(behind: Screen) -> Self {
        Self { cursor: Cursor(0), behind, goes_on: false, is_asking: false }
    }
}

impl Page for EncorePage {
    fn answered(&mut self, reply: Reply) {
        self.goes_on = matches!(reply, Reply::Section { is_won: true });
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let ask = self.cursor.key(context, press, 2);
        let is_sure = std::mem::replace(&mut self.is_asking, false);
        match (ask, self.cursor.0) {
            (Some(Ask::Back), _) => return Next::Close,
            (Some(Ask::Confirm), 0) => {
                context.change_campaign(|campaign| campaign.save.rush = Some(Rush::default()));
                self.goes_on = true;
            }
            (Some(Ask::Confirm), _) if save(context).chapter().is_some() => {
                context.tell("Finish this run first.");
            }
            (Some(Ask::Confirm), _) if is_sure && !press.is_rapid => {
                context.change_campaign(|campaign| campaign.save.begin_again());
                return Next::Close;
            }
            (Some(Ask::Confirm), _) => self.is_asking = true,
            (None, _) if press.menu.is_none() => self.is_asking = is_sure,
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let Some(rush) = save(context).rush else { return Next::Stay };
        let Some(boss) = rush.boss().filter(|_| std::mem::take(&mut self.goes_on)) else {
            context.change_campaign(|campaign| campaign.save.rush = None);
            return Next::Stay;
        };
        let request = Request::for_section(boss, save(context));
        let playing = request.and_then(|request| PlayPage::new(context, request));
        Next::open(context, playing)
    }

    fn picture(&self, context: &Context) -> PageView {
        let best =
            save(context).best_rush().map(|seconds| format!("Best {}", clock(seconds.into())));
        let again = if self.is_asking { "Start the story again?" } else { "Second run" };
        let help = [
            "All five bosses against the clock, on one health bar. Each difficulty has its own best.",
            "From the first scene, with your levels, charms and ranks. Foes keep up with you, hit harder, and skip their gentlest trick.",
        ];
        let menu = Menu {
            title: "Encore".into(),
            rows: vec![row("Boss rush", best.map_or(Value::None, Value::Text)), button(again)],
            selected: self.cursor.0,
            help: help[self.cursor.0].into(),
            ..Menu::default()
        };
        let hints = context.menu_hints(&[(CONFIRM, "go"), (UP_DOWN, "choose"), (BACK, "back")]);
        PageView { menu: Some(menu), ..PageView::still(self.behind.clone(), hints) }
    }
}
