// Vertex animation: plays the clips that `spectators::Baked` holds.

const CLIP_IDLE = 0u;
const CLIP_BOUNCE = 1u;
const CLIP_CLAP = 2u;
const CLIP_CHEER = 3u;
const CLIP_BOO = 4u;
const CLIP_WAVE = 5u;
const CLIP_COUNT = 6u;

const PART_SKIN = 0u;
const PART_HAIR = 1u;
const PART_SHIRT = 2u;
const PART_TROUSERS = 3u;
const PART_GLOW_STICK = 4u;
const PART_OWN = 5u;

struct VatPoint {
    position: vec3<f32>,
    normal: vec3<f32>,
}

// How many beats a clip lasts.
fn vat_beats(clip: u32) -> f32 {
    return select(2.0, 1.0, clip >= CLIP_BOUNCE && clip <= CLIP_CHEER);
}

// `phase` counts loops of the clip, so its hit is on each whole number. The normal is a little
// short of unit length between frames.
fn vat_pose(
    offsets: texture_2d<f32>,
    normals: texture_2d<f32>,
    bind_position: vec3<f32>,
    column: u32,
    clip: u32,
    phase: f32,
) -> VatPoint {
    let frames = textureDimensions(offsets).y / CLIP_COUNT;
    let playhead = fract(phase) * f32(frames);
    // Just below a whole number, `fract` can round up to 1.
    let passed = min(u32(playhead), frames - 1u);
    let share = playhead - f32(passed);
    let before = vec2(column, clip * frames + passed);
    let after = vec2(column, clip * frames + select(passed + 1u, 0u, passed + 1u == frames));
    let offset = mix(textureLoad(offsets, before, 0).xyz, textureLoad(offsets, after, 0).xyz, share);
    let normal = mix(textureLoad(normals, before, 0).xyz, textureLoad(normals, after, 0).xyz, share);
    return VatPoint(bind_position + offset, normal);
}

// Scales along the spectator's own axes, turns, and then stands it at `feet`. A normal scales
// inversely, to stay square to its surface, and comes out at unit length.
fn vat_place(posed: VatPoint, scale: vec3<f32>, turn: mat3x3<f32>, feet: vec3<f32>) -> VatPoint {
    return VatPoint(feet + turn * (posed.position * scale), normalize(turn * (posed.normal / scale)));
}
