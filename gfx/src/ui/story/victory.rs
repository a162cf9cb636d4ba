//! The count after a won battle, beside the cheering party.

use downbeat_content::noise::chance;
use downbeat_view::Victory;

use crate::ui::prelude::*;

const CONFETTI: u8 = 46;

pub fn screen(victory: &Victory, groove: Groove) -> Element<'_> {
    let figures = victory.figures.iter().map(|figure| {
        let value = text(&figure.value, display(TITLE).shining(GOLD).right().tabular());
        row([text(&figure.label, body(LARGE)), space(), value])
    });
    let up = maybe(victory.level_up_age, |age| {
        let words = text("LEVEL UP!", display(LARGE).colour(INK)).pad(SNUG, TIGHT);
        words.backed(GOLD, Slab::inked).turned(-5.0).scaled(groove.stamp(age, 0.8))
    });
    let level =
        row([text(format!("LEVEL {}", victory.level), display(TITLE)), space(), up]).height(36.0);
    let news = victory.news.iter().map(|line| paragraph(line, body(PLAIN).colour(CYAN), 2));
    let parts = [
        text(&victory.title, display(LARGE).colour(DUSK)),
        column(figures).gap(TIGHT),
        level,
        meter(victory.experience, CYAN, INK).height(WIDE),
        column(news).gap(TIGHT).height(72.0),
    ];
    let card = panel(column(parts).gap(SNUG), GOLD).width(440.0);
    let card = card.pin(0.95, 0.0, maybe(victory.rank, |rank| rosette(rank, 92.0)));
    let title = text("VICTORY!", display(HUGE).shining(GOLD).casting(MAGENTA));
    let title = title.turned(-6.0).scaled(groove.stamp(groove.age, 0.6)).hug(Align::Left);
    let page =
        row([title.above(PAD), space(), card.slid(500.0 * groove.away(4), 0.0)]).pad(MARGIN, PAD);
    page.under(move |canvas, _| {
        if !groove.calm {
            confetti(canvas, groove.age);
        }
    })
}

fn confetti(canvas: &mut Canvas, age: f32) {
    for piece in 0..CONFETTI {
        let luck = |which: u8| chance(piece, which);
        let fallen = (age * (0.12 + 0.1 * luck(1)) + luck(2)).fract();
        let at = vec2(luck(0) + 0.015 * (age * 2.0 + luck(3) * 9.0).sin(), fallen) * canvas.size;
        let colour = [GOLD, CYAN, MAGENTA, CREAM][usize::from(piece) % 4];
        canvas.posed(Transform::at(at.x, at.y).turned(age * 160.0 * (luck(4) - 0.5)), |canvas| {
            canvas.icon(
                if piece % 3 == 0 { Icon::Note } else { Icon::Gem },
                Vec2::ZERO,
                8.0 + 12.0 * luck(5),
                colour,
            );
        });
    }
}
