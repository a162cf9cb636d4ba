//! How a duel went, in the space between the fighters.

use downbeat_view::{DuelResult, Results};
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Align, Canvas, Icon, Pose, Slab, body, display, slab};
use crate::ui::widgets::{self, Half};

pub fn draw(page: &mut Canvas, results: &Results, result: &DuelResult, groove: Groove) {
    let halves = Half::both(result.fighters, 480.0);
    page.posed(Pose::at(0.0, 60.0 * groove.away(2)).faded(1.0 - groove.away(2)), |page| {
        widgets::panel(page, slab(316.0, 116.0, 328.0, 294.0), halves[result.winner].colour);
        players(page, result, halves);
        table(page, result, halves);
        graph(page, &result.graph, slab(336.0, 330.0, 280.0, 66.0).upright(), halves);
    });
    let pose = Pose::at(480.0, 52.0).scaled(0.76 * groove.stamp(groove.age, 0.6));
    let words = [results.headline.as_str(), &results.subtitle];
    widgets::announce(page, words, halves[result.winner].colour, pose);
    if results.new_best {
        super::new_best(page, vec2(700.0, 104.0), groove);
    }
}

fn players(page: &mut Canvas, result: &DuelResult, halves: [Half; 2]) {
    for half in halves {
        let has_won = half.side == result.winner;
        let plate = slab(half.slab(slab(332.0, 0.0, 146.0, 0.0)).x + 4.0, 128.0, 146.0, 27.0);
        page.fill(plate, if has_won { half.colour } else { INK });
        let style = display(17.0).colour(if has_won { INK } else { half.colour });
        page.text(&result.players[half.side], plate.centre(), style.centred().within(104.0));
        if has_won {
            page.inked_icon(Icon::Star, half.at(336.0, 140.0), 30.0, CREAM);
        }
    }
}

fn table(page: &mut Canvas, result: &DuelResult, halves: [Half; 2]) {
    let pitch = (150.0 / result.table.len() as f32).min(30.0);
    for (line, (label, values)) in result.table.iter().enumerate() {
        let y = 160.0 + pitch * (line as f32 + 0.5);
        if line % 2 == 0 {
            page.fill(slab(334.0, y - pitch / 2.0, 292.0, pitch), NIGHT);
        }
        page.text(label, vec2(480.0, y), body(14.0).centred().within(112.0));
        for half in halves {
            let style = display((pitch * 0.75).min(19.0)).colour(half.colour).within(76.0);
            page.text(&values[half.side], half.at(346.0, y), style.aligned(half.align()));
        }
    }
}

/// The left fighter's lead is above the line, and the right one's below.
fn graph(page: &mut Canvas, limelight: &[f32], area: Slab, halves: [Half; 2]) {
    widgets::caption(page, "Limelight", area.at(0.5, 0.0) - vec2(0.0, 10.0), Align::Centre);
    page.fill(area, INK);
    let shown: Vec<f32> = limelight.iter().copied().step_by(limelight.len() / 280 + 1).collect();
    let pitch = area.width / shown.len() as f32;
    for (exchange, light) in shown.into_iter().enumerate() {
        let height = light.abs() * (area.height / 2.0 - 2.0);
        let is_right = light > 0.0;
        let corner: Vec2 = area.at(0.0, 0.5) + vec2(exchange as f32 * pitch, 0.0);
        let top = if is_right { corner.y } else { corner.y - height };
        let bar = slab(corner.x, top, pitch + 0.6, height).upright();
        page.fill(bar, halves[usize::from(is_right)].colour);
    }
    page.line(area.at(0.0, 0.5), area.at(1.0, 0.5), 1.0, CREAM);
}
