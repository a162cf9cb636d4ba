//! The places where people talk. The stadium has no backdrop: it is the stage itself.

use glam::vec2;

use super::flats::{Flats, chance, paint};
use crate::ui::draw::colour::*;
use crate::ui::draw::{Icon, Pose, slab};

pub fn named(scenery: &str) -> Option<fn(&mut Flats)> {
    match scenery {
        "subway" => Some(subway),
        "rooftops" => Some(rooftops),
        "harbour" => Some(harbour),
        "market" => Some(market),
        _ => None,
    }
}

fn subway(set: &mut Flats) {
    let (tile, grout, iron) = (paint(0x1d4650), paint(0x15333f), paint(0x0d1a2b));
    set.band(set.top, 56.0, iron);
    set.band(56.0, 330.0, tile);
    for row in 0..12_u8 {
        let y = 56.0 + f32::from(row) * 22.0;
        set.band(y, y + 0.5, grout);
        for x in set.every(46.0) {
            let x = x + f32::from(row % 2) * 23.0;
            set.block([x, y, 2.0, 22.0], grout);
            if chance(x, row.into()) < 0.16 {
                set.block([x + 2.0, y + 2.0, 44.0, 20.0], tile.mix(CYAN, 0.1));
            }
        }
    }
    set.band(124.0, 142.0, paint(0xc4622d));
    set.band(147.0, 150.0, paint(0xd9c9a3));
    for (size, colour) in [(290.0, 0x3f6f72), (262.0, 0x101c30), (216.0, 0x080b1b)] {
        set.disc(vec2(480.0, 222.0), size, paint(colour));
        set.block([480.0 - size / 2.0, 222.0, size, 110.0], paint(colour));
    }
    set.band(330.0, set.bottom, paint(0x1c2238));
    set.taper(vec2(480.0, 330.0), [262.0, set.bottom - 330.0, 200.0], paint(0xc99a35));
    set.taper(vec2(480.0, 330.0), [240.0, set.bottom - 330.0, 180.0], paint(0x0b0e1f));
    for side in [-1.0, 1.0] {
        let rail = [[480.0 + side * 42.0, 326.0], [480.0 + side * 150.0, 540.0]];
        set.wire(rail[0], rail[1], 5.0, paint(0x5d6f8f));
    }
    train(set);
    set.lamp(vec2(578.0, 226.0), 9.0, MAGENTA);
    for x in set.every(320.0) {
        set.block([x + 146.0, 50.0, 28.0, 300.0], iron);
        set.block([x + 150.0, 50.0, 4.0, 300.0], paint(0x27405a));
        set.block([x + 139.0, 336.0, 42.0, 18.0], iron);
        set.block([x - 58.0, 50.0, 116.0, 22.0], paint(0xb8fff0).faded(0.12 + 0.08 * set.throb));
        set.block([x - 48.0, 54.0, 96.0, 8.0], paint(0xd8fff4));
    }
    for (y, girth) in [(30.0, 5.0), (-24.0, 16.0), (-58.0, 8.0), (-130.0, 26.0)] {
        set.band(y, y + girth, paint(0x1b2f47));
        for x in set.every(160.0) {
            set.block([x + y, y - 3.0, 9.0, girth + 7.0], paint(0x27405a));
        }
    }
}

/// Head on, stalled in the mouth of the tunnel.
fn train(set: &mut Flats) {
    set.taper(vec2(480.0, 160.0), [112.0, 22.0, 18.0], paint(0x56688a));
    set.block([406.0, 181.0, 148.0, 132.0], paint(0x44547a));
    set.block([406.0, 258.0, 148.0, 12.0], paint(0xc4622d));
    set.block([414.0, 313.0, 132.0, 16.0], paint(0x1a2138));
    set.block([452.0, 169.0, 56.0, 13.0], INK);
    set.block([458.0, 174.0, 44.0, 3.0], GOLD);
    for (x, width, height) in [(415.0, 40.0, 52.0), (463.0, 34.0, 108.0), (505.0, 40.0, 52.0)] {
        set.block([x, 194.0, width, height], paint(0x1a2138));
        set.block([x + 4.0, 198.0, width - 8.0, 44.0], paint(0x86b8ac));
        set.canvas.fill(slab(x + 14.0, 198.0, 7.0, 44.0), paint(0xb9dfcb));
    }
    for x in [432.0, 528.0] {
        set.lamp(vec2(x, 290.0), 17.0, GOLD);
    }
}

