// Bloom, edge smoothing and tone mapping.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(0) var bloom: texture_2d<f32>;

// Keeps what is bright, at a quarter of the size.
@fragment
fn gather(screen: Screen) -> @location(0) vec4<f32> {
    let colour = blurred(source, screen.place, 1.0) * BRIGHTEST;
    let peak = max(colour.r, max(colour.g, colour.b));
    let share = saturate((peak - 0.9) * 1.7);
    return vec4(stored(colour) * share, 1.0);
}

// Blurs one level into the next. On the way back up, some of the sharper level shows through.
@fragment
fn spread(screen: Screen) -> @location(0) vec4<f32> {
    return vec4(blurred(source, screen.place, 1.0) * 0.9, 0.55);
}

// Blurs along an edge, never across it. Pixels are shaded in squares of four: each looks at its
// own outer corner, and derivatives compare what they saw.
fn smoothed(screen: Screen) -> vec3<f32> {
    let half = 0.5 / frame.size;
    let outward = fract(floor(screen.clip.xy) * 0.5) * 4.0 - 1.0;
    let corner = dot(at(source, screen.place + half * outward), vec3(0.35, 0.5, 0.15));
    let along = vec2(-dpdy(corner), dpdx(corner));
    let step = along * half * (1.3 / (max(abs(along.x), abs(along.y)) + 0.012));
    return 0.5 * (at(source, screen.place + step) + at(source, screen.place - step));
}

// Leaves the palette alone, and rolls off what is brighter without changing its hue.
fn tone_mapped(colour: vec3<f32>) -> vec3<f32> {
    let peak = max(max(colour.r, colour.g), max(colour.b, 0.001));
    let over = clamp(peak - 0.85, 0.0, 0.3);
    let rolled = colour * ((min(peak, 1.15) - over * over / 0.6) / peak);
    // What is bright in every channel is white, whatever its hue.
    return max(rolled, vec3(min(min(colour.r, colour.g), colour.b) * 0.97));
}

@fragment
fn develop(screen: Screen) -> @location(0) vec4<f32> {
    var colour = at(source, screen.place);
    if RICH {
        colour += at(bloom, screen.place) * 0.55;
    }
    return graded(colour, screen.place);
}

@fragment
fn develop_smoothly(screen: Screen) -> @location(0) vec4<f32> {
    return graded(smoothed(screen), screen.place);
}

fn graded(colour: vec3<f32>, place: vec2<f32>) -> vec4<f32> {
    let out = place - 0.5;
    let corner = dot(out, out);
    let vignette = 1.0 - corner * corner * 1.9;
    let calm = 1.0 - frame.calm * saturate(1.7 - place.x * 3.8) * 0.75;
    let level = frame.exposure * vignette * calm;
    return vec4(mix(vec3(0.045, 0.035, 0.11), tone_mapped(colour * BRIGHTEST), level), 1.0);
}
