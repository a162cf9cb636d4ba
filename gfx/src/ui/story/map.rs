//! The road across the city, and what can be done at the chosen place.

use downbeat_content::art::Posture;
use downbeat_content::story::Mood;
use downbeat_content::story::art;
use downbeat_view::{Place, Reached, WorldMap, ease_in_out, speaker_of};

use super::backdrop::{Backdrop, chance, paint};
use super::portrait::portrait;
use crate::ui::draw::{Stand, Transform, stand};
use crate::ui::prelude::*;
use crate::ui::rows::{self, ink};

/// Where the road passes each place, at 16:9. A wider window spreads them out.
const STOPS: [Vec2; 5] = [
    vec2(104.0, 190.0),
    vec2(292.0, 122.0),
    vec2(480.0, 192.0),
    vec2(668.0, 150.0),
    vec2(856.0, 112.0),
];
const PAGE: Vec2 = vec2(960.0, 540.0);
/// The top of the panels under the map.
const DESK: f32 = 296.0;
const GROUND: Colour = paint(0x1a1442);
const FOG: Colour = paint(0x5b5590);

pub fn screen(map: &WorldMap, size: Vec2, groove: Groove) -> Element<'_> {
    let corner = (size - PAGE) / 2.0;
    let stops = STOPS.map(|at| vec2(at.x * size.x / PAGE.x - corner.x, at.y));
    let desk = row([about(map).grow().spare(1.3), column([rows::menu(&map.menu, groove)]).grow()]);
    let desk = desk.stretched().gap(PAD).grow().above(corner.y + DESK).below(WIDE);
    column([desk]).pad(MARGIN, 0.0).under(move |canvas, _| {
        Backdrop::on(canvas, corner, groove, |set| {
            city(set, stops);
            for (ends, place) in stops.windows(2).zip(map.places.iter().skip(1)) {
                road(set, ends[0], ends[1], place.standing != Reached::Ahead);
            }
            for (index, (place, at)) in map.places.iter().zip(stops).enumerate() {
                set.canvas
                    .target(Target::Place(index), slab(at.x, at.y, 0.0, 0.0).grown(54.0, 54.0));
                landmark(set, place, at, index == map.selected);
                sign(place, index, index == map.selected, groove)
                    .draw_on(set.canvas, at + Vec2::Y * 59.0);
            }
        });
    })
}

fn city(set: &mut Backdrop, stops: [Vec2; 5]) {
    set.sky(110.0, [0x0d0a28, 0x261a58, 0x6a2a80].map(paint));
    set.stars(70.0);
    // The stadium is the one place still lit.
    for (lamp, colour) in [(-1.0, GOLD), (1.0, MAGENTA)] {
        let tilt = lamp * (26.0 + 10.0 * set.sway(9.0, lamp / 5.0)) - 90.0;
        set.canvas.posed(Transform::at(stops[4].x, stops[4].y).turned(tilt), |beam| {
            let light = slab(0.0, -15.0, 240.0, 30.0).upright();
            beam.gradient(light, colour.faded(0.6), colour.faded(0.0));
        });
    }
    set.skyline([30.0, 112.0, 52.0], paint(0x2a1c5c), 0.1);
    set.band(110.0, DESK - 14.0, GROUND);
    for (pitch, ground) in [(34.0, 160.0), (41.0, 220.0), (47.0, DESK - 12.0)] {
        set.skyline([pitch, ground, 44.0], GROUND.mix(RAISED, (300.0 - ground) / 400.0), 0.04);
    }
    // The harbour's inlet.
    let water = paint(0x17476b);
    set.taper(stops[2] + Vec2::Y * 14.0, [130.0, DESK - stops[2].y - 27.0, 110.0], water);
    for ripple in 0..14 {
        let down = chance(1.0, ripple);
        let across = (chance(2.0, ripple) - 0.5) * (100.0 + 200.0 * down);
        let at = stops[2] + vec2(across + 5.0 * set.sway(5.0, down * 7.0), 22.0 + 62.0 * down);
        set.block([at.x - 9.0, at.y, 18.0, 2.0], water.mix(CYAN, 0.45));
    }
    set.band(DESK - 14.0, set.bottom, NIGHT.mix(INK, 0.5));
    set.band(DESK - 14.0, DESK - 13.0, RAISED);
}

