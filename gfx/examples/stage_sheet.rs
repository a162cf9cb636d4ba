//! Draws a stage from the fight camera, the push-in and the sweep, and in a rest and a chorus: the
//! low preset on the left, and medium on the right.
//!
//! `cargo run -p downbeat-gfx --example stage_sheet -- cellar sheet.png`

use anyhow::{Context, bail};
use downbeat_gfx::{Offscreen, RenderOptions};
use downbeat_samples as samples;
use downbeat_view::{Passage, Quality, Screen, Shot, Side, Stage};

const FRAME: [u32; 2] = [640, 360];
const MOMENTS: [(Shot, Passage); 5] = [
    (Shot::Fight, Passage::Verse),
    (Shot::PushIn { on: Side::Two, amount: 1.0 }, Passage::Verse),
    (Shot::Sweep { progress: 0.2, amount: 1.0 }, Passage::Verse),
    (Shot::Fight, Passage::Rest),
    (Shot::Fight, Passage::Chorus),
];

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [id, png] = &arguments[..] else { bail!("usage: stage_sheet STAGE FILE.png") };
    let known = || format!("the stages are {:?}", Stage::ALL.map(Stage::id));
    let stage = Stage::with_id(id).with_context(known)?;
    let mut columns = Vec::new();
    for quality in [Quality::Low, Quality::Medium] {
        let options = RenderOptions { size: FRAME, crowd: None, quality, camera: None };
        let (mut offscreen, mut column) = (Offscreen::new(&options)?, Vec::new());
        for (shot, passage) in MOMENTS {
            let mut view = samples::named("duel");
            if let Screen::Duel(duel) = &mut view.screen {
                (duel.stage, duel.shot, duel.passage) = (Some(stage), shot, passage);
                duel.impacts.clear();
            }
            column.extend(offscreen.pixels(&view)?);
        }
        columns.push(column);
    }
    let [low, medium] = [0, 1].map(|it| columns[it].chunks(FRAME[0] as usize * 3));
    let sheet: Vec<u8> = low.zip(medium).flat_map(|(low, medium)| [low, medium].concat()).collect();
    let file = std::fs::File::create(png).with_context(|| format!("cannot write {png}"))?;
    let mut encoder = png::Encoder::new(file, FRAME[0] * 2, FRAME[1] * MOMENTS.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&sheet)?)
}
