//! What collectibles are for: charms and memories.

use downbeat_sim::{Charm, MEMORY_PRICES};
use downbeat_synth::Sound;

use super::dialogue::Talk;
use super::save;
use crate::context::Context;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, UP_DOWN, row};
use crate::pages::{Next, Page, PageView, Press};
use crate::story::{Chapter, Scene, Variables, chapters};
use downbeat_view::{Menu, Screen, Value};

#[derive(Default)]
pub(super) struct Charms(Cursor);

impl Page for Charms {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match self.0.key(context, press, Charm::ALL.len()) {
            Some(Ask::Back) => return Next::Close,
            Some(Ask::Confirm) => {
                let charm = Charm::ALL[self.0.0];
                let bought =
                    context.change_campaign(|c| c.save.change_party(|party| party.buy(charm)));
                context.audio.sound(if bought == Some(true) {
                    Sound::Collect
                } else {
                    Sound::Miss
                });
            }
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let party = save(context).party();
        let rows = Charm::ALL.map(|charm| {
            let price = format!("{} grace notes", charm.price());
            row(charm.name(), Value::Text(if party.has(charm) { "Yours".into() } else { price }))
        });
        let menu = Menu {
            title: "Charms".into(),
            text: format!(
                "Grace notes to spend: {}. A charm works for good once it is bought.",
                party.unspent()
            ),
            rows: rows.into(),
            selected: self.0.0,
            help: Charm::ALL[self.0.0].effect().into(),
        };
        let hints = context.menu_hints(&[(CONFIRM, "buy"), (UP_DOWN, "choose"), (BACK, "back")]);
        PageView::still(Screen::Menu(menu), hints)
    }
}

pub(super) struct Memories {
    cursor: Cursor,
    titles: Vec<String>,
}

fn memory(index: usize) -> anyhow::Result<Scene> {
    Scene::open(&format!("memory_{}", index + 1), &Variables::new())
}

impl Memories {
    pub fn new() -> Self {
        let title = |index| Some(memory(index).ok()?.next_line().ok()??.line.text);
        let titles = (0..MEMORY_PRICES.len()).map(|index| title(index).unwrap_or_default());
        Self { cursor: Cursor(0), titles: titles.collect() }
    }
}

impl Page for Memories {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match (self.cursor.key(context, press, self.titles.len()), self.cursor.0) {
            (Some(Ask::Back), _) => Next::Close,
            (Some(Ask::Confirm), index) if index < save(context).party().memories() => {
                // The first three are the musicians', each told where they were met.
                let place = &chapters()[if index < 3 { index } else { chapters().len() - 1 }];
                let caption = format!("A memory · {}", self.titles[index]);
                let mut talk = Talk::new(context.now);
                let begun = memory(index).and_then(|mut scene| {
                    // Its first line is the title.
                    scene.next_line()?;
                    talk.begin(scene, context.now)
                });
                Next::open(context, begun.map(|()| Remembering { talk, place, caption }))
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
        PageView::still(Screen::Menu(menu), hints)
    }
}

struct Remembering {
    talk: Talk,
    place: &'static Chapter,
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

    fn next_wake(&self, _: &Context) -> Option<std::time::Instant> {
        self.talk.next_wake()
    }

    fn picture(&self, context: &Context) -> PageView {
        self.talk.picture(context, &self.place.scenery, self.caption.clone())
    }
}