fn road(set: &mut Backdrop, from: Vec2, to: Vec2, is_travelled: bool) {
    const SPANS: u8 = 12;
    let at = |span: u8| {
        let along = f32::from(span) / f32::from(SPANS);
        let bend = ease_in_out(along);
        vec2(from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * bend)
    };
    let (surface, dash) = if is_travelled { (MAGENTA, CREAM) } else { (RAISED, DUSK) };
    for (width, colour) in [(19.0, INK), (13.0, surface)] {
        (0..SPANS).for_each(|span| set.canvas.line(at(span), at(span + 1), width, colour));
    }
    for span in 0..SPANS {
        set.canvas.line(at(span), at(span).lerp(at(span + 1), 0.45), 2.5, dash);
    }
}

fn landmark(set: &mut Backdrop, place: &Place, centre: Vec2, is_selected: bool) {
    let is_ahead = place.standing == Reached::Ahead;
    let rim = match place.standing {
        Reached::Done => CYAN,
        Reached::Here => GOLD,
        Reached::Ahead => FOG,
    };
    if is_selected {
        set.canvas.inked_icon(Icon::Burst, centre, 136.0 + 8.0 * set.throb, CREAM);
    }
    set.disc(centre, 108.0, INK);
    set.disc(centre, 102.0, rim);
    set.disc(centre, 94.0, rim.mix(NIGHT, 0.72));
    let emblem = Posture::rest(art::emblem(&place.scenery));
    let wash = FOG.faded(if is_ahead { 0.95 } else { 0.0 });
    set.canvas.puppet(&emblem, Stand { wash, ..stand(centre + Vec2::Y * 38.0, 0.84) });
    if is_ahead {
        for wisp in 0..5 {
            let drift =
                14.0 * set.sway(11.0, chance(centre.x, wisp)) + 40.0 * chance(centre.y, wisp);
            let area =
                slab(centre.x - 80.0 + drift, centre.y - 36.0 + 15.0 * wisp as f32, 120.0, 10.0);
            set.canvas.fill(area.leaning(1.5), FOG.mix(CREAM, 0.25).faded(0.45));
        }
    }
    if let Some(rank) = place.rank {
        rosette(rank, 42.0).draw_on(set.canvas, centre + vec2(44.0, -36.0));
    }
    if place.standing == Reached::Here {
        let tip = centre - Vec2::Y * (66.0 - 5.0 * set.throb);
        set.canvas.pointer(Icon::Triangle, tip, 20.0, 90.0, GOLD);
        set.canvas.text("HERE", tip - Vec2::Y * 20.0, display(16.0).colour(GOLD).centred().inked());
    }
}

fn sign(place: &Place, index: usize, is_selected: bool, groove: Groove) -> Element<'static> {
    let ink =
        if place.standing == Reached::Ahead && !is_selected { DUSK } else { ink(is_selected) };
    let name = text(place.name.to_uppercase(), display(PLAIN).colour(ink).within(146.0));
    rows::button(name.pad(SNUG, TIGHT), Target::Place(index), is_selected, groove)
}

fn about(map: &WorldMap) -> Element<'_> {
    let party =
        map.party.iter().map(|who| portrait(speaker_of(*who), vec![Mood::Happy.name()], 50.0));
    let figures = map.figures.iter().map(|it| figure(it, display(LARGE)).shrink());
    let parts = [
        text(map.menu.title.to_uppercase(), display(TITLE).shining(GOLD)),
        paragraph(&map.menu.text, body(PLAIN), 2),
        paragraph(&map.menu.help, body(SMALL).colour(CYAN), 2),
        space(),
        row([row(party).gap(GAP)].into_iter().chain(figures)).gap(WIDE),
    ];
    panel(column(parts).gap(TIGHT), CYAN)
}
