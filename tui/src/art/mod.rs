//! The terminal's pictures. Each is a pure function of the view, in true colour.

mod canvas;
mod cast;
mod coat;
mod duel;
mod figure;
mod font;
mod picture;
mod raster;
mod scene;
mod scenery;
mod sprite;
mod story;
mod title;

use downbeat_content::art::{Inks, Posture, home_ground, place};
use downbeat_content::story::art::Size;
use downbeat_view::palette::{NIGHT, Rgb};
use downbeat_view::{Acting, Colours, DuelScene, HeroAct, LaneScene, Musician, View};
use downbeat_view::{BattleView, Portrait, Theatre, WorldMap, facing, musician_posture};
use downbeat_view::{Costume, Fighter, Side, Stage};
use glam::vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use canvas::{DotCanvas, LEFT, LOWER, distance, luma, mix};
use figure::PlacedPuppet;
pub use font::Font;
use picture::Picture;
pub use scene::Sky;
use scenery::SceneryView;
use story::battle::BattleRing;
use story::city::City;

/// How much a picture may ask of the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    pub motion: SceneryMotion,
    /// What the finished buffer will be reduced to. `Auto` counts as `Full`.
    pub colours: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneryMotion {
    Full,
    /// Scenery stands still, so that few cells change between frames.
    Calm,
}

impl Detail {
    /// Whether tints, glows and dim scenery would be lost, or turn into blots.
    pub fn is_poor(self) -> bool {
        matches!(self.colours, Colours::Basic | Colours::None)
    }
}

/// The side-on playfield, with its key labels.
pub fn scene(
    scene: &LaneScene,
    view: &View,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) -> Sky {
    let mut picture = Picture::new(area, detail);
    let sky = scene::draw(&mut picture, scene, view, area);
    picture.finish(buffer);
    sky
}

/// A battle's enemy alone, over what is there.
pub fn enemy(battle: &BattleView, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    let mut picture = Picture::over(area, buffer, detail);
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    BattleRing::alone(width, height).draw(&mut picture, battle, view);
    picture.finish(buffer);
}

/// A scene's stage, with the speaker's portrait.
/// Returns the column of each hundredth of the stage, as the first and the step.
pub fn theatre(
    scene: &Theatre,
    speaker: Option<Portrait>,
    view: &View,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) -> [f32; 2] {
    let mut picture = Picture::new(area, detail);
    let columns = story::stage::draw(&mut picture, scene, speaker, view);
    picture.finish(buffer);
    columns
}

/// Whether `theatre` draws the speaker's portrait in this area.
pub fn theatre_has_portrait(scene: &Theatre, area: Rect) -> bool {
    scene.still.is_empty()
        && story::stage::has_room_for_portrait(area.width.into(), i32::from(area.height) * 2)
}

/// A speaker's face from brow to chin, on a plate of their colour, for where that has no room.
pub fn close_up(who: Portrait, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    /// Rows of the portrait below its chin.
    const SHOULDERS: i32 = 4;
    let mut picture = Picture::new(area, detail);
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    if !picture.is_poor() {
        picture.canvas.fill(0, 0, width, height, mix(who.speaker.colour(), NIGHT, 0.7));
    }
    story::stage::face(&mut picture, who, Size::Small, (width / 2, height + SHOULDERS), view);
    picture.finish(buffer);
}

/// The map without its words. Returns the cell under the middle of each landmark.
pub fn city(
    map: &WorldMap,
    view: &View,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) -> Vec<Position> {
    let mut picture = Picture::new(area, detail);
    let city = City::new(picture.canvas.width(), picture.canvas.height());
    city.draw(&mut picture, map, view);
    picture.finish(buffer);
    let cell = |(x, y): (i32, i32)| Position::new(area.x + x as u16, area.y + y.max(0) as u16 / 2);
    (0..map.places.len()).map(|index| cell(city.stop(index))).collect()
}

/// The whole duel, with its HUD.
pub fn duel(scene: &DuelScene, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    let mut picture = Picture::new(area, detail);
    duel::draw(&mut picture, scene, view);
    picture.finish(buffer);
}

/// The logo and the cast. Returns the place left for a menu of up to 9 rows.
pub fn title(view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) -> Rect {
    let mut picture = Picture::new(area, detail);
    let menu = title::draw(&mut picture, view, area);
    picture.finish(buffer);
    menu
}

/// A dim place to put a menu on.
pub fn backdrop(scenery: &str, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    let mut picture = Picture::new(area, detail);
    let mut vista = SceneryView::still(place(scenery), picture.canvas.height() - 3);
    if !picture.is_calm() {
        vista.throb = view.pulse.throb;
    }
    picture.backdrop(&vista, 0.7);
    picture.finish(buffer);
}

/// A dim stage to choose a duel on.
pub fn stage(stage: Stage, view: &View, area: Rect, buffer: &mut Buffer, detail: Detail) {
    let mut picture = Picture::new(area, detail);
    let mut vista = SceneryView::still(home_ground(stage), picture.canvas.height() * 7 / 8);
    if !picture.is_calm() {
        vista.throb = view.pulse.throb;
    }
    picture.backdrop(&vista, 0.5);
    picture.finish(buffer);
}

/// One musician fitted to `area`, over what is there. `age` is in seconds.
pub fn musician(
    who: Musician,
    act: HeroAct,
    age: f32,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) {
    portrait(musician_posture(who, &[], act, age, age * 1.5), 1.0, None, area, buffer, detail);
}

/// One of two fighters fitted to `area`, over what is there, facing the other side.
pub fn fighter(
    both: [Fighter; 2],
    acting: Acting,
    side: Side,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) {
    costumed(both.map(|fighter| (fighter, Costume::Classic)), acting, side, area, buffer, detail);
}

/// The same, for fighters in costume.
pub fn costumed(
    both: [(Fighter, Costume); 2],
    acting: Acting,
    side: Side,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) {
    let posture = cast::fighter(both[side].0, acting);
    portrait(posture, facing(side), cast::outfit(both, side), area, buffer, detail);
}

/// The colour that the fighter on `side` wears.
pub fn colour_of(both: [Fighter; 2], side: Side) -> Rgb {
    let is_twin = side == Side::Two && both[0] == both[1];
    let second = both[side].puppet().twin.get("own").filter(|_| is_twin);
    second.unwrap_or(both[side].colour)
}

fn portrait(
    posture: Posture,
    facing: f32,
    outfit: Option<&'static Inks>,
    area: Rect,
    buffer: &mut Buffer,
    detail: Detail,
) {
    let mut picture = Picture::over(area, buffer, detail);
    let (width, height) = (picture.canvas.width() as f32, picture.canvas.height() as f32 - 1.0);
    // A jump, a raised arm or a weapon needs room beyond the puppet's own height.
    let stature = (height / 1.3).min(width / 1.1).max(1.0);
    let feet = vec2((width / 2.0 - facing * stature * 0.05).round(), height);
    PlacedPuppet { facing, outfit, ..PlacedPuppet::new(posture, feet, stature) }
        .draw(&mut picture.canvas);
    picture.finish(buffer);
}

#[cfg(test)]
mod tests;
