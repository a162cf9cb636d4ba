//! The terminal's pictures. Each is a pure function of the view, in true colour.

mod canvas;
mod font;

use downbeat_game::sim::{Fighter, Side};
use downbeat_game::view::{
    Acting, Colours, DuelScene, HeroAct, LaneScene, Musician, View, palette,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use canvas::{Canvas, mix};
pub use font::Font;

/// How much a picture may ask of the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    pub motion: Motion,
    /// What the finished buffer will be reduced to. `Auto` counts as `Full`.
    pub colours: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Full,
    /// Scenery stands still, so that few cells change between frames.
    Calm,
}

/// The side-on playfield, with its key labels.
pub fn scene(scene: &LaneScene, _: &View, area: Rect, buffer: &mut Buffer, _: Detail) {
    let mut canvas = Canvas::new(area, palette::NIGHT);
    let lanes = scene.keys.len().max(1) as i32;
    let pitch = canvas.height() / lanes;
    canvas.fill(12, 0, 1, canvas.height(), palette::DUSK);
    for note in &scene.notes {
        let x = 12 + (note.ahead * (canvas.width() - 12) as f32) as i32;
        let colour = palette::lane(note.lane, lanes as u8);
        canvas.fill(x - 1, i32::from(note.lane) * pitch, 3, pitch, colour);
    }
    canvas.render(buffer);
}

/// The whole duel, with its HUD.
pub fn duel(scene: &DuelScene, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    backdrop("stadium", view, area, buffer, detail);
    word(scene.call.as_ref().map_or("", |call| &call.text), area, buffer);
}

/// The logo and the cast. Returns the place left for a menu of up to 8 rows.
pub fn title(view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) -> Rect {
    backdrop("rooftops", view, area, buffer, detail);
    word("DOWNBEAT", area, buffer);
    let x = area.x + area.width.saturating_sub(24) / 2;
    Rect::new(x, area.y + area.height / 2, 24, 8).intersection(area)
}

/// A dim place to put a menu on.
pub fn backdrop(_scenery: &str, _: &View, area: Rect, buffer: &mut Buffer, _: Detail) {
    Canvas::new(area, palette::NIGHT).render(buffer);
}

/// One musician fitted to `area`, over what is there. `age` is in seconds.
pub fn musician(who: Musician, _: HeroAct, _age: f32, area: Rect, buffer: &mut Buffer, _: Detail) {
    word(&format!("{who:?}"), area, buffer);
}

/// One fighter fitted to `area`, over what is there, facing the other side.
pub fn fighter(who: Fighter, _: Acting, _: Side, area: Rect, buffer: &mut Buffer, _: Detail) {
    word(who.name(), area, buffer);
}

fn word(text: &str, area: Rect, buffer: &mut Buffer) {
    let mut canvas = Canvas::over(area, buffer);
    if let Some(font) = Font::fitting(text, canvas.width(), canvas.height()) {
        let x = (canvas.width() - font.width(text)) / 2;
        font.draw(&mut canvas, x, 4, text, palette::GOLD);
    }
    canvas.render(buffer);
}
