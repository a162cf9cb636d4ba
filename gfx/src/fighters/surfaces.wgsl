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

// Takes derivatives, so call it from a fragment shader's uniform control flow.
//   kind, paint: the vertex's `surface` and `colour`      rest: its unskinned `position`
//   world, normal: skinned, with the normal of unit length
//   pulse: 1 on the beat, falling to 0
fn fighter_surface(
    kind: u32, paint: vec4<f32>, rest: vec3<f32>, world: vec3<f32>, normal: vec3<f32>, pulse: f32,
) -> FighterSurface {
    let colour = pow(paint.rgb, vec3(2.2));
    var s = FighterSurface(colour, 0.6, normal, 0.0, vec3(0.0), paint.a);
    if kind == 11u {
        s.glow = colour * (1.0 + pulse);
    }
    return s;
}
