// One spectator: placed, dressed and animated from their number alone, at every level of detail.

// The same as `ImpostorBounds` in `impostors.rs`.
struct ImpostorBounds {
    builds: u32,
    // 0 for an artist's model, which keeps its own colours.
    tinted: f32,
    // The left, bottom, right and top of each build in each clip from each side, in metres.
    boxes: array<vec4<f32>, 384>,
}

@group(1) @binding(0) var offsets: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var<uniform> bounds: ImpostorBounds;

const TAU = 6.2831853;

struct SeatGroup {
    // The radius, the height, the first seat's angle, and the angle between seats.
    @location(4) row: vec4<f32>,
    // The first spectator's number, and how many there are.
    @location(5) people: vec2<u32>,
}

// Four random numbers from 0 to 1.
fn dice(seed: u32) -> vec4<f32> {
    var bits = seed * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return unpack4x8unorm(bits ^ (bits >> 16u)) * 0.999;
}

struct Move {
    clip: u32,
    // In loops of the clip.
    phase: f32,
    hop: f32,
}

// `temper` is a spectator's own lateness, taste, keenness and slowness to react.
fn dance(temper: vec4<f32>, radius: f32, angle: f32) -> Move {
    let energy = frame.crowd.x;
    let beats = frame.beats + (temper.x - 0.5) * frame.spread + floor(fract(temper.w * 8.0) * 2.0);
    var hop = 4.0 * fract(beats) * (1.0 - fract(beats)) * (frame.hop + frame.keen_hop * energy * temper.z);
    let zeal = temper.y + energy * 0.4 + frame.zeal;
    var clip = select(CLIP_IDLE, CLIP_CLAP, zeal > 0.3);
    clip = select(select(clip, CLIP_BOUNCE, zeal > 0.58), CLIP_WAVE, zeal > 0.98);
    // Those who never hop only half rise, for a cheer or a wave.
    let leap = select(0.4, 1.0, frame.keen_hop > 0.0);
    // News travels outward from the stage.
    let delay = radius / frame.venue_radius * 0.4 + temper.w * 0.15 - 0.08;
    let cheering = frame.crowd.y - delay;
    let groaning = frame.crowd.z - delay;
    if cheering > 0.0 && cheering < 0.3 + temper.z * 1.3 {
        clip = CLIP_CHEER;
        hop += 0.3 * max(sin(min(cheering * 7.0, 3.2)), 0.0) * leap;
    }
    if groaning > 0.0 && groaning < temper.z * 1.1 - 0.1 && frame.crowd.z < frame.crowd.y {
        clip = CLIP_BOO;
        hop = 0.0;
    }
    let wave = crest(angle);
    clip = select(clip, CLIP_WAVE, wave > 0.1 + temper.w * 0.2);
    return Move(clip, beats / vat_beats(clip), mix(hop, 0.7 * leap, wave));
}

// How high a stadium wave stands at an angle. It has two crests, on opposite sides of the house.
fn crest(angle: f32) -> f32 {
    return saturate(1.3 - abs(sin(angle - frame.wave.x)) * 6.0) * frame.wave.y;
}

struct Spectator {
    feet: vec3<f32>,
    // Their turn about the vertical, from facing +Z.
    heading: f32,
    // Their width and height, against their build's. Zero in an empty seat.
    size: vec2<f32>,
    doing: Move,
    // Turns a pigment into a stored colour.
    tints: mat3x3<f32>,
    fog: vec3<f32>,
}