fn rooftops(set: &mut Flats) {
    let near = paint(0x140c2e);
    set.sky(340.0, [0x17124a, 0x6a2a80, 0xff8a66].map(paint));
    set.stars(150.0);
    set.disc(vec2(520.0, 140.0), 176.0, CREAM.faded(0.1));
    set.disc(vec2(520.0, 140.0), 128.0, paint(0xffe9c4));
    for (x, y, size) in [(498.0, 118.0, 26.0), (546.0, 160.0, 32.0), (504.0, 170.0, 13.0)] {
        set.disc(vec2(x, y), size, paint(0xf3cfac));
    }
    for x in set.every(230.0) {
        let (y, drift) = (70.0 + 110.0 * chance(x, 0), 30.0 * set.sway(50.0, chance(x, 1)));
        for (along, down, width) in [(0.0, 0.0, 130.0), (50.0, 11.0, 120.0)] {
            let cloud = slab(x + drift + along, y + down, width, 8.0).leaning(1.5);
            set.canvas.fill(cloud, paint(0xd75f9a).faded(0.6));
        }
    }
    set.skyline([38.0, 342.0, 140.0], paint(0x7a3580), 0.0);
    set.skyline([64.0, 360.0, 125.0], paint(0x37195c), 0.26);
    set.band(340.0, set.bottom, near);
    set.band(340.0, 343.0, paint(0x7a3580));
    for x in set.every(560.0) {
        // A water tank, and a washing line from it to an aerial.
        set.block([x - 136.0, 218.0, 66.0, 68.0], near);
        set.taper(vec2(x - 103.0, 200.0), [30.0, 20.0, 26.0], near);
        for [from, to] in [[-130.0, -136.0], [-76.0, -70.0], [-130.0, -70.0], [-76.0, -136.0]] {
            set.wire([x + from, 284.0], [x + to, 342.0], 3.5, near);
        }
        set.wire([x + 130.0, 186.0], [x + 130.0, 342.0], 4.0, near);
        for (y, reach) in [(204.0, 16.0), (218.0, 24.0), (232.0, 20.0)] {
            set.wire([x + 130.0 - reach, y + 3.0], [x + 130.0 + reach, y - 3.0], 2.5, near);
        }
        set.lamp(vec2(x + 130.0, 184.0), 7.0, MAGENTA);
        let pegs = set.garland(vec2(x - 70.0, 262.0), vec2(x + 130.0, 256.0), 20.0, 6);
        for (peg, cloth) in pegs.into_iter().zip([CYAN, CREAM, MAGENTA, CREAM, GOLD]) {
            let (drop, lean) = (20.0 + 14.0 * chance(peg.x, 0), 0.2 * set.sway(3.0, peg.x / 300.0));
            let sheet = slab(peg.x - 11.0 - lean * drop / 2.0, peg.y, 22.0, drop).leaning(lean);
            set.canvas.fill(sheet, cloth.mix(near, 0.35));
        }
    }
}

fn harbour(set: &mut Flats) {
    let (far, near, fog) = (paint(0x2b5c78), paint(0x0a1830), paint(0xa6dcd8));
    set.sky(270.0, [0x0a1636, 0x1a4468, 0x69aeb0].map(paint));
    set.stars(90.0);
    set.skyline([30.0, 272.0, 42.0], paint(0x437f92), 0.0);
    for x in set.every(290.0) {
        crane(set, x - 110.0, far);
    }
    set.band(270.0, 300.0, paint(0x1f5572));
    set.band(300.0, 350.0, paint(0x163f60));
    for x in set.every(17.0) {
        let (y, drift) = (276.0 + 68.0 * chance(x, 0), 8.0 * set.sway(5.0, chance(x, 1)));
        let glint = if (x - 570.0).abs() < 45.0 { GOLD } else { fog.faded(0.35) };
        set.block([x + drift - 14.0, y, 12.0 + 24.0 * chance(x, 2), 2.0], glint);
    }
    lighthouse(set, near);
    set.canvas.posed(Pose::at(420.0, 306.0).turned(2.0 * set.sway(6.0, 0.0)), |boat| {
        boat.fill(slab(-34.0, -40.0, 48.0, 26.0).upright(), paint(0xc8d6d0));
        boat.fill(slab(-22.0, -58.0, 13.0, 19.0).leaning(-0.15), paint(0xd1495b));
        boat.fill(slab(-64.0, -16.0, 90.0, 22.0).leaning(-0.4), near);
        boat.fill(slab(0.0, -20.0, 60.0, 26.0).leaning(0.8), near);
        for x in [-24.0, -10.0, 4.0] {
            boat.icon(Icon::Disc, vec2(x, -29.0), 8.0, paint(0xd98e2b));
        }
    });
    for x in set.every(210.0) {
        let (y, drift) = (222.0 + 50.0 * chance(x, 0), 40.0 * set.sway(30.0, chance(x, 1)));
        set.canvas.fill(slab(x + drift, y, 240.0, 13.0).leaning(2.0), fog.faded(0.2));
    }
    set.band(350.0, set.bottom, near);
    set.band(350.0, 353.0, far);
    for x in set.every(190.0) {
        set.garland(vec2(x - 95.0, 328.0), vec2(x + 95.0, 328.0), 16.0, 8);
        set.block([x + 87.0, 324.0, 16.0, 32.0], near);
        set.block([x + 83.0, 319.0, 24.0, 7.0], near);
    }
}

