// The fighters' procedural surfaces. Patterns are solid, in the rest pose's metres, and fade to
// their mean before they get finer than a pixel.

struct FighterSurface {
    // Linear.
    colour: vec3<f32>,
    roughness: f32,
    // In the space of the normal that was given.
    normal: vec3<f32>,
    metal: f32,
    // Linear light to add, which passes 1 where it should bloom.
    glow: vec3<f32>,
    // 1 is open.
    occlusion: f32,
}

// In the order of `Surface`.
const SURFACE_PAINT = 0u;
const SURFACE_FLAME = 1u;
const SURFACE_EBONY = 2u;
const SURFACE_GOLD = 3u;
const SURFACE_CHROME = 4u;
const SURFACE_SATIN = 5u;
const SURFACE_PORCELAIN = 6u;
const SURFACE_VINYL = 7u;
const SURFACE_GRILLE = 8u;
const SURFACE_PAPER = 9u;
const SURFACE_VALVE = 10u;
const SURFACE_NEON = 11u;
const SURFACE_LACQUER = 12u;
const SURFACE_DENIM = 13u;
const SURFACE_INK = 14u;

// A triangle wave from -1 to 1 with a period of 1, rounded off. It is far cheaper than a sine on
// a software renderer, which runs every branch below for every pixel.
fn surface_wave(phase: vec4<f32>) -> vec4<f32> {
    let ramp = abs(fract(phase) - 0.5) * 2.0;
    return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

// Smooth blotches from -1 to 1, about a unit across.
fn surface_blotch(p: vec3<f32>) -> f32 {
    let warp = surface_wave(p.yzxy * vec4(0.31, 0.43, 0.37, 0.71) + p.zxyx * 0.23);
    let waves = surface_wave(p.xyzx * vec4(0.53, 0.47, 0.59, 0.29) + warp * 0.45);
    return dot(waves, vec4(0.3, 0.3, 0.25, 0.15));
}

// The bands of a studio mirrored in polished metal: bright above, dark at the horizon.
fn surface_mirror(normal: vec3<f32>) -> f32 {
    let up = normal.y + 0.3 * normal.x;
    let horizon = smoothstep(-0.42, -0.3, up) * (1.0 - smoothstep(-0.04, 0.02, up));
    return 0.8 + 0.6 * smoothstep(0.4, 0.5, up) - 0.6 * horizon;
}

// Takes derivatives, so call it from a fragment shader's uniform control flow.
//   kind, paint: the vertex's `surface` and `colour`      rest: its unskinned `position`
//   world, normal: skinned, with the normal of unit length
//   pulse: 1 on the beat, falling to 0
fn fighter_surface(
    kind: u32, paint: vec4<f32>, rest: vec3<f32>, world: vec3<f32>, normal: vec3<f32>, pulse: f32,
) -> FighterSurface {
    // Within 1% of the sRGB curve.
    let base = paint.rgb * (paint.rgb * (paint.rgb * 0.305306 + 0.682171) + 0.012523);
    var s = FighterSurface(base, 0.6, normal, 0.0, vec3(0.0), paint.a);
    let pixel = length(fwidth(rest));
    let fine = 1.0 - smoothstep(0.003, 0.008, pixel);
    let coarse = 1.0 - smoothstep(0.008, 0.022, pixel);
    let blotch = surface_blotch(rest * 17.0);
    // Book-matched flames that meet in a chevron, the grain along them, and a diagonal weave.
    let waves = surface_wave(vec4(
        rest.y * 27.0 + (blotch * 0.55 - abs(rest.x) * 9.0) * f32(kind == SURFACE_FLAME),
        (rest.x + rest.z * 0.7) * 75.0 + blotch * 0.6,
        (rest.x + rest.y + rest.z) * 42.0,
        (rest.x - rest.y + rest.z * 0.6) * 42.0,
    ));
    let weave = waves.z * waves.w;
    var height = 0.0;
    switch kind {
        case SURFACE_FLAME: {
            let flame = waves.x * (0.7 + 0.5 * blotch) * coarse;
            s.colour *= 1.0 + flame * vec3(0.2, 0.33, 0.4) + waves.y * fine * 0.07;
            s.roughness = 0.22;
            s.glow = s.colour * 0.06;
        }
        case SURFACE_EBONY: {
            s.colour *= 1.0 + waves.y * fine * 0.15;
            s.roughness = 0.25;
        }
        case SURFACE_GOLD, SURFACE_CHROME: {
            s.colour *= surface_mirror(normal);
            s.roughness = select(0.15, 0.28, kind == SURFACE_GOLD);
            s.metal = 1.0;
            s.glow = s.colour * 0.1;
        }
        case SURFACE_SATIN: {
            s.roughness = 0.5;
            height = blotch * 0.0004;
        }
        case SURFACE_PORCELAIN: {
            // A face reads best evenly lit and free of smudges.
            s.roughness = 0.55;
            s.occlusion = 1.0;
            s.glow = base * 0.14;
        }
        case SURFACE_VINYL: {
            let scuff = smoothstep(0.55, 0.7, blotch + 0.2 * waves.y * fine) * coarse;
            s.colour = base * (1.0 + 0.2 * blotch) + scuff * 0.035;
            s.roughness = 0.5 + 0.35 * scuff;
            height = weave * fine * 0.00012;
        }
        case SURFACE_GRILLE: {
            s.colour *= 1.0 + 0.9 * weave * coarse;
            s.occlusion *= 0.85 + 0.15 * weave * coarse;
            s.roughness = 0.9;
            height = weave * fine * 0.0006;
        }
        case SURFACE_PAPER: {
            s.roughness = 0.75;
            s.glow = base * (0.1 + 0.9 * pulse);
        }
        case SURFACE_VALVE: {
            // Smoked glass, with the filament showing where it faces the stalls.
            let plate = smoothstep(0.72, 0.8, normal.z) * (1.0 - 0.5 * step(0.7, waves.x) * coarse);
            let filament = smoothstep(0.95, 0.98, normal.z) * base.r;
            s.colour = vec3(0.1, 0.09, 0.22);
            s.roughness = 0.08;
            s.glow = (base * (0.1 + plate) + filament * vec3(0.8, 0.7, 0.25)) * (0.9 + 1.2 * pulse);
        }
        case SURFACE_NEON: {
            s.occlusion = 1.0;
            s.glow = base * (0.8 + 0.9 * pulse);
        }
        case SURFACE_LACQUER: {
            s.colour *= 1.0 + 0.03 * weave * fine;
            s.roughness = 0.18;
            s.glow = base * 0.06;
        }
        case SURFACE_DENIM: {
            s.colour *= 1.0 + 0.2 * waves.z * fine + 0.2 * blotch;
            s.roughness = 0.95;
            height = blotch * 0.002;
        }
        case SURFACE_INK: {
            // Drawn on, so it mostly keeps its colour in any light.
            s.colour = base * 0.45;
            s.roughness = 1.0;
            s.occlusion = 1.0;
            s.glow = base * 0.5;
        }
        default: {}
    }
    // Bump mapping without tangents, from the height's slope across the screen.
    let across = cross(dpdy(world), normal);
    let down = cross(normal, dpdx(world));
    let area = dot(dpdx(world), across);
    let slope = (dpdx(height) * across + dpdy(height) * down) * sign(area);
    s.normal = normalize(normal * (abs(area) + 1e-12) - slope);
    return s;
}
