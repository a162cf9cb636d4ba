// The third tier of material: a fighter's surface, with a tint, banded light and a rim. Each
// fighter has a channel of lights that reach nothing else. The instance is the side: 0 or 1.

struct Skin {
    @builtin(instance_index) side: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) joints: vec4<u32>,
    @location(3) weights: vec4<f32>,
    @location(4) paint: vec4<f32>,
    @location(5) surface: u32,
    @location(6) outline: f32,
}

fn skinning(skin: Skin) -> mat4x4<f32> {
    let joint = skin.joints + skin.side * JOINTS_MAX;
    return joints[joint.x] * skin.weights.x + joints[joint.y] * skin.weights.y
        + joints[joint.z] * skin.weights.z + joints[joint.w] * skin.weights.w;
}

@vertex
fn place_shadow(skin: Skin) -> @builtin(position) vec4<f32> {
    return frame.shadow_projection * vec4((skinning(skin) * vec4(skin.position, 1.0)).xyz, 1.0);
}

// The back of a hull, swollen by the same number of pixels wherever the camera is.
@vertex
fn place_ink(skin: Skin) -> @builtin(position) vec4<f32> {
    let matrix = skinning(skin);
    let world = (matrix * vec4(skin.position, 1.0)).xyz;
    let normal = normalize((matrix * vec4(skin.normal, 0.0)).xyz);
    // A brush leans harder underneath.
    let weight = skin.outline * (select(0.0031, 0.0025, RICH) - 0.0006 * normal.y);
    let width = weight * min(distance(world, frame.eye), 10.0);
    return frame.view_projection * vec4(world + normal * width, 1.0);
}

@fragment
fn paint_ink() -> @location(0) vec4<f32> {
    return vec4(stored(INK), 1.0);
}

struct Body {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) rest: vec3<f32>,
    @location(3) paint: vec4<f32>,
    @location(4) @interpolate(flat) surface: u32,
    // -1 on the left and 1 on the right.
    @location(5) @interpolate(flat) side: f32,
}

// The second of two alike has its warm colours and greens, and its bare porcelain, dyed in its
// side's colour.
fn dyed(skin: Skin) -> vec3<f32> {
    let paint = skin.paint.rgb;
    let dye = saturate(frame.right_colour * 1.3 - 0.3);
    let warmth = max(paint.r, paint.g);
    if warmth > paint.b * 1.2 {
        return mix(vec3(min(paint.b, paint.g)), vec3(warmth), dye);
    }
    let is_bare = skin.surface == SURFACE_PORCELAIN && paint.r > paint.b * 0.9;
    return select(paint, paint * (0.55 + 0.45 * dye), is_bare);
}

@vertex
fn place_body(skin: Skin) -> Body {
    let matrix = skinning(skin);
    let world = (matrix * vec4(skin.position, 1.0)).xyz;
    let normal = (matrix * vec4(skin.normal, 0.0)).xyz;
    let is_second = frame.mirror_match * f32(skin.side);
    let paint = vec4(mix(skin.paint.rgb, dyed(skin), is_second), skin.paint.a);
    let clip = frame.view_projection * vec4(world, 1.0);
    let side = f32(skin.side) * 2.0 - 1.0;
    return Body(clip, world, normal, skin.position, paint, skin.surface, side);
}

@fragment
fn light_body(body: Body) -> @location(0) vec4<f32> {
    let round = normalize(body.normal);
    let surface =
        fighter_surface(body.surface, body.paint, body.rest, body.world, round, frame.throb);
    let paint = sqrt(max(surface.colour, vec3(0.0)));
    let normal = select(round, surface.normal, RICH);
    let to_eye = normalize(frame.eye - body.world);
    let own = select(frame.left_colour, frame.right_colour, body.side > 0.0);
    // From 0 for a fighter who has lost the limelight, to 1 for one who has it all.
    let fame = 0.5 + 0.5 * frame.favour * body.side;

    let key = normalize(vec3(-0.6 * body.side, 0.66, 0.45));
    let facing = dot(normal, key) - (1.0 - surface.occlusion) * 0.75;
    let soft = select(0.14, fwidth(facing) + 0.02, RICH);
    var lit = band(facing, 0.3, soft);
    if RICH {
        lit = max(lit, 0.4 * halftone(body.clip.xy, saturate(facing * 2.0)));
    }
    let deep = band(facing, -0.2, soft);
    let shade = mix(vec3(0.4, 0.32, 0.6), vec3(0.62, 0.5, 0.74), deep);
    let lamp = mix(vec3(0.7, 0.68, 0.94), LIMELIGHT * 1.12, saturate(fame * 1.8));
    let light = mix(shade * (0.75 + 0.4 * fame), lamp + band(facing, 0.78, soft) * 0.12, lit);
    var colour = paint * light + vec3(0.015, 0.012, 0.045);

    let polish = 1.0 - surface.roughness;
    let glint = band(dot(normal, normalize(key + to_eye)), 0.94 + polish * 0.05, 0.012) * lit;
    colour += mix(lamp * 0.55, paint, surface.metal) * glint * polish * polish * polish;

    // A hard rim in the fighter's own colour from behind, and the limelight's from above.
    let edge = 1.0 - dot(round, to_eye);
    let behind = dot(round.xy, vec2(0.94 * body.side, 0.2));
    let rim = band(edge * behind, 0.36, soft * 0.6) * surface.occlusion;
    colour += (own * 0.75 + paint * 0.15) * rim;
    colour += LIMELIGHT * band(edge * round.y, 0.46, soft * 0.6) * fame * 0.4 * surface.occlusion;
    colour += vec3(0.05, 0.1, 0.2) * band(-edge * behind, 0.45, soft) * (1.0 - lit);
    colour += (paint * 0.5 + edge * 0.6) * flash(body.world, round);
    return vec4(stored(sqrt(colour * colour + surface.glow)), 1.0);
}
