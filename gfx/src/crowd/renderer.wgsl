// The crowd's meshes, its impostors, and the sheet that the impostors are cut from.

@group(2) @binding(0) var sheet: texture_2d<f32>;

struct Painted {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
}

// A seat group's vertices are a copy of the baked ones for each slot.
@vertex
fn place_mesh(@builtin(vertex_index) index: u32, point: Point, group: SeatGroup) -> Painted {
    let it = spectator(group, index / textureDimensions(offsets).x);
    let posed = pose(point, it.doing.clip, it.doing.phase);
    let world = vat_place(posed, it.size.xyx, turn_about_y(it.heading), it.feet).position;
    let colour = it.tints * pigment(point, posed) + it.fog;
    return Painted(frame.view_projection * vec4(world, 1.0), colour);
}

@fragment
fn paint_mesh(painted: Painted) -> @location(0) vec4<f32> {
    return vec4(painted.colour, 1.0);
}

// The sheet has a row for each clip of each build, and in it each frame from each side.
fn on_sheet(row: u32, side: u32, moment: u32, within: vec2<f32>) -> vec2<f32> {
    let cell = vec2(f32(side * FRAMES + moment), f32(row));
    let cells = vec2(f32(SIDES * FRAMES), f32(bounds.builds * CLIP_COUNT));
    return (cell + vec2(within.x, 1.0 - within.y)) / cells;
}

// An instance is a cell.
@vertex
fn place_on_sheet(@builtin(instance_index) cell: u32, point: Point) -> Painted {
    let row = cell / (SIDES * FRAMES);
    let side = cell / FRAMES % SIDES;
    let posed = pose(point, row % CLIP_COUNT, f32(cell % FRAMES) / f32(FRAMES));
    let turned = posed.position * turn_about_y(f32(side) / f32(SIDES) * TAU);
    let seen = vec2(turned.x, max(turned.y * cos(PITCH) - turned.z * sin(PITCH), KNEES));
    let box = bounds.boxes[row * SIDES + side];
    let place = on_sheet(row, side, cell % FRAMES, (seen - box.xy) / (box.zw - box.xy));
    let depth = 0.5 - (turned.z * cos(PITCH) + turned.y * sin(PITCH)) * 0.05;
    let clip = vec4(place * vec2(2.0, -2.0) + vec2(-1.0, 1.0), depth, 1.0);
    return Painted(clip, pigment(point, posed));
}

fn middle_of(group: SeatGroup) -> vec3<f32> {
    // As `SeatGroup::middle` in `seat_groups.rs`.
    let angle = group.row.z + f32(group.people.y - 1u) * 0.5 * group.row.w;
    return vec3(sin(angle) * group.row.x, group.row.y + 1.0, -cos(angle) * group.row.x);
}

// A card that faces the eye.
struct Impostor {
    // Its bottom left corner, and its edges.
    origin: vec3<f32>,
    across: vec3<f32>,
    up: vec3<f32>,
    // Where that corner is, and the opposite one.
    on_sheet: vec4<f32>,
    // Turns a texel into a stored colour: the three tints, and the fog.
    paints: mat4x3<f32>,
}

fn impostor(group: SeatGroup, slot: u32) -> Impostor {
    let it = spectator(group, slot);
    let size = it.size * f32(distance(middle_of(group), frame.eye) >= frame.mesh_reach);
    let to_eye = frame.eye - it.feet;
    let turns = (atan2(to_eye.x, to_eye.z) - it.heading) / TAU;
    let side = u32(fract(turns) * f32(SIDES) + 0.5) % SIDES;
    let moment = u32(fract(it.doing.phase) * f32(FRAMES) + 0.5) % FRAMES;
    let row = slot % bounds.builds * CLIP_COUNT + it.doing.clip;
    let box = bounds.boxes[row * SIDES + side];
    // A stick thinner than a pixel is brightened, so that the far stands still glitter. A far card
    // also loses its lowest part, which the row in front hides.
    let far = saturate(1.0 - frame.house_focal / (length(to_eye) * 22.0));
    let glitter = 1.0 + 0.6 * far * bounds.tinted;
    let bottom = min(far * 0.62 / (box.w - box.y), 0.45);
    let low = mix(box.xy, box.zw, vec2(0.0, bottom)) * size;
    let span = box.zw * size - low;
    let right = normalize(vec3(to_eye.z, 0.0, -to_eye.x));
    // Seen from above, a card tips back about its head, which stays where the mesh has it.
    let upright = normalize(cross(normalize(to_eye), right) + vec3(0.0, 1.0, 0.0));
    let head = 1.45 * size.y;
    return Impostor(
        it.feet + vec3(0.0, head, 0.0) + right * low.x + upright * (low.y - head),
        right * span.x,
        upright * span.y,
        vec4(on_sheet(row, side, moment, vec2(0.0, bottom)), on_sheet(row, side, moment, vec2(1.0))),
        mat4x3(it.tints[0], it.tints[1], it.tints[2] * glitter, it.fog),
    );
}

struct Card {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec2<f32>,
    // The three tints, with a channel of the fog after each.
    @location(1) @interpolate(flat) skin: vec4<f32>,
    @location(2) @interpolate(flat) clothes: vec4<f32>,
    @location(3) @interpolate(flat) glow: vec4<f32>,
}

@vertex
fn place_impostor(@builtin(vertex_index) index: u32, group: SeatGroup) -> Card {
    let card = impostor(group, index / 4u);
    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let world = card.origin + card.across * corner.x + card.up * corner.y;
    return Card(
        frame.view_projection * vec4(world, 1.0),
        mix(card.on_sheet.xy, card.on_sheet.zw, corner),
        vec4(card.paints[0], card.paints[3].r),
        vec4(card.paints[1], card.paints[3].g),
        vec4(card.paints[2], card.paints[3].b),
    );
}

@fragment
fn paint_impostor(card: Card) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(sheet, smooth_sampler, card.place, 0.0);
    let fog = vec3(card.skin.w, card.clothes.w, card.glow.w);
    let colour = mat4x3(card.skin.rgb, card.clothes.rgb, card.glow.rgb, fog) * texel;
    if RICH {
        return vec4(colour / max(texel.a, 0.01), texel.a);
    }
    if texel.a < 0.25 {
        discard;
    }
    return vec4(colour, texel.a);
}
