//! The title: the logo over the rooftops, with the whole cast playing.

use downbeat_content::art::{FONTS, place};
use downbeat_view::Fighter;
use downbeat_view::palette::{CYAN, GOLD, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use downbeat_view::{Acting, Clip, Musician, View};
use glam::vec2;
use ratatui::layout::Rect;

use super::canvas::{DotCanvas, mix};
use super::cast;
use super::figure::PlacedPuppet;
use super::picture::Picture;
use super::scenery::SceneryView;

const MENU_COLUMNS: i32 = 28;
const MENU_ROWS: i32 = 10;
/// The middle and the foot of each half of the name.
const LOGO_INKS: [[Rgb; 2]; 2] = [[GOLD, [0xe8, 0x70, 0x30]], [CYAN, [0x38, 0x88, 0xf0]]];

pub fn draw(picture: &mut Picture, view: &View, area: Rect) -> Rect {
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    let is_still = view.look.reduced_motion;
    let beats = if is_still { 0.5 } else { view.pulse.beats.rem_euclid(8.0) as f32 };
    // The last row is left clear for a line about the menu.
    let floor = height - 3 - height / 60;
    let mut vista = SceneryView::still(place("rooftops"), floor - height / 14);
    vista.scale = (vista.scale * 0.68).max(0.5);
    if !is_still && !picture.is_calm() {
        (vista.seconds, vista.throb) = (Some(f64::from(view.age) * 0.4), view.pulse.throb);
    }
    picture.backdrop(&vista, 0.0);

    // In halves of the logo's own size.
    let zoom = (width / 38).min(height / 22).max(1);
    let top = height / 20;
    logo(&mut picture.canvas, top, zoom, (!is_still).then_some(beats));

    let menu_row = (top + zoom * 5 + 2 + height / 24) / 2;
    let band = (floor - (menu_row + MENU_ROWS) * 2).min(width / 6) as f32;
    let stature = (height as f32 * 0.58).min(width as f32 * 0.345);
    let (middle, floor, beats) = (width as f32 / 2.0, floor as f32, picture.paced(beats, 2.0));
    let mut figures = Vec::new();
    for (fighter, facing) in Fighter::default_pair().into_iter().zip([1.0, -1.0]) {
        let posture = cast::fighter(fighter, Acting { clip: Clip::Idle, beats });
        let feet = vec2((middle - facing * (middle * 0.7).min(stature * 1.1)).round(), floor);
        figures.push(PlacedPuppet { facing, ..PlacedPuppet::new(posture, feet, stature) });
    }
    let musicians =
        [(Musician::Guitarist, -1.0), (Musician::Pianist, 1.0), (Musician::Drummer, 0.0)];
    for (musician, seat) in musicians.into_iter().filter(|_| band >= 10.0) {
        let feet = vec2((middle + (seat * 0.76 - 0.15) * band).round(), floor);
        let figure = PlacedPuppet::new(cast::standing(musician, "groove", beats), feet, band);
        figures.push(PlacedPuppet { facing: if seat > 0.0 { -1.0 } else { 1.0 }, ..figure });
    }
    for figure in figures {
        figure.shadow(&mut picture.canvas);
        figure.draw(&mut picture.canvas);
    }

    let left = (width - MENU_COLUMNS).max(0) / 2;
    picture.canvas.tint(left, menu_row * 2, MENU_COLUMNS, MENU_ROWS * 2, NIGHT, 0.8);
    let menu = Rect::new(left as u16, menu_row as u16, MENU_COLUMNS as u16, MENU_ROWS as u16);
    Rect { x: area.x.saturating_add(menu.x), y: area.y.saturating_add(menu.y), ..menu }
        .intersection(area)
}

/// Slanted, with a drop shadow. One letter after another ducks on the beat.
fn logo(canvas: &mut DotCanvas, top: i32, zoom: i32, beats: Option<f32>) {
    let letters = &FONTS.logo.0;
    let dots: i32 = letters.iter().map(|letter| (letter.width + 1) * zoom).sum();
    let mut left = canvas.width() - dots / 2 - zoom;
    let mut face = Vec::new();
    for (index, letter) in letters.iter().enumerate() {
        let ducks = beats.is_some_and(|beats| beats as usize == index && beats.fract() < 0.5);
        let (tall, top) = (letter.height * zoom / 2, top + i32::from(ducks));
        let [middle, foot] = LOGO_INKS[index * 2 / letters.len()];
        for &(x, y, _) in &letter.dots {
            for row in y * zoom / 2..(y + 1) * zoom / 2 {
                let depth = row as f32 / tall as f32 * 2.0;
                let ink = mix(mix(LIMELIGHT, middle, depth * 1.2), foot, depth - 1.0);
                face.push((top + row, left + x * zoom + (tall - row) / 2, ink));
            }
        }
        left += (letter.width + 1) * zoom;
    }
    for &(y, x, _) in &face {
        (y - 1..y + 3).for_each(|y| canvas.run((y, x - 2, x + zoom + 3), NIGHT, 1.0));
    }
    face.iter().for_each(|&(y, x, _)| canvas.run((y + 1, x, x + zoom), MAGENTA, 0.8));
    face.iter().for_each(|&(y, x, ink)| canvas.run((y, x, x + zoom), ink, 1.0));
}
