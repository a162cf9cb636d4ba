// Spectators: cards that face the camera, each placed, dressed and animated from its number alone.

// The layout of the sheet that `spectators.rs` draws.
const CELLS = vec2(20.0, 8.0);
const CARD = vec2(1.47, 2.1);
const CLAP = 0.0;
const PUMP = 1.0;
const WAVE = 2.0;
const CHEER = 3.0;
const GROAN = 4.0;
// The part of a cell that each clip needs: left, right and top. Most of a crowd's cost is cards
// covering one another, so they are cut close, and at the hips.
const CROPS = array(
    vec3(0.21, 0.79, 0.8),
    vec3(0.23, 0.83, 0.97),
    vec3(0.23, 0.92, 0.97),
    vec3(0.1, 0.9, 0.97),
    vec3(0.18, 0.82, 0.77),
);
const HIPS = 0.34;

struct Card {
    @builtin(position) clip: vec4<f32>,
    // The sheet's coordinates, then the light, which dies toward the hips.
    @location(0) sheet: vec3<f32>,
    // With the sharpness of edges.
    @location(1) @interpolate(flat) clothes: vec4<f32>,
    @location(2) @interpolate(flat) skin: vec3<f32>,
    @location(3) @interpolate(flat) stick: vec4<f32>,
    @location(4) @interpolate(flat) fog: vec3<f32>,
    @location(5) @interpolate(flat) rim: vec3<f32>,
}

// Four random numbers from 0 to 1.
fn dice(seed: u32) -> vec4<f32> {
    var bits = seed * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return unpack4x8unorm(bits ^ (bits >> 16u)) * 0.999;
}

struct Move {
    clip: f32,
    // From 0 to 1 through the clip's frames.
    swing: f32,
    hop: f32,
    sway: f32,
}

// `temper` is a spectator's own lateness, taste, keenness and slowness to react.
fn dance(temper: vec4<f32>, radius: f32, angle: f32) -> Move {
    let energy = frame.crowd.x;
    let beats = frame.beats + (temper.x - 0.5) * 0.36;
    let bounce = 4.0 * fract(beats) * (1.0 - fract(beats));
    let rock = abs(fract(beats * 0.5 + temper.w * 0.4) * 2.0 - 1.0);
    let zeal = temper.y + energy * 0.4;
    var it = Move(CLAP, bounce, bounce * (0.03 + 0.22 * energy * temper.z), (rock - 0.5) * 0.1);
    it.clip = select(select(CLAP, PUMP, zeal > 0.6), WAVE, zeal > 0.92);
    it.swing = select(bounce, rock, it.clip == WAVE);
    // News travels outward from the stage.
    let delay = radius / frame.venue_radius * 0.22 + temper.w * 0.15;
    let cheering = frame.crowd.y - delay;
    let groaning = frame.crowd.z - delay;
    if cheering > 0.0 && cheering < 0.3 + temper.z * 1.3 {
        it = Move(CHEER, bounce, it.hop + 0.3 * max(sin(min(cheering * 7.0, 3.2)), 0.0), it.sway);
    }
    if groaning > 0.0 && groaning < temper.z * 1.1 - 0.1 && frame.crowd.z < frame.crowd.y {
        it = Move(GROAN, rock, -0.08, it.sway * 0.5);
    }
    // A wave has two crests, on opposite sides of the house.
    let crest = saturate(1.3 - abs(sin(angle - frame.wave.x)) * 6.0) * frame.wave.y;
    if crest > 0.1 + temper.w * 0.2 {
        it = Move(CHEER, bounce, crest * 0.7, it.sway);
    }
    return it;
}

