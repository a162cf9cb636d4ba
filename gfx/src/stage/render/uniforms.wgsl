// What every shader of the stage shares. Colours are display brightness, not linear light: flat
// effects blend as they do in paint, and a band of shade is the colour that was picked for it.

// Of each fighter. The same as in `fighters/mod.rs`.
const JOINTS_MAX = 256u;

// The same as `Frame` in `uniforms.rs`.
struct Frame {
    view_projection: mat4x4<f32>,
    shadow_projection: mat4x4<f32>,
    eye: vec3<f32>,
    venue_radius: f32,
    right: vec3<f32>,
    // Pixels of the house's layer to a metre, a metre away.
    house_focal: f32,
    up: vec3<f32>,
    blur: f32,
    left_colour: vec3<f32>,
    favour: f32,
    right_colour: vec3<f32>,
    mirror_match: f32,
    flash_position: vec3<f32>,
    beats: f32,
    flash_colour: vec3<f32>,
    throb: f32,
    // The energy, then the seconds since a cheer and since a groan.
    crowd: vec3<f32>,
    seconds: f32,
    // The pool's X, its radius and its brightness.
    limelight: vec3<f32>,
    house: f32,
    // Where the sides' colours meet, from -1 on the left to 1 and beyond.
    split: f32,
    exposure: f32,
    calm: f32,
    // Seat groups nearer than this are meshes.
    mesh_reach: f32,
    // The stage's layer, in pixels.
    size: vec2<f32>,
    // The angle that a stadium wave has reached, and its height.
    wave: vec2<f32>,
    // The rest are described in `Ambience` and `Show`.
    air: vec3<f32>,
    haze: f32,
    glow: vec3<f32>,
    lift: f32,
    stain: vec3<f32>,
    swing_beats: f32,
    shade: vec3<f32>,
    zeal: f32,
    crowd_light: vec3<f32>,
    roaming: f32,
    clothes: vec4<f32>,
    held: vec4<f32>,
    spread: f32,
    hop: f32,
    keen_hop: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> joints: array<mat4x4<f32>, 2u * JOINTS_MAX>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var effect_sheet: texture_2d<f32>;

const LIMELIGHT = vec3(1.0, 0.957, 0.863);
const INK = vec3(0.035, 0.02, 0.075);

// The most that a layer holds. What passes 1 blooms.
const BRIGHTEST = 1.6;

fn stored(colour: vec3<f32>) -> vec3<f32> {
    return colour * (1.0 / BRIGHTEST);
}

// A step at `at`, spread over `width`.
fn band(value: f32, at: f32, width: f32) -> f32 {
    return saturate((value - at) / width + 0.5);
}

// The colour of the lights at `across`, from -1 on the left to 1.
fn team(across: f32) -> vec3<f32> {
    return mix(frame.left_colour, frame.right_colour, band(across, frame.split, 0.12));
}

// The glow of the air: brightest low behind the stage, and stained by each side's lights.
fn air(world: vec3<f32>) -> vec3<f32> {
    let place = world / frame.venue_radius;
    let low = saturate(0.95 - place.y * 2.3);
    let across = place.x / (length(place.xz) + 0.05) * 1.6;
    let stain = mix(frame.left_colour, frame.right_colour, band(across, frame.split, 1.2));
    let glow = frame.glow + stain * frame.stain;
    return (frame.air + glow * low * low) * (0.25 + 0.75 * frame.house);
}

// The one fog, as a colour and an amount. It is fitted to the venue, and begins behind the stage.
fn fog(world: vec3<f32>) -> vec4<f32> {
    let beyond = distance(world, frame.eye) - length(frame.eye) * 0.8 - 7.0;
    let depth = max(beyond, 0.0) / max(frame.venue_radius, 30.0) * 3.2 * frame.haze;
    return vec4(air(world), 0.8 * depth / (depth + 0.62));
}

// The light of the latest blow.
fn flash(world: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let toward = frame.flash_position - world;
    let squared = dot(toward, toward);
    let facing = band(dot(toward, normal) * inverseSqrt(squared + 0.001), 0.35, 0.2);
    return frame.flash_colour * facing / (1.0 + squared * 0.6);
}

// Printer's dots on the screen, which grow until they join as `amount` goes from 0 to 1.
fn halftone(pixel: vec2<f32>, amount: f32) -> f32 {
    let pitch = max(frame.size.y / 130.0, 5.0);
    let cell = fract(vec2(pixel.x + pixel.y, pixel.x - pixel.y) * 0.7071 / pitch) - 0.5;
    return saturate((amount * 0.82 - length(cell)) * pitch);
}

struct Screen {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) place: vec2<f32>,
}

// One triangle over the whole picture, behind everything.
@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Screen {
    let place = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    return Screen(vec4(place * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 1.0, 1.0), place);
}

// The mean of four samples round a place, `texels` away along each axis.
fn blurred(picture: texture_2d<f32>, place: vec2<f32>, texels: f32) -> vec3<f32> {
    let step = texels / vec2<f32>(textureDimensions(picture));
    return 0.25 * (at(picture, place + step) + at(picture, place - step)
        + at(picture, place + vec2(step.x, -step.y)) + at(picture, place - vec2(step.x, -step.y)));
}

fn at(picture: texture_2d<f32>, place: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(picture, smooth_sampler, place, 0.0).rgb;
}
