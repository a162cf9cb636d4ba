// Slabs, glyphs and icons. Each finds how many pixels deep inside its shape a pixel is.

@group(0) @binding(0) var texels: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) place: vec4f,
    @location(1) @interpolate(linear) fill: vec4f,
    @location(2) @interpolate(linear) edge: vec4f,
    @location(3) @interpolate(linear) trim: vec2f,
}

@vertex
fn vertex(
    @location(0) clip: vec2f,
    @location(1) place: vec4f,
    @location(2) fill: vec4f,
    @location(3) edge: vec4f,
    @location(4) trim: vec2f,
) -> Corner {
    return Corner(vec4f(clip, 0.0, 1.0), place, fill, edge, trim);
}

fn covered(colour: vec4f, depth: f32) -> vec4f {
    return vec4f(colour.rgb, colour.a * saturate(depth + 0.5));
}

// `place` is the offset from the middle, then half the size.
fn slab_depth(place: vec4f) -> f32 {
    let depth = place.zw - abs(place.xy);
    return min(depth.x, depth.y);
}

// `trim.x` is the width of the edge.
@fragment
fn slab(in: Corner) -> @location(0) vec4f {
    let depth = slab_depth(in.place);
    return covered(mix(in.edge, in.fill, saturate(depth - in.trim.x + 0.5)), depth);
}

// `trim` is the pitch of the dots, then their radius as a share of it.
@fragment
fn halftone(in: Corner) -> @location(0) vec4f {
    let at = in.position.xy;
    let cell = fract(vec2f(at.x + at.y, at.x - at.y) * (0.7071 / in.trim.x)) - 0.5;
    let in_dot = (in.trim.y - length(cell)) * in.trim.x - 0.4;
    return covered(in.fill, min(in_dot, slab_depth(in.place)));
}

// `place` is a spot in the atlas, then the gain and offset that turn its value into pixels.
@fragment
fn field(in: Corner) -> @location(0) vec4f {
    let value = textureSampleLevel(texels, smoothly, in.place.xy, 0.0).r;
    return covered(in.fill, value * in.place.z + in.place.w);
}

// `trim` is a spot in the picture, whose colours are already multiplied by their alpha.
@fragment
fn picture(in: Corner) -> @location(0) vec4f {
    let tint = covered(in.fill, slab_depth(in.place));
    return textureSampleLevel(texels, smoothly, in.trim, 0.0) * vec4f(tint.rgb, 1.0) * tint.a;
}

@fragment
fn backdrop(in: Corner) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(texels, smoothly, in.trim, 0.0).rgb * in.fill.rgb, 1.0);
}

// As a picture, but with hard edges, and washed toward `edge`.
@fragment
fn cutout(in: Corner) -> @location(0) vec4f {
    let texel = textureSampleLevel(texels, smoothly, in.trim, 0.0);
    return vec4f(mix(texel.rgb, in.edge.rgb * texel.a, in.edge.a), texel.a) * in.fill.a;
}

// `place.xy` runs from -1 to 1, and `trim.x` is how much it hides of what is behind.
@fragment
fn soft(in: Corner) -> @location(0) vec4f {
    let inward = saturate(1.0 - dot(in.place.xy, in.place.xy));
    return vec4f(in.fill.rgb, in.trim.x) * (inward * inward * in.fill.a);
}

@fragment
fn wash(in: Corner) -> @location(0) vec4f {
    return in.fill;
}

// From the outside in: ink, `edge` and `fill`. `trim.x` is the width of the second.
fn banded(in: Corner, depth: f32) -> vec4f {
    let inside = depth - in.trim.x * 0.6 + 0.5;
    let rim = vec4f(mix(vec3f(0.02, 0.015, 0.06), in.edge.rgb, saturate(inside)), in.edge.a);
    return covered(mix(rim, in.fill, saturate(inside - in.trim.x)), depth);
}

// `place` is the offset from the middle, then half the size less the corners, whose radius is `trim.y`.
@fragment
fn pill(in: Corner) -> @location(0) vec4f {
    let beyond = abs(in.place.xy) - in.place.zw;
    let distance = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
    return banded(in, in.trim.y - distance);
}

@fragment
fn rimmed_field(in: Corner) -> @location(0) vec4f {
    let value = textureSampleLevel(texels, smoothly, in.place.xy, 0.0).r;
    return banded(in, value * in.place.z + in.place.w);
}