@vertex
fn place_spectator(
    @builtin(vertex_index) index: u32,
    // The radius, the height, the first seat's angle, and the angle between seats.
    @location(0) bench: vec4<f32>,
    // The first spectator's number, and how many there are.
    @location(1) people: vec2<u32>,
) -> Card {
    let seat = index / 4u;
    let seed = (people.x + seat) * 3u + 1u;
    let body = dice(seed);
    let dress = dice(seed + 1u);
    let temper = dice(seed + 2u);

    let angle = bench.z + (f32(seat) + (body.x - 0.5) * 0.7) * bench.w;
    let outward = vec3(sin(angle), 0.0, -cos(angle));
    let it = dance(temper, bench.x, angle);
    let crop = CROPS[u32(it.clip)];
    let corner = select(vec2(crop.x, HIPS), crop.yz, (vec2(index) & vec2(1u, 2u)) != vec2(0u));
    let feet = outward * (bench.x + (body.y - 0.5) * 0.6) + vec3(0.0, bench.y + 0.2 + it.hop, 0.0);
    let size = CARD * (0.86 + 0.26 * body.z) * f32(seat < people.y);
    let facing = select(-1.0, 1.0, fract(body.w * 16.0) > 0.5);
    let across = (corner.x - 0.5) * size.x * facing + corner.y * it.sway * 2.0 * size.x;
    let upright = normalize(frame.up + vec3(0.0, 1.0, 0.0));
    let world = feet + frame.right * across + upright * corner.y * size.y;

    var card: Card;
    card.clip = frame.view_projection * vec4(world, 1.0);
    let cell = vec2(it.clip * 4.0 + round(it.swing * 3.0), floor(body.w * CELLS.y));
    card.sheet = vec3((cell + vec2(corner.x, 1.0 - corner.y)) / CELLS, (corner.y - HIPS) * 3.2);

    // The undecided stand near the middle, and change sides first.
    let loyalty = clamp(outward.x * 1.5, -0.6, 0.6) + (dress.x - 0.5) * 0.9;
    let colour = select(frame.left_colour, frame.right_colour, loyalty > frame.split * 0.7);
    let haze = fog(feet + vec3(0.0, 1.3, 0.0));
    let clear = (1.0 - haze.a) * frame.house;
    let own = 0.5 + 0.5 * cos(6.283 * (dress.y + vec3(0.0, 0.33, 0.67)));
    // Pools of light roam the stands when the camera takes them in.
    let roaming = sin(angle * 5.0 + frame.seconds * 0.9)
        * sin(bench.x / frame.venue_radius * 9.0 - frame.seconds * 0.7);
    let house_lights = (1.0 - frame.blur) * (0.12 + 0.75 * saturate(roaming * 2.0 - 0.7));
    let light = vec3(0.27, 0.21, 0.5) + (colour * 0.7 + 0.4) * house_lights;
    let wash = light * clear * (0.35 + 0.65 * dress.z * dress.z);
    let pixels = frame.house_focal / max(card.clip.w, 0.1);
    card.clothes = vec4(mix(own, colour, 0.55) * wash, max(pixels * 0.22, 2.5));
    card.skin = mix(vec3(0.6, 0.38, 0.3), vec3(1.25, 0.95, 0.75), dress.w) * wash;
    card.rim = mix(colour, vec3(0.5, 0.5, 1.0), 0.35) * clear * 0.45;
    let charge = 0.4 + 0.6 * temper.z * temper.z + 0.15 * frame.throb;
    let glow = charge * mix(frame.house, clear, frame.blur);
    card.fog = haze.rgb * haze.a;
    let stick = select(colour, vec3(0.4, 0.8, 1.0), dress.w > 0.93) * glow * 1.45;
    // A stick thinner than a pixel is swollen, so that the far stands still glitter.
    card.stick = vec4(stick + card.fog, min(1.2 / pixels, 0.16) * temper.z);
    return card;
}

@fragment
fn paint_spectator(card: Card) -> @location(0) vec4<f32> {
    let field = textureSampleLevel(spectator_sheet, smooth_sampler, card.sheet.xy, 0.0);
    let inside = saturate((field + vec4(0.0, 0.0, card.stick.w, 0.0) - 0.5) * card.clothes.w + 0.5);
    let cover = max(inside.r, inside.b);
    if cover < 0.25 {
        discard;
    }
    let lit = mix(card.clothes.rgb, card.skin, inside.g) + card.rim * (1.0 - inside.a);
    let colour = mix(lit * saturate(card.sheet.z) + card.fog, card.stick.rgb, inside.b / cover);
    return vec4(stored(colour) * cover, cover);
}
