// The surfaces that are fought on. Each has a pipeline of its own, as a software renderer runs
// every branch of a shader.

struct Deck {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec2<f32>,
    @location(1) shadow: vec2<f32>,
    @location(2) to_eye: vec3<f32>,
    @location(3) side: vec3<f32>,
    @location(4) flash: vec3<f32>,
}

@vertex
fn place_deck(solid: Solid) -> Deck {
    let clip = frame.view_projection * vec4(solid.position, 1.0);
    let shadow = frame.shadow_projection * vec4(solid.position, 1.0);
    let in_map = shadow.xy * vec2(0.5, -0.5) + 0.5;
    let world = solid.position;
    let side = mix(frame.left_colour, frame.right_colour, band(world.x * 0.3, frame.split, 0.6));
    return Deck(clip, world.xz, in_map, frame.eye - world, side, flash(world, solid.normal));
}

// 1 where no fighter blocks the limelight. Nothing is under the deck, so any depth is a shadow.
fn unshadowed(place: vec2<f32>) -> f32 {
    let taps = select(1, 4, RICH);
    var sum = 0.0;
    for (var tap = 0; tap < taps; tap++) {
        let nudge = vec2(f32(tap & 1), f32(tap >> 1u)) * 0.0016;
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, place + nudge, 0.999);
    }
    return sum / f32(taps);
}

// 1 on a circle's line, with the share of the pixel that it covers once it is thinner than one.
fn ring(radius: f32, at: f32, half_width: f32, pixel: f32) -> f32 {
    let inside = saturate((half_width - abs(radius - at)) / pixel + 0.5);
    return inside * min(half_width * 2.0 / pixel, 1.0);
}

struct DeckLight {
    // Near 1 inside the limelight's pool.
    pool: f32,
    // How much of the limelight, and of the house's light, gets past the fighters.
    lime: f32,
    wash: f32,
}

fn light_on(deck: Deck) -> DeckLight {
    let from_pool = distance(deck.place, vec2(frame.limelight.x, 0.0)) / frame.limelight.y;
    let edge = fwidth(from_pool) + 0.015;
    let beam = 0.82 - 0.1 * from_pool * from_pool + 0.25 * band(from_pool, 0.95, edge);
    let pool = beam * (1.0 - band(from_pool, 1.0, edge));
    var spill = saturate(1.0 - from_pool * 0.45);
    let dots = halftone(deck.clip.xy, saturate(1.05 - from_pool * 0.6));
    spill *= select(spill, 0.3 + 0.55 * dots, RICH);
    let open = unshadowed(deck.shadow);
    let lime = (pool + spill * 0.36 * (1.0 - pool)) * frame.limelight.z * (0.12 + 0.88 * open);
    let wash = (0.62 + 0.38 * open) * (0.3 + 0.7 * frame.house);
    return DeckLight(pool, lime, wash);
}

// A record: grooved vinyl round a paper label, with a gilt line between them.
@fragment
fn light_record(deck: Deck) -> @location(0) vec4<f32> {
    let radius = length(deck.place) + 0.0001;
    let outward = deck.place / radius;
    let pixel = fwidth(radius) + 0.0001;
    let to_eye = normalize(deck.to_eye);
    let side = deck.side;

    let label = 1.0 - band(radius, 2.35, pixel);
    let gilt = ring(radius, 2.35, 0.035, pixel) + ring(radius, 2.15, 0.012, pixel);
    // Sixteen rays, by doubling the angle four times.
    var rays = outward.x;
    for (var doubling = 0; doubling < 4; doubling++) {
        rays = 2.0 * rays * rays - 1.0;
    }
    let printed = saturate(radius * 2.0 - 0.3) * f32(radius < 2.15);
    let ray = band(rays, 0.0, fwidth(rays) + 0.001) * printed;
    let track = abs(fract(radius * 1.9) - 0.5) / 1.9;
    let occlusion = 1.0 - 0.6 * ring(track, 0.0, 0.018, pixel) * (1.0 - label);
    let paper = mix(vec3(0.4, 0.27, 0.5), vec3(0.52, 0.38, 0.58), ray);
    let record = mix(vec3(0.17, 0.13, 0.32), paper, label);
    let paint = mix(record, vec3(1.0, 0.74, 0.32), saturate(gilt));
    let gloss = 1.0 - 0.55 * label;

    // Grooves tilt the normal along the radius, which spreads each lamp into a spoke.
    let tilt = (abs(fract(radius * 14.0) - 0.5) - 0.25) * saturate(1.0 - pixel * 22.0);
    let groove = select(0.0, tilt, RICH);
    let spoke = saturate(1.0 - abs(abs(dot(outward, vec2(to_eye.z, -to_eye.x))) - 0.72) * 4.5);
    let sheen = spoke * spoke * (0.26 + groove * 0.4) * (1.0 - label);

    let light = light_on(deck);
    let pool = light.pool;
    let ambient = (vec3(0.3, 0.28, 0.5) + side * 0.14) * light.wash;

    var colour = paint * (ambient + deck.flash * (1.0 - pool));
    colour += (paint * vec3(0.8, 0.9, 0.5) + vec3(0.5, 0.55, 0.36)) * LIMELIGHT * light.lime;
    let grazing = (1.0 - to_eye.y) * (1.0 - to_eye.y);
    let ripple = ring(radius, 2.4 + fract(frame.beats) * 4.0, 0.05, pixel + 0.1) * frame.throb;
    let neon = ring(radius, 4.88, 0.05, pixel) * 1.5 + select(0.0, ripple * 0.5, RICH);
    colour += (side * (sheen + neon) + vec3(0.07, 0.04, 0.14) * grazing * gloss) * frame.house;
    if RICH {
        let place = deck.clip.xy / frame.size;
        let seen = vec2(1.0 - place.x + groove * 0.004, place.y);
        colour += blurred(mirror_layer, seen, 0.9) * grazing * gloss * 0.9 * (1.0 - 0.5 * pool);
    }
    return vec4(stored(colour * occlusion), 1.0);
}

