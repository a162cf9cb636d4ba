//! The top of the screen: who is fighting, and who is winning.

use downbeat_view::DuelScene;
use downbeat_view::words::thousands;
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, LEAN, Pose, body, display, slab};
use crate::ui::widgets::Half;

const TOP: f32 = 20.0;
const HEIGHT: f32 = 26.0;
/// From the edge of the screen to the end of the meter.
const PLATE: f32 = 186.0;

pub fn draw(canvas: &mut Canvas, scene: &DuelScene, halves: [Half; 2], groove: Groove) {
    let middle = halves[0].axis;
    let reach = middle - PLATE;
    for half in halves {
        let track = slab(PLATE - 6.0, TOP, reach + 12.0, HEIGHT);
        canvas.fill(half.slab(track).edged(INK, 3.0), PANEL);
        let goal = half.slab(slab(PLATE, TOP + 3.0, reach * 0.6, HEIGHT - 6.0));
        let [left, right] = [[0.42, 0.0], [0.0, 0.42]][half.side];
        canvas.halftone(goal, half.colour.mix(PANEL, 0.3), left, right);
    }
    for half in halves {
        let held = (-scene.limelight * half.inward()).max(0.0) * reach;
        let light = slab(middle - held, TOP + 3.0, held, HEIGHT - 6.0).upright();
        let hot = half.colour.mix(CREAM, 0.55 + 0.35 * groove.throb);
        let [left, right] = [[hot, half.colour], [half.colour, hot]][half.side];
        canvas.gradient(half.slab(light), left, right);
        for quarter in [0.25, 0.5, 0.75] {
            canvas.fill(half.slab(slab(PLATE + reach * quarter, TOP, 2.5, HEIGHT)), INK);
        }
        plate(canvas, scene, half);
    }
    clock(canvas, scene, middle);
    let pose = Pose::at(middle + scene.limelight * (reach - 14.0), TOP + HEIGHT / 2.0);
    canvas.posed(pose.scaled(1.0 + 0.1 * groove.throb), |canvas| {
        canvas.inked_icon(Icon::Burst, Vec2::ZERO, 50.0, CREAM);
        match scene.lead {
            Some((_, lead)) => {
                let style = display(21.0).colour(INK).centred().within(30.0);
                canvas.text(&lead.to_string(), Vec2::ZERO, style);
            }
            None => canvas.icon(Icon::Note, Vec2::ZERO, 22.0, INK),
        }
    });
}

fn plate(canvas: &mut Canvas, scene: &DuelScene, half: Half) {
    let fighter = &scene.fighters[half.side];
    canvas.fill(half.slab(slab(-20.0, 52.0, PLATE + 4.0, 44.0)), INK);
    canvas.fill(half.slab(slab(-20.0, 13.0, PLATE + 20.0, 40.0)).edged(INK, 3.0), half.colour);
    let name = fighter.name.to_uppercase();
    canvas.text(&name, half.at(16.0, 32.0), display(30.0).inked().aligned(half.align()));
    let player = body(14.0).aligned(half.align()).within(PLATE - 46.0);
    canvas.text(&fighter.player, half.at(16.0, 63.0), player);
    let points = display(18.0).colour(half.colour).aligned(half.align());
    canvas.counter(&thousands(fighter.points), half.at(16.0, 83.0), points);
    let rounds = scene.rounds_to_win.min(4);
    for round in 0..rounds {
        let colour = if round < fighter.rounds_won { CREAM } else { RAISED };
        let x = PLATE - 14.0 - 21.0 * (rounds - round) as f32;
        canvas.icon(Icon::Star, half.at(x, 82.0), 19.0, colour);
    }
}

fn clock(canvas: &mut Canvas, scene: &DuelScene, middle: f32) {
    // Two slabs that lean against each other make a keystone.
    let side = slab(middle - 42.0, TOP + HEIGHT - 2.0, 52.0, 56.0).leaning(-LEAN);
    canvas.fill(side, INK);
    canvas.fill(side.mirrored(middle), INK);
    canvas.line(vec2(middle, TOP), vec2(middle, TOP + HEIGHT), 3.0, INK);
    let colour = if scene.exchanges_left <= 8 { MAGENTA } else { CREAM };
    let left = display(26.0).colour(colour).centred().within(60.0);
    canvas.text(&scene.exchanges_left.max(0).to_string(), vec2(middle, 71.0), left);
    let round = format!("ROUND {}", scene.round);
    canvas.text(&round, vec2(middle, 90.0), display(12.0).colour(DUSK).centred());
}
