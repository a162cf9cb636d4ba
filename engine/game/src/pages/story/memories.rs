//! The memories that grace notes bring back.

use downbeat_sim::MEMORY_PRICES;

use super::dialogue::Talk;
use super::save;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::{Next, Page, PageView, Press, Reply};
use crate::story::{Scene, Variables, memory_scenery};
use downbeat_view::{Menu, Pointing, Screen, Value};

pub(super) struct Memories {
    cursor: Cursor,
    titles: Vec<String>,
    behind: Screen,
}

fn memory(index: usize) -> anyhow::Result<Scene> {
    Scene::open(&format!("memory_{}", index + 1), &Variables::new())
}

impl Memories {
    pub fn new(behind: Screen) -> Self {
        let title = |index| Some(memory(index).ok()?.next_line().ok()??.line.text);
        let titles = (0..MEMORY_PRICES.len()).map(|index| title(index).unwrap_or_default());
        Self { cursor: Cursor(0), titles: titles.collect(), behind }
    }
}

impl Page for Memories {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, self.titles.len()), self.cursor.0) {
            (Some(Ask::Back), _) => Next::Close,
            (Some(Ask::Confirm), index) if index < save(context).party().memories() => {
                let caption = format!("A memory · {}", self.titles[index]);
                let mut talk = Talk::new(memory_scenery(index), context.now);
                let begun = memory(index).and_then(|mut scene| {
                    // Its first line is the title.
                    scene.next_line()?;
                    talk.begin(scene, context.now)
                });
                Next::open(context, begun.map(|()| Remembering { talk, caption }))
            }
            _ => Next::Stay,
        }
    }

    fn picture(&self, context: &Context) -> PageView {
        let found = save(context).party().found;
        let rows =
            self.titles.iter().zip(MEMORY_PRICES).map(|(title, price)| match price - found {
                ..=0 => row(title, Value::None),
                lacking => row("???", Value::Text(format!("find {lacking} more"))),
            });
        let text = "Every grace note that you have found counts, spent or not.".into();
        let (rows, selected) = (rows.collect(), self.cursor.0);
        let menu = Menu { title: "Memories".into(), text, rows, selected, help: String::new() };
        let hints =
            context.menu_hints(&[(CONFIRM, "remember"), (UP_DOWN, "choose"), (BACK, "back")]);
        PageView { menu: Some(menu), ..PageView::still(self.behind.clone(), hints) }
    }
}

struct Remembering {
    talk: Talk,
    caption: String,
}

impl Page for Remembering {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        self.talk.key(context, press)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.talk.update(context);
        if self.talk.take_finished().is_some() { Next::Close } else { Next::Stay }
    }

    fn point(&mut self, context: &mut Context, _: Pointing) -> Next {
        self.talk.click(context)
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        context.audio.hush(false);
        None
    }

    fn next_wake(&self, _: &Context) -> Option<std::time::Instant> {
        self.talk.next_wake()
    }

    fn picture(&self, context: &Context) -> PageView {
        self.talk.picture(context, self.caption.clone())
    }
}
