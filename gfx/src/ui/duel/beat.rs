//! The beat marker, and the guide of training. Both are drawn about the middle of the screen.

use downbeat_view::DuelScene;
use downbeat_view::Move;
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Pose, body, display, slab};
use crate::ui::widgets::{self, Half};

/// The rail shows this far ahead on each side.
const SECONDS: f32 = 1.1;

/// Chevrons close in from both sides, and meet on the beat. The origin is on the footer.
pub fn draw(canvas: &mut Canvas, scene: &DuelScene, halves: [Half; 2], groove: Groove) {
    const REACH: f32 = 190.0;
    let height = if scene.training { 46.0 } else { 28.0 };
    let span = |seconds: f32| seconds / SECONDS * REACH;
    let zone = |half: f32| slab(-half, -height / 2.0 + 3.0, 2.0 * half, height - 6.0).upright();
    canvas.posed(Pose::at(0.0, -18.0 - height / 2.0), |canvas| {
        for half in halves {
            let rail = slab(-REACH - 10.0, -height / 2.0, REACH + 20.0, height);
            canvas.fill(Half { axis: 0.0, ..half }.slab(rail.leaning(-rail.lean)), INK);
        }
        canvas.fill(zone(span(scene.on_beat)), RAISED);
        canvas.fill(zone(span(scene.tight)), DUSK);
        for &due in scene.exchanges_due.iter().filter(|due| **due < SECONDS) {
            if due < 0.0 {
                let spent = -due / 0.2;
                let size = height * if groove.calm { 1.4 } else { 1.4 + spent };
                canvas.icon(Icon::Ring, Vec2::ZERO, size, CREAM.faded(1.0 - spent));
                canvas.icon(Icon::Gem, Vec2::ZERO, height * 1.3, CREAM.faded(1.0 - spent));
                continue;
            }
            for half in halves {
                let colour = half.colour.mix(CREAM, f32::from(due < scene.on_beat));
                let at = vec2(-half.inward() * (span(due) + height * 0.15), 0.0);
                let pose = Pose::at(at.x, at.y).turned(90.0 - 90.0 * half.inward());
                canvas.posed(pose.faded(widgets::fading(due, SECONDS, 0.2)), |canvas| {
                    canvas.icon(Icon::Chevron, Vec2::ZERO, height - 6.0, colour);
                });
            }
        }
        canvas.pointer(Icon::Triangle, vec2(0.0, -height / 2.0 - 4.0), 13.0, 90.0, CREAM);
        canvas.pointer(Icon::Triangle, vec2(0.0, height / 2.0 + 4.0), 13.0, -90.0, CREAM);
        for half in halves.into_iter().filter(|_| scene.training) {
            if let Some(note) = &scene.fighters[half.side].timing_note {
                let style = display(22.0).centred().casting(half.colour).within(170.0);
                canvas.text(note, vec2(-half.inward() * 105.0, -42.0), style);
            }
        }
    });
}

pub fn what_beats_what(canvas: &mut Canvas) {
    canvas.fill(slab(-100.0, -34.0, 200.0, 78.0).leaning(0.1).edged(RAISED, 1.5), INK);
    for (line, loser) in [Move::Smash, Move::Guard, Move::Jab].into_iter().enumerate() {
        let y = -18.0 + 23.0 * line as f32;
        for (played, x) in [(loser.counter(), -80.0), (loser, 26.0)] {
            widgets::move_icon(canvas, played, vec2(x, y), 16.0);
            canvas.text(played.name(), vec2(x + 12.0, y), display(14.0));
        }
        canvas.text("beats", vec2(-2.0, y), body(12.0).colour(DUSK).centred());
    }
}