fn crane(set: &mut Flats, x: f32, colour: Colour) {
    for [from, to] in [[-18.0, -8.0], [18.0, 8.0]] {
        set.wire([x + from, 272.0], [x + to, 150.0], 5.0, colour);
        set.wire([x + from, 262.0], [x - to * 1.5, 205.0], 2.5, colour);
    }
    set.wire([x - 44.0, 158.0], [x + 104.0, 140.0], 7.0, colour);
    set.wire([x, 116.0], [x, 152.0], 4.0, colour);
    for [end, y] in [[-40.0, 156.0], [96.0, 140.0]] {
        set.wire([x, 116.0], [x + end, y], 1.5, colour);
    }
    set.wire([x + 84.0, 142.0], [x + 84.0, 192.0], 1.5, colour);
    set.block([x + 64.0, 192.0, 40.0, 18.0], colour.mix(MAGENTA, 0.3));
}

fn lighthouse(set: &mut Flats, rock: Colour) {
    let sweep = 6.0 * set.sway(14.0, 0.0);
    for ray in [-3.0, 0.0, 3.0] {
        set.canvas.posed(Pose::at(570.0, 122.0).turned(sweep + ray), |beam| {
            let light = slab(-460.0, -9.0, 460.0, 18.0).upright();
            beam.gradient(light, GOLD.faded(0.0), GOLD.faded(0.3));
        });
    }
    for (stripe, colour) in (0..5_u8).map(f32::from).zip([0xd5ded6, 0xd1495b].iter().cycle()) {
        let size = [26.0 + 4.0 * stripe, 28.0, 2.0];
        set.taper(vec2(570.0, 136.0 + 27.0 * stripe), size, paint(*colour));
    }
    set.taper(vec2(570.0, 268.0), [64.0, 18.0, 26.0], rock);
    set.block([550.0, 132.0, 40.0, 6.0], rock);
    set.taper(vec2(570.0, 101.0), [14.0, 11.0, 11.0], rock);
    set.lamp(vec2(570.0, 122.0), 20.0, GOLD);
}

fn market(set: &mut Flats) {
    let (wood, ember) = (paint(0x2a1024), paint(0xff9a3d));
    set.sky(260.0, [0x1c0b2e, 0x4d1540, 0xa8384a].map(paint));
    set.stars(80.0);
    set.skyline([84.0, 262.0, 160.0], paint(0x37123a), 0.3);
    set.band(260.0, 352.0, paint(0x4d1a36));
    set.band(352.0, set.bottom, paint(0x1d0b20));
    let cloths = [0xd9385e, 0x1fa39a, 0xe08a2b].map(paint);
    for (x, cloth) in set.every(184.0).zip(cloths.into_iter().cycle()) {
        set.block([x - 76.0, 240.0, 152.0, 70.0], paint(0x9c4a34));
        set.lamp(vec2(x, 268.0), 13.0, GOLD);
        for heap in 0..3_u8 {
            let wares = [ember, GOLD, paint(0x8fd16a), MAGENTA];
            let colour = wares[(chance(x, heap.into()) * 4.0) as usize];
            for [along, y] in [[-58.0, 303.0], [-34.0, 303.0], [-46.0, 296.0]] {
                set.disc(vec2(x + along + 46.0 * f32::from(heap), y), 17.0, colour);
            }
        }
        set.block([x - 80.0, 306.0, 160.0, 50.0], wood);
        set.block([x - 84.0, 305.0, 168.0, 6.0], cloth.mix(wood, 0.3));
        set.block([x - 22.0, 321.0, 44.0, 20.0], CREAM.mix(wood, 0.55));
        for side in [-80.0, 75.0] {
            set.block([x + side, 240.0, 5.0, 66.0], wood);
        }
        for stripe in 0..7_u8 {
            let across = f32::from(stripe) - 3.0;
            let colour = if stripe % 2 == 0 { cloth } else { paint(0xf0d9b5) };
            set.disc(vec2(x + across * 24.0, 242.0), 24.0, colour.mix(wood, 0.2));
            let awning = slab(x + across * 22.0 - 12.0, 206.0, 24.0, 36.0);
            set.canvas.fill(awning.leaning(-across / 9.0), colour);
        }
    }
    for x in set.every(420.0) {
        for (shift, y, size) in [(0.0, 112.0, 13.0), (-210.0, 48.0, 22.0)] {
            let ends = [0.0, 420.0].map(|along| vec2(x + shift + along, y));
            let hooks = set.garland(ends[0], ends[1], 44.0, 7);
            for (hook, colour) in hooks.into_iter().zip([ember, MAGENTA, GOLD].iter().cycle()) {
                let at = hook + vec2(2.0 * set.sway(4.0, chance(hook.x, 0)), size * 0.6);
                set.lamp(at, size, *colour);
                for end in [-0.58, 0.42] {
                    set.block([at.x - size / 4.0, at.y + size * end, size / 2.0, size / 6.0], wood);
                }
            }
        }
    }
}
