//! Draws contact sheets of the story: every line on every branch, and every street, phase and victory,
//! with the window's picture above the terminal's.
//!
//! `cargo run --example story_sheet -- FOLDER [STEP...]`. With steps named, each picture is whole.

#[cfg(not(feature = "window"))]
fn main() {}

#[cfg(feature = "window")]
fn main() -> anyhow::Result<()> {
    sheets::draw()
}

#[cfg(feature = "window")]
mod sheets {
    use std::collections::{BTreeMap, BTreeSet};

    use anyhow::{Context, Result};
    use downbeat_content::art::FONTS;
    use downbeat_gfx::{Offscreen, RenderOptions};
    use downbeat_tui::Painter;
    use downbeat_tui::art::{Detail, SceneryMotion};
    use downbeat_view::{Colours, Quality, Screen, View};
    use image::imageops::replace;
    use image::{Rgb, RgbImage};
    use ratatui::{buffer::Buffer, layout::Rect, style::Color};

    /// This bot keeps the pigeon.
    const SEED: u64 = 0;
    const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

    pub fn draw() -> Result<()> {
        let mut arguments = std::env::args().skip(1);
        let folder = arguments.next().context("usage: story_sheet FOLDER [STEP...]")?;
        let wanted: Vec<_> = arguments.collect();
        let (size, across) = if wanted.is_empty() { ([480, 270], 4) } else { ([1280, 720], 1) };
        let options = RenderOptions { size, crowd: None, quality: Quality::Low, camera: None };
        let mut window = Offscreen::new(&options)?;
        let mut sheets = BTreeMap::<_, Vec<_>>::new();
        for (step, view) in sights(&wanted) {
            if wanted.is_empty() || wanted.contains(&step) {
                let picture = RgbImage::from_raw(size[0], size[1], window.pixels(&view)?);
                let pair = [picture.context("a whole frame")?, terminal(&view, size[0] / 80)];
                sheets.entry(step).or_default().push(pair);
            }
        }
        for (step, pairs) in sheets {
            let [width, height] = [size[0] + 4, size[1] + pairs[0][1].height() + 8];
            let mut sheet =
                RgbImage::new(width * across, height * (pairs.len() as u32).div_ceil(across));
            for (index, [window, terminal]) in (0..).zip(&pairs) {
                let [x, y] = [index % across * width, index / across * height].map(i64::from);
                replace(&mut sheet, window, x, y);
                replace(&mut sheet, terminal, x, y + i64::from(size[1]));
            }
            sheet.save(format!("{folder}/{step}.png"))?;
        }
        Ok(())
    }

    /// Each with its step. Scenes are read through, and the rest takes a bot to play.
    fn sights(wanted: &[String]) -> Vec<(String, View)> {
        let mut sights = downbeat_samples::story_branches();
        let scenes: BTreeSet<_> = sights.iter().map(|(knot, _)| knot.clone()).collect();
        if !wanted.is_empty() && wanted.iter().all(|step| scenes.contains(step)) {
            return sights;
        }
        let mut seen = BTreeSet::new();
        for (name, view) in downbeat_samples::story(SEED) {
            let step = name.split(' ').next().unwrap_or_default().to_owned();
            let (detail, is_played) = match &view.screen {
                // A read-through neither knocks nor rolls the credits.
                Screen::Dialogue(talk) => {
                    (talk.line.text.clone(), talk.knock.is_some() || talk.credits.is_some())
                }
                Screen::Street(street) => (street.selected.to_string(), true),
                _ => (String::new(), true),
            };
            if (is_played || !scenes.contains(&step)) && seen.insert((name, detail)) {
                sights.push((step, view));
            }
        }
        sights
    }

    /// At 80×24, with its words in the game's own capitals.
    fn terminal(view: &View, cell: u32) -> RgbImage {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let detail = Detail { motion: SceneryMotion::Full, colours: Colours::Full };
        Painter::default().draw(view, &mut buffer, detail);
        RgbImage::from_fn(80 * cell, 48 * cell, |x, y| {
            let shown = &buffer[((x / cell) as u16, (y / cell / 2) as u16)];
            let (letter, across, down) = (
                shown.symbol().chars().next().unwrap_or(' '),
                x % cell * 6 / cell,
                y % (2 * cell) * 6 / cell,
            );
            let is_inked =
                match (QUADRANTS.chars().position(|it| it == letter), FONTS.large.glyph(letter)) {
                    (Some(mask), _) => mask >> (across / 3 + down / 6 * 2) & 1 == 1,
                    (_, Some(glyph)) => glyph
                        .dots
                        .iter()
                        .any(|dot| (dot.0, dot.1 + 3) == (across as i32, down as i32)),
                    _ => (5..7).contains(&down),
                };
            match if is_inked { shown.fg } else { shown.bg } {
                Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
                _ => Rgb([0; 3]),
            }
        })
    }
}