// A seat group's mesh has a fixed build in each slot, so each group shuffles its slots.
fn spectator(group: SeatGroup, slot: u32) -> Spectator {
    let shuffle = vec2<u32>(dice(group.people.x * 4u + 3u).xy * f32(GROUP_SEATS));
    let seat = (slot * (shuffle.x | 1u) + shuffle.y) % GROUP_SEATS;
    let seed = (group.people.x + seat) * 4u;
    let body = dice(seed);
    let dress = dice(seed + 1u);
    let temper = dice(seed + 2u);

    let radius = group.row.x;
    let angle = group.row.z + (f32(seat) + (body.x - 0.5) * 0.6) * group.row.w;
    let outward = vec3(sin(angle), 0.0, -cos(angle));
    var it: Spectator;
    it.doing = dance(temper, radius, angle);
    it.feet = outward * (radius + (body.y - 0.5) * 0.6) + vec3(0.0, group.row.y + it.doing.hop, 0.0);
    it.heading = (body.w - 0.5) * 0.9 - angle;
    let girth = vec2(0.92 + 0.2 * fract(body.w * 16.0), 1.0);
    it.size = girth * (0.97 + 0.23 * body.z) * f32(seat < group.people.y);

    // The undecided stand near the middle, and change sides first.
    let loyalty = clamp(outward.x * 1.5, -0.6, 0.6) + (dress.x - 0.5) * 0.9;
    let colour = select(frame.left_colour, frame.right_colour, loyalty > frame.split * 0.7);
    let haze = fog(it.feet + vec3(0.0, 1.3, 0.0));
    let clear = (1.0 - haze.a) * frame.house;
    let own = abs(fract(dress.y + vec3(0.0, 0.33, 0.67)) * 2.0 - 1.0);
    // Pools of light roam the stands when the camera takes them in, and one follows a wave.
    let roaming = sin(angle * 5.0 + frame.seconds * 0.9)
        * sin(radius / frame.venue_radius * 9.0 - frame.seconds * 0.7);
    let pool = saturate(roaming * 2.0 - 0.7) * (0.8 - frame.wave.y * 0.55);
    let pools = max(pool, crest(angle)) * frame.roaming;
    let lamps = colour * colour * 0.7 + vec3(0.46, 0.38, 0.56);
    let light = frame.crowd_light + lamps * (1.0 - frame.blur) * (0.26 + pools);
    let wash = stored(light * clear * (0.45 + 0.6 * dress.z * dress.z));
    let skin = mix(vec3(0.6, 0.38, 0.3), vec3(1.25, 0.95, 0.75), dress.w) * wash;
    let charge = 0.45 + 0.6 * temper.z * temper.z + 0.15 * frame.throb;
    let glow = charge * mix(frame.house, clear, frame.blur) * 1.45;
    let held = select(colour, vec3(0.4, 0.8, 1.0), dress.w > 0.93);
    let stick = stored(mix(held, frame.held.rgb, frame.held.a) * glow);
    let clothes = mix(mix(own, colour, 0.55), frame.clothes.rgb, frame.clothes.a);
    let lit = wash * (0.9 + colour * 0.8);
    it.tints = mat3x3(
        mix(vec3(lit.r, 0.0, 0.0), skin, bounds.tinted),
        mix(vec3(0.0, lit.g, 0.0), clothes * wash, bounds.tinted),
        mix(vec3(0.0, 0.0, lit.b), stick, bounds.tinted),
    );
    it.fog = stored(haze.rgb * haze.a);
    return it;
}

struct Point {
    @location(0) position: vec3<f32>,
    @location(1) column: u32,
    @location(2) colour: vec4<f32>,
    @location(3) part: u32,
}

fn pose(point: Point, clip: u32, phase: f32) -> VatPoint {
    var posed = vat_pose(offsets, normals, point.position, point.column, clip, phase);
    // Thick enough for the far stands to glitter.
    posed.position += posed.normal * select(0.0, 0.014, point.part == PART_GLOW_STICK);
    return posed;
}

// How much skin, clothes and glow a point shows, or on an artist's model its red, green and blue.
// It is lit in the spectator's own space, from the stage, so that a mesh and its impostor agree.
fn pigment(point: Point, posed: VatPoint) -> vec3<f32> {
    let key = 0.62 + 0.5 * saturate(dot(posed.normal, vec3(0.45, 0.45, 0.9)));
    let rim = 0.4 * saturate(dot(posed.normal, vec3(-0.6, 1.2, -0.3)) - 0.2);
    // The light dies toward the knees.
    let open = saturate((posed.position.y - KNEES) * 1.5);
    var parts = vec3(select(1.0, 0.22, point.part == PART_HAIR), 0.0, 0.0);
    parts = select(parts, vec3(0.0, 0.9, 0.0), point.part == PART_SHIRT);
    parts = select(parts, vec3(0.0, 0.45, 0.0), point.part == PART_TROUSERS);
    let tinted = parts * point.colour.g * key + vec3(0.0, 0.0, rim);
    let shown = mix(point.colour.rgb * key, tinted, bounds.tinted) * open;
    return select(min(shown, vec3(1.0)), vec3(0.0, 0.0, 1.0), point.part == PART_GLOW_STICK);
}

fn turn_about_y(angle: f32) -> mat3x3<f32> {
    let across = vec3(cos(angle), 0.0, -sin(angle));
    return mat3x3(across, vec3(0.0, 1.0, 0.0), vec3(-across.z, 0.0, across.x));
}
