// Spectators of a few pixels each, drawn by a compute shader into four samples a pixel.

// The arguments of an indirect draw.
struct CardDraw {
    indices: u32,
    groups: atomic<u32>,
    first_index: u32,
    first_vertex: u32,
    first_group: u32,
}

// `SeatGroup`, packed as it is in its vertex buffer.
struct StoredGroup {
    row: array<f32, 4>,
    people: vec2<u32>,
}

// In pixels.
@group(3) @binding(0) var<uniform> speck_size: vec2<u32>;
@group(3) @binding(1) var<storage> all_groups: array<StoredGroup>;
@group(3) @binding(2) var<storage, read_write> card_groups: array<StoredGroup>;
@group(3) @binding(3) var<storage, read_write> card_draw: CardDraw;
// Nearness above colour, so that the greatest is the one in front. 0 is empty.
@group(3) @binding(4) var<storage, read_write> speck_samples: array<atomic<u32>>;
// The same as the painting pipeline binds them, a pixel at a time.
@group(3) @binding(1) var<storage> speck_pixels: array<vec4<u32>>;

const COLOUR_STEPS = vec3(31.0, 63.0, 31.0);
const COLOUR_SHIFTS = vec3(11u, 5u, 0u);

// Metres to one step of nearness.
fn speck_depth_step() -> f32 {
    return (length(frame.eye) + frame.venue_radius * 2.0) / 65535.0;
}

// The root spends the few steps on the dark colours that most of a crowd has.
fn packed_colour(colour: vec3<f32>) -> u32 {
    let steps = vec3<u32>(sqrt(saturate(colour)) * COLOUR_STEPS + 0.5) << COLOUR_SHIFTS;
    return steps.r | steps.g | steps.b;
}

fn unpacked_colour(sample: u32) -> vec3<f32> {
    let root = vec3<f32>((vec3(sample) >> COLOUR_SHIFTS) & vec3<u32>(COLOUR_STEPS)) / COLOUR_STEPS;
    return root * root;
}

fn is_in_view(group: SeatGroup) -> bool {
    let clip = frame.view_projection * vec4(middle_of(group), 1.0);
    let axes = transpose(frame.view_projection);
    let reach = group.row.x * group.row.w * f32(GROUP_SEATS) * 0.5 + 3.0;
    let slack = reach * (vec2(length(axes[0].xyz), length(axes[1].xyz)) + 1.0);
    return all(abs(clip.xy) < clip.w + slack);
}

// In samples, from the top left.
fn on_samples(world: vec3<f32>) -> vec2<f32> {
    let clip = frame.view_projection * vec4(world, 1.0);
    return (clip.xy / clip.w * vec2(1.0, -1.0) + 1.0) * vec2<f32>(speck_size);
}

// A thread for each seat. Groups that are too large to be specks are listed, to be drawn as cards.
@compute @workgroup_size(SPECK_THREADS)
fn sift_crowd(@builtin(global_invocation_id) thread: vec3<u32>) {
    let slot = thread.x % GROUP_SEATS;
    if thread.x / GROUP_SEATS >= arrayLength(&all_groups) {
        return;
    }
    let kept = all_groups[thread.x / GROUP_SEATS];
    let group = SeatGroup(vec4(kept.row[0], kept.row[1], kept.row[2], kept.row[3]), kept.people);
    if !is_in_view(group) {
        return;
    }
    let away = (frame.view_projection * vec4(middle_of(group), 1.0)).w;
    if away * SPECK_PIXELS > frame.house_focal {
        draw_speck(impostor(group, slot));
    } else if slot == 0u {
        card_groups[atomicAdd(&card_draw.groups, 1u)] = kept;
    }
}

fn draw_speck(card: Impostor) {
    // So small a card is a parallelogram at one depth.
    let origin = on_samples(card.origin);
    let across = on_samples(card.origin + card.across) - origin;
    let up = on_samples(card.origin + card.up) - origin;
    let area = across.x * up.y - across.y * up.x;
    if abs(area) < 0.001 {
        return;
    }
    let to_card = mat2x2(up.y, -across.y, -up.x, across.x) * (1.0 / area);
    let away = (frame.view_projection * vec4(card.origin + (card.across + card.up) * 0.5, 1.0)).w;
    let nearness = u32(max(65535.0 - away / speck_depth_step(), 1.0)) << 16u;
    let half = (abs(across) + abs(up)) * 0.5;
    let middle = origin + (across + up) * 0.5;
    let limit = vec2<f32>(speck_size * 2u);
    let first = vec2<u32>(clamp(middle - half + 0.5, vec2(0.0), limit));
    let end = vec2<u32>(clamp(middle + half + 0.5, vec2(0.0), limit));
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let within = to_card * (vec2(f32(x), f32(y)) + 0.5 - origin);
            let place = mix(card.on_sheet.xy, card.on_sheet.zw, saturate(within));
            let texel = textureSampleLevel(sheet, smooth_sampler, place, 0.0);
            if texel.a > 0.5 && all(within == saturate(within)) {
                let index = (y / 2u * speck_size.x + x / 2u) * 4u + y % 2u * 2u + x % 2u;
                atomicMax(&speck_samples[index], nearness | packed_colour(card.paints * texel / texel.a));
            }
        }
    }
}

struct Specks {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// A pixel's samples are covered in proportion, at the depth of the nearest.
@fragment
fn paint_specks(screen: Screen) -> Specks {
    let pixel = vec2<u32>(screen.clip.xy);
    let samples = speck_pixels[pixel.y * speck_size.x + pixel.x];
    let count = dot(vec4<f32>(samples != vec4(0u)), vec4(1.0));
    if count == 0.0 {
        discard;
    }
    let sum = unpacked_colour(samples.x) + unpacked_colour(samples.y)
        + unpacked_colour(samples.z) + unpacked_colour(samples.w);
    let nearness = max(max(samples.x, samples.y), max(samples.z, samples.w)) >> 16u;
    let ahead = cross(frame.up, frame.right) * f32(65535u - nearness) * speck_depth_step();
    let clip = frame.view_projection * vec4(frame.eye + ahead, 1.0);
    return Specks(vec4(sum / count, count / 4.0), clip.z / clip.w);
}
