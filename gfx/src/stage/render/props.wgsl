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
    let shade = mix(vec3(0.4, 0.36, 0.62), vec3(0.16, 0.12, 0.33), metal) * frame.shade;
    let diffuse = prop.paint * (shade + key * mix(0.5, 0.24, metal) + rim * vec3(0.1, 0.2, 0.5));
    let shine = prop.lamp * (glint * (0.16 + prop.paint * metal * 0.55) + key * 0.05);
    return vec4(stored(diffuse + shine + prop.glow), 1.0);
}
