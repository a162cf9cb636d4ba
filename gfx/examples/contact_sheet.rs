//! Draws every clip of a fighter on the real stage: a row to a clip, from first frame to last.
//! A model in the player's fighters folder is drawn in the place of ours.
//!
//! `cargo run -p downbeat-gfx --example contact_sheet -- maestra sheet.png`

use anyhow::{Context, bail};
use downbeat_library::Folders;
use downbeat_samples as samples;
use downbeat_view::Fighter;
use downbeat_view::{Acting, CLIPS, Clip, Quality, Screen, View};

use downbeat_gfx::{Camera, Offscreen, RenderOptions};

/// How far through a clip each column is.
const MOMENTS: [f32; 6] = [0.0, 0.15, 0.35, 0.55, 0.75, 1.0];
/// Tall, so that the meters stay clear of the fighters.
const FRAME: [usize; 2] = [576, 560];
/// The part of the frame that holds the left fighter.
const CORNER: [usize; 2] = [14, 134];
const CELL: [usize; 2] = [340, 284];

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [id, png] = &arguments[..] else { bail!("usage: contact_sheet FIGHTER FILE.png") };
    let known = || format!("the fighters are {:?}", Fighter::roster());
    let fighter = Fighter::with_id(id).with_context(known)?;
    let mut offscreen = Offscreen::new(&RenderOptions {
        size: FRAME.map(|side| side as u32),
        crowd: Some(0),
        quality: Quality::Medium,
        camera: Some(Camera::Fight),
    })?;
    offscreen.load_models(&Folders::find()?.fighters())?;
    let mut view = samples::named("duel");
    let mut sheet = Vec::<u8>::new();
    for (clip, name) in CLIPS {
        let mut frames = Vec::new();
        for moment in MOMENTS {
            cue(&mut view, fighter, Acting { clip, beats: moment * clip.beats() }, name);
            frames.push(offscreen.pixels(&view)?);
        }
        for row in CORNER[1]..CORNER[1] + CELL[1] {
            for frame in &frames {
                sheet.extend(&frame[(row * FRAME[0] + CORNER[0]) * 3..][..CELL[0] * 3]);
            }
        }
        println!("{name}");
    }
    let file = std::fs::File::create(png).with_context(|| format!("cannot write {png}"))?;
    let (width, height) = (CELL[0] * MOMENTS.len(), CELL[1] * CLIPS.len());
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&sheet)?)
}

/// Has the left fighter act in the limelight, under the clip's name, with nothing else going on.
fn cue(view: &mut View, fighter: Fighter, acting: Acting, name: &str) {
    let Screen::Duel(duel) = &mut view.screen else { return };
    (duel.limelight, duel.impacts, duel.call) = (-0.3, Vec::new(), None);
    let idle = Acting { clip: Clip::Idle, ..acting };
    for side in &mut duel.fighters {
        (side.acting, side.previous, side.shout, side.tell) = (idle, idle, None, None);
    }
    let left = &mut duel.fighters[0];
    left.name = fighter.name().into();
    (left.fighter, left.acting, left.shout) = (fighter, acting, Some((name.to_owned(), 0.3)));
}
