//! The playfield's set-up screen: its settings, beside a chart that plays itself under them.

mod items;
mod preview;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use downbeat_library::{SongPictures, skins_in};
use downbeat_text::shown_briefly;
use downbeat_view::{Menu, Row, WindowView};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, choice, cycle, row};
use super::setting::Setting;
use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use items::{ITEMS, Needs};
use preview::Preview;

const PREVIEW_LANES_MAX: u8 = 10;

#[derive(Clone, Copy)]
enum Line {
    Setting(&'static Setting),
    Skin,
    Lanes,
    Reset,
}

pub(crate) struct PlayfieldPage {
    cursor: Cursor,
    lanes: u8,
    preview: Arc<Preview>,
    /// The song whose background is shown.
    pictures: Option<SongPictures>,
    /// What can be chosen, starting with the blank that is none.
    skins: Vec<String>,
    opened: Instant,
    /// Resetting has been asked for once, and waits to be asked again.
    is_sure: bool,
}

impl PlayfieldPage {
    pub const LABEL: &str = "Playfield";
    pub const HELP: &str = "Notes, colours, lanes, covers and skins, with a preview.";

    pub fn new(context: &Context, lanes: u8, pictures: Option<SongPictures>) -> Self {
        let mut skins = [vec![String::new()], skins_in(&context.folders.skins())].concat();
        let own = &context.settings.playfield.skin;
        if !skins.contains(own) {
            skins.push(own.clone());
        }
        let (cursor, preview) = (Cursor::default(), Preview::new(context, lanes).into());
        Self { cursor, lanes, preview, pictures, skins, opened: context.now, is_sure: false }
    }

    /// With a skin that was dropped on the game. It is used where it lies.
    pub fn wearing(context: &mut Context, skin: &Path) -> anyhow::Result<Self> {
        anyhow::ensure!(context.has_window(), "Skins are for the window: run downbeat --window.");
        let path = std::path::absolute(skin)?.into_os_string().into_string();
        let path = path.map_err(|_| anyhow::anyhow!("Give the skin a name in plain letters."))?;
        context.change_settings(|settings| {
            settings.playfield.skin = path;
            if settings.playfield.view == WindowView::Road {
                settings.playfield.view = WindowView::Auto;
            }
        });
        Ok(Self::new(context, 4, None))
    }

    /// Those that change what is on screen.
    fn lines(context: &Context) -> Vec<Line> {
        let is_road = context.has_window() && context.settings.playfield.view == WindowView::Road;
        let applies = |(setting, needs): &&(Setting, Needs)| {
            setting.is_for(context) && !(is_road && *needs == Needs::Flat)
        };
        let mut lines: Vec<_> =
            ITEMS.iter().filter(applies).map(|(it, _)| Line::Setting(it)).collect();
        if context.has_window() && !is_road {
            lines.insert(items::BEFORE_SKIN, Line::Skin);
        }
        lines.extend([Line::Lanes, Line::Reset]);
        lines
    }

    fn row(&self, context: &Context, line: Line) -> (Row, String) {
        match line {
            Line::Setting(setting) => (setting.row(context), setting.help.into()),
            Line::Skin => {
                let name = Path::new(&context.settings.playfield.skin).file_name();
                let name = name.map_or("None".into(), |name| name.to_string_lossy());
                let folder = shown_briefly(&context.folders.skins());
                let help = format!("Drop an osu!mania .osk here, or put it in {folder}");
                (
                    row("Skin", choice(downbeat_charts::plain_text(name.trim_end_matches(".osk")))),
                    help,
                )
            }
            Line::Lanes => {
                let help = "Of this preview alone. A chart has its own number.";
                (row("Preview lanes", choice(self.lanes)), help.into())
            }
            Line::Reset => {
                let label = if self.is_sure { "Again to reset" } else { "Reset" };
                (
                    button(label),
                    "Puts all but the speed and direction back as it was at first.".into(),
                )
            }
        }
    }

    fn change(&mut self, context: &mut Context, line: Line, step: i64) {
        match line {
            Line::Setting(setting) => {
                let notes = context.settings.playfield.notes;
                setting.change(context, step);
                if context.settings.playfield.notes != notes
                    && context.dressing.art().skin.is_some()
                {
                    context.tell("The skin's notes are drawn in place of these.");
                }
            }
            Line::Skin => {
                context.change_settings(|it| cycle(&mut it.playfield.skin, step, &self.skins));
            }
            Line::Lanes => {
                cycle(&mut self.lanes, step, &Vec::from_iter(1..=PREVIEW_LANES_MAX));
                self.preview = Preview::new(context, self.lanes).into();
            }
            Line::Reset => {}
        }
    }
}

impl Page for PlayfieldPage {
    fn shown(&mut self, context: &mut Context) {
        context.dress(self.pictures.clone(), self.lanes);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let (lines, before) = (Self::lines(context), self.cursor);
        let ask = self.cursor.key(context, press, lines.len());
        self.is_sure &= self.cursor == before;
        match (ask, lines[self.cursor.0]) {
            (Some(Ask::Back), _) => return Next::Close,
            (Some(Ask::Confirm), Line::Reset) => {
                self.is_sure ^= true;
                if !self.is_sure {
                    context.change_settings(|it| it.playfield = <_>::default());
                    self.cursor.0 = Self::lines(context).len() - 1;
                }
            }
            (Some(Ask::Confirm), line) => self.change(context, line, 1),
            (Some(Ask::Change(step)), line) => self.change(context, line, step),
            _ => return Next::Stay,
        }
        self.shown(context);
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let lines = Self::lines(context);
        let (rows, mut helps): (_, Vec<_>) = lines.iter().map(|it| self.row(context, *it)).unzip();
        let (selected, help) = (self.cursor.0, helps.swap_remove(self.cursor.0));
        let menu = Menu { title: Self::LABEL.into(), rows, selected, help, ..Menu::default() };
        let is_button = matches!(lines[selected], Line::Reset);
        let act = if is_button { (CONFIRM, "reset") } else { (LEFT_RIGHT, "change") };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), act, (BACK, "back")]);
        let (preview, opened) = (self.preview.clone(), self.opened);
        let speed = context.settings.picture.scroll_speed.get();
        let screen = Box::new(move |_: &_, at| preview.screen(at - opened, speed));
        let page = PageView::of(PageContent::Moving(screen), hints);
        PageView { menu: Some(menu), is_menu_beside: true, ..page }
    }
}