// Lights a deck of `paint` under the house's `ambient`. What glows in it dies in the limelight,
// so that the pool keeps its shape.
fn finished(deck: Deck, paint: vec3<f32>, ambient: vec3<f32>, glow: vec3<f32>, gloss: f32) -> vec4<f32> {
    let light = light_on(deck);
    let inside = saturate(light.pool * 1.35);
    let unlit = 1.0 - inside * frame.limelight.z;
    var colour = paint * ((ambient + deck.side * 0.2) * light.wash + deck.flash * unlit);
    // The pool is the same warm white on every deck, and only its spill takes the paint's colour.
    let bleached = mix(paint * 0.9 + 0.22, paint * 0.22 + vec3(0.9, 0.88, 0.8), inside);
    colour = colour * (1.0 - 0.6 * light.lime) + bleached * LIMELIGHT * light.lime;
    colour += glow * frame.house * unlit;
    if RICH {
        let steep = 1.0 - normalize(deck.to_eye).y;
        let place = deck.clip.xy / frame.size;
        let seen = blurred(mirror_layer, vec2(1.0 - place.x, place.y), 0.9);
        colour += seen * steep * steep * gloss * (0.5 + 0.5 * unlit);
    }
    return vec4(stored(colour), 1.0);
}

// From 0 to 1, and unlike its neighbours', for a cell of whole numbers.
fn cell_chance(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell * vec2(0.3183, 0.3679) + 0.17) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y) * 0.13);
}

// 1 on the lines where `place` is whole.
fn seam(place: f32, half_width: f32) -> f32 {
    return ring(abs(fract(place) - 0.5), 0.5, half_width, fwidth(place) + 0.0001);
}

// Waxed chevrons of oak and walnut, inside a border with two brass lines.
@fragment
fn light_parquet(deck: Deck) -> @location(0) vec4<f32> {
    let radius = length(deck.place);
    let pixel = fwidth(radius) + 0.0001;
    let across = deck.place.x * 1.25;
    let along = deck.place.y * 2.6 + abs(fract(across * 0.5) - 0.5) * 5.0;
    let grain = cell_chance(floor(vec2(across, along))) * 0.6 + f32(fract(across * 0.5) < 0.5) * 0.4;
    let wood = mix(vec3(0.24, 0.1, 0.09), vec3(0.6, 0.33, 0.17), grain);
    let boards = wood * (1.0 - 0.55 * max(seam(along, 0.05), seam(across, 0.015)));
    let brass = ring(abs(radius - 4.45), 0.3, 0.035, pixel);
    let field = mix(boards, vec3(0.26, 0.08, 0.09), band(radius, 4.15, pixel));
    let paint = mix(field, vec3(1.2, 0.9, 0.4), brass);
    let footlights = saturate(radius * 0.6 - 2.0);
    let glow = (paint + 0.12) * vec3(0.8, 0.55, 0.28) * footlights * footlights;
    return finished(deck, paint, vec3(0.36, 0.3, 0.42), glow, 0.5);
}

