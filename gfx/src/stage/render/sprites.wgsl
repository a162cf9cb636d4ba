// Turns a cell of the effect sheet into a halo, an ink line, a body and a core.

// The same as in `sprites.rs`.
const CELL = 192.0;

struct Sprite {
    // With the taper.
    @location(0) middle: vec4<f32>,
    // With the opacity at the bottom, and at the top.
    @location(1) right: vec4<f32>,
    @location(2) up: vec4<f32>,
    // With the cover, and the halo.
    @location(3) colour: vec4<f32>,
    @location(4) core: vec4<f32>,
    // The column and the row, then the widths of the ink and of the border.
    @location(5) cell: vec4<f32>,
    // The corners of the part of the cell that is not empty.
    @location(6) crop: vec4<f32>,
}

struct Painted {
    @builtin(position) clip: vec4<f32>,
    // The sheet's coordinates times the width here, the width, and the opacity.
    @location(0) sheet: vec4<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    @location(2) @interpolate(flat) core: vec4<f32>,
    @location(3) @interpolate(flat) ink: vec2<f32>,
}

@vertex
fn place_sprite(@builtin(vertex_index) index: u32, sprite: Sprite) -> Painted {
    let is_far = ((vec2(0x32u, 0x2cu) >> vec2(index)) & vec2(1u)) == vec2(1u);
    let corner = select(sprite.crop.xy, sprite.crop.zw, is_far);
    let height = corner.y * 0.5 + 0.5;
    let width = mix(1.0, sprite.middle.w, height);
    let world = sprite.middle.xyz + sprite.right.xyz * corner.x * width + sprite.up.xyz * corner.y;
    let texel = (sprite.cell.xy + 0.5) * CELL + corner * vec2(1.0, -1.0) * (CELL / 2.0 - 1.0);
    let place = texel / vec2<f32>(textureDimensions(effect_sheet));
    let sheet = vec4(place * width, width, mix(sprite.right.w, sprite.up.w, height));
    let clip = frame.view_projection * vec4(world, 1.0);
    return Painted(clip, sheet, sprite.colour, sprite.core, sprite.cell.zw);
}

@fragment
fn paint_sprite(sprite: Painted) -> @location(0) vec4<f32> {
    let depth = at(effect_sheet, sprite.sheet.xy / sprite.sheet.z).r * 2.0 - 1.0;
    let sharpness = 1.0 / clamp(fwidth(depth), 0.01, 1.2);
    // A core fades in over a short way, or it would break into dashes along a thin line.
    let steepness = vec3(sharpness, sharpness, min(sharpness, 14.0));
    let inside = saturate((depth + vec3(sprite.ink.x, 0.0, -sprite.ink.y)) * steepness + 0.5);
    let near = saturate(depth + 1.0);
    // Without bloom, a solid shape's own halo stands in for it.
    let halo = near * near * sprite.core.w * select(1.0 + 0.8 * sprite.colour.w, 1.0, RICH);
    let shape = mix(sprite.colour.rgb, sprite.core.rgb, inside.z);
    let outside = mix(vec3(halo), vec3(0.2, 0.06, 0.2), inside.x * sprite.colour.w);
    let colour = mix(sprite.colour.rgb * outside, shape, inside.y);
    return vec4(stored(colour), max(inside.x * sprite.colour.w, saturate(-halo))) * sprite.sheet.w;
}
