// Bloom, edge smoothing and tone mapping.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(0) var bloom: texture_2d<f32>;

// Keeps what is bright, at a quarter of the size.
@fragment
fn gather(screen: Screen) -> @location(0) vec4<f32> {
    let colour = blurred(source, screen.place, 1.0) * 2.0;
    let peak = max(colour.r, max(colour.g, colour.b));
    let share = saturate((peak - 0.6) * 1.1);
    return vec4(stored(colour) * share * share, 1.0);
}

// Blurs one level into the next. On the way back up, some of the sharper level shows through.
@fragment
fn spread(screen: Screen) -> @location(0) vec4<f32> {
    return vec4(blurred(source, screen.place, 1.0) * 0.9, 0.55);
}

fn luma(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3(0.35, 0.5, 0.15));
}

// Blurs along an edge, never across it.
fn smoothed(place: vec2<f32>) -> vec3<f32> {
    let half = 0.5 / frame.size;
    let falling = luma(at(source, place + half)) - luma(at(source, place - half));
    let rising = luma(at(source, place + vec2(half.x, -half.y))) - luma(at(source, place - vec2(half.x, -half.y)));
    let along = vec2(rising - falling, rising + falling);
    let step = along / (max(abs(along.x), abs(along.y)) + 0.02) * half * 1.2;
    return 0.5 * (at(source, place + step) + at(source, place - step));
}

// Leaves the palette alone, and rolls what is brighter off toward white.
fn tone_mapped(colour: vec3<f32>) -> vec3<f32> {
    let over = max(colour - 0.8, vec3(0.0));
    let spill = max(max(over.r, max(over.g, over.b)) - 0.3, 0.0) * 0.3;
    return saturate(min(colour, vec3(0.8)) + over / (1.0 + over * 3.8) + spill);
}

@fragment
fn develop(screen: Screen) -> @location(0) vec4<f32> {
    var colour: vec3<f32>;
    if RICH {
        colour = at(source, screen.place) * 2.0;
    } else {
        colour = smoothed(screen.place) * 2.0;
    }
    colour += at(bloom, screen.place) * 1.1 * saturate(1.1 - colour * 0.7);
    let out = screen.place - 0.5;
    let vignette = 1.0 - dot(out, out) * 0.7;
    let calm = 1.0 - frame.calm * 0.75 * smoothstep(0.48, 0.22, screen.place.x);
    colour = mix(vec3(0.045, 0.035, 0.11), tone_mapped(colour), frame.exposure * vignette * calm);
    if SRGB_TARGET {
        // The target will encode, so decode: a cubic within a level of the sRGB curve.
        colour *= 0.0125 + colour * (0.6822 + colour * 0.3053);
    }
    return vec4(colour, 1.0);
}