// Steel tread plate, with a bolt painted across it and a ring of warning stripes.
@fragment
fn light_plate(deck: Deck) -> @location(0) vec4<f32> {
    let radius = length(deck.place);
    let pixel = fwidth(deck.place.y) + fwidth(deck.place.x) + 0.0001;
    let diagonal = vec2(deck.place.x + deck.place.y, deck.place.x - deck.place.y);
    let cell = abs(fract(diagonal * 3.0) - 0.5);
    let tread = saturate(2.2 - (cell.x + cell.y) * 7.0) * saturate(1.2 - pixel * 12.0);
    let steel = vec3(0.26, 0.26, 0.36) + tread * 0.2;
    // Two long triangles, each the other turned about the middle.
    let one = vec3(
        deck.place.x,
        dot(deck.place, vec2(0.164, -0.8)),
        dot(deck.place, vec2(-0.486, 0.7)),
    );
    let edges = vec3(0.5, 0.23, 1.16);
    let inside = edges + one;
    let other = edges - one;
    let bolt = max(min(inside.x, min(inside.y, inside.z)), min(other.x, min(other.y, other.z)));
    let warning = band(radius, 4.45, pixel) * f32(fract(diagonal.x * 1.1) < 0.5);
    let painted = max(band(bolt, 0.0, pixel), warning);
    let paint = mix(steel, vec3(0.6, 0.1, 0.36) + tread * 0.12, painted);
    let tubes = ring(bolt, 0.0, 0.04, pixel) * 0.7 + ring(radius, 4.4, 0.04, pixel);
    let glow = deck.side * tubes * (0.9 + 0.3 * frame.throb);
    return finished(deck, paint, vec3(0.56, 0.44, 0.62), glow, 0.55);
}

// Worn boards, under a fringed rug.
@fragment
fn light_rug(deck: Deck) -> @location(0) vec4<f32> {
    let along = deck.place.x * 3.2;
    let plank = cell_chance(floor(vec2(along, deck.place.y * 0.35 + floor(along) * 0.37)));
    let boards = mix(vec3(0.24, 0.2, 0.25), vec3(0.38, 0.3, 0.32), plank) * (1.0 - 0.7 * seam(along, 0.05));
    let out = abs(deck.place);
    let inset = min(3.0 - out.x, 2.15 - out.y);
    let pixel = fwidth(inset) + 0.0001;
    let cell = abs(fract(deck.place * 2.5) - 0.5);
    let stitch = band(cell.x + cell.y, 0.3, fwidth(deck.place.y) * 3.0 + 0.04);
    let cream = vec3(0.74, 0.64, 0.55);
    let medallion = seam(out.x * 0.7 + out.y * 1.1, 0.09);
    let field = mix(mix(vec3(0.2, 0.36, 0.8), vec3(0.1, 0.17, 0.5), stitch), cream * 0.7, medallion);
    let border = mix(cream, vec3(0.55, 0.13, 0.2), stitch);
    let woven = mix(border, field, band(inset, 0.5, pixel));
    let rug = mix(woven, cream, ring(abs(inset - 0.28), 0.24, 0.025, pixel));
    let fringe = f32(out.y < 2.15 && inset > -0.16) * seam(deck.place.y * 11.0, 0.25);
    let covered = band(inset, 0.0, pixel);
    let paint = mix(mix(boards, cream, fringe), rug, covered);
    return finished(deck, paint, vec3(0.36, 0.48, 0.8), vec3(0.0), 0.45 * (1.0 - covered));
}

// Squares of dark glass in a lit grid. A few of them light on each beat, and more in a chorus.
@fragment
fn light_grid(deck: Deck) -> @location(0) vec4<f32> {
    let place = deck.place * 1.15 + 0.5;
    let lines = max(seam(place.x, 0.022), seam(place.y, 0.03));
    let within = abs(fract(place) - 0.5);
    let edge = max(within.x, within.y);
    let chance = cell_chance(floor(place) + floor(frame.swing_beats % 16.0) * vec2(3.0, 7.0));
    let is_lit = f32(chance < 0.17 + 0.18 * frame.lift && edge < 0.44);
    let pane = deck.side * is_lit * (0.2 + 0.9 * edge * edge + 0.14 * frame.throb);
    let glow = pane + vec3(0.36, 0.9, 0.22) * (lines * 0.8 + edge * edge * edge * 0.6);
    let paint = vec3(0.1, 0.15, 0.16) * (1.0 - lines);
    return finished(deck, paint, vec3(0.3, 0.45, 0.45), glow, 0.8);
}
