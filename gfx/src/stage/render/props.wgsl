// The first two tiers of material: baked colour for the house, and lit surfaces for the set.

@group(1) @binding(0) var house_layer: texture_2d<f32>;
@group(1) @binding(1) var mirror_layer: texture_2d<f32>;
@group(1) @binding(2) var shadow_map: texture_depth_2d;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

struct Solid {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // With the occlusion.
    @location(2) colour: vec4<f32>,
    // Roughness, metal, glow and team.
    @location(3) finish: vec4<f32>,
    @location(4) rhythm: vec2<f32>,
}

struct Baked {
    @builtin(position) clip: vec4<f32>,
    // With the count of stripes.
    @location(0) colour: vec4<f32>,
    @location(1) fog: vec3<f32>,
}

@vertex
fn place_house(solid: Solid) -> Baked {
    let world = solid.position;
    let haze = fog(world);
    let across = world.x / (length(world.xz) + 0.01) * 1.5;
    let paint = solid.colour.rgb * mix(vec3(1.0), team(across), solid.finish.w);
    let glow = solid.finish.z;
    let shining = glow * (1.9 - 0.9 * frame.blur + 0.25 * frame.throb);
    let light = select(shining, 1.0 - haze.a, glow == 0.0);
    // The ribbons' lights chase round the bowl.
    let stripes = solid.rhythm.y + f32(solid.rhythm.x < 0.0) * fract(frame.beats * 0.5);
    let colour = vec4(stored(paint * light * frame.house), stripes);
    return Baked(frame.view_projection * vec4(world, 1.0), colour, stored(haze.rgb * haze.a));
}

@fragment
fn paint_house(baked: Baked) -> @location(0) vec4<f32> {
    let stripe = saturate(abs(fract(baked.colour.w) - 0.5) * 5.0 - 0.4);
    let even = saturate(fwidth(baked.colour.w) * 2.5 - 0.3);
    return vec4(baked.colour.rgb * mix(0.25 + 0.75 * stripe, 0.75, even) + baked.fog, 1.0);
}

@fragment
fn paint_backdrop(screen: Screen) -> @location(0) vec4<f32> {
    if RICH {
        let texels = frame.blur * frame.house_focal * 0.0006;
        return vec4(blurred(house_layer, screen.place, texels), 1.0);
    }
    return vec4(at(house_layer, screen.place), 1.0);
}

struct Placement {
    @location(5) x: vec4<f32>,
    @location(6) y: vec4<f32>,
    @location(7) z: vec4<f32>,
    @location(8) tint: vec4<f32>,
}

struct Prop {
    @builtin(position) clip: vec4<f32>,
    // With the roughness.
    @location(0) normal: vec4<f32>,
    // With the metal.
    @location(1) to_eye: vec4<f32>,
    @location(2) paint: vec3<f32>,
    @location(3) lamp: vec3<f32>,
    @location(4) glow: vec3<f32>,
}

@vertex
fn place_prop(solid: Solid, placement: Placement) -> Prop {
    let rows = mat3x4(placement.x, placement.y, placement.z);
    let local = solid.position + solid.normal * solid.rhythm.x * frame.throb;
    let world = vec4(local, 1.0) * rows;
    let normal = normalize(vec4(solid.normal, 0.0) * rows);
    let is_gem = placement.tint.w;
    let side = mix(team(world.x * 0.22), placement.tint.rgb, is_gem);
    let paint = solid.colour.rgb * mix(vec3(1.0), side, solid.finish.w);
    // A gem is as bright as its tint, so that a spent one is dull all over.
    let bright = max(side.r, max(side.g, side.b));
    let level = mix(frame.house, bright * 0.75, is_gem) * solid.colour.a;
    let neon = frame.house * (1.55 + 0.4 * frame.throb);
    let glow = solid.finish.z * mix(neon, bright * 1.15, is_gem);

    var prop: Prop;
    prop.clip = frame.view_projection * vec4(world, 1.0);
    // Turned so that the middle of the stage, where the set's light comes from, is toward +X.
    let inward = vec3(select(-1.0, 1.0, world.x < 0.0 || is_gem > 0.0), 1.0, 1.0);
    prop.normal = vec4(normal * inward, solid.finish.x);
    prop.to_eye = vec4(normalize(frame.eye - world) * inward, solid.finish.y);
    prop.paint = paint * level * (1.0 - solid.finish.z);
    prop.lamp = mix(side, vec3(1.0), 0.25) * level * (1.0 - solid.finish.z);
    prop.glow = paint * (glow + flash(world, normal) * (1.0 - is_gem));
    return prop;
}

@fragment
fn light_prop(prop: Prop) -> @location(0) vec4<f32> {
    let normal = normalize(prop.normal.xyz);
    let roughness = prop.normal.w;
    let metal = prop.to_eye.w;
    let facing = dot(normal, vec3(0.72, 0.55, 0.42));
    let key = 0.55 * band(facing, 0.1, 0.08) + 0.45 * band(facing, 0.6, 0.08);
    let mirrored = reflect(-prop.to_eye.xyz, normal);
    let aim = dot(normalize(mirrored.xz + 0.001), vec2(0.9, 0.43));
    let glint = band(aim, 1.0 - roughness * 0.3, 0.06) * (1.0 - roughness);
    let rim = band(-normal.x, 0.72, 0.1);
    let shade = mix(vec3(0.4, 0.36, 0.62), vec3(0.16, 0.12, 0.33), metal);
    let diffuse = prop.paint * (shade + key * mix(0.5, 0.24, metal) + rim * vec3(0.1, 0.2, 0.5));
    let shine = prop.lamp * (glint * (0.16 + prop.paint * metal * 0.55) + key * 0.05);
    return vec4(stored(diffuse + shine + prop.glow), 1.0);
}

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

// A record: grooved vinyl round a paper label, with a gilt line between them.
@fragment
fn light_deck(deck: Deck) -> @location(0) vec4<f32> {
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
    let ambient = (vec3(0.3, 0.28, 0.5) + side * 0.14) * wash;

    var colour = paint * (ambient + deck.flash * (1.0 - pool));
    colour += (paint * vec3(0.8, 0.9, 0.5) + vec3(0.5, 0.55, 0.36)) * LIMELIGHT * lime;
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
