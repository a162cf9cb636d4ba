// Plays every vertex at each moment, and writes down where it went.

struct Moment {
    turn: mat4x4<f32>,
    scale: vec3<f32>,
    clip: f32,
    feet: vec3<f32>,
    phase: f32,
}

@group(0) @binding(0) var offsets: texture_2d<f32>;
@group(0) @binding(1) var normals: texture_2d<f32>;
@group(0) @binding(2) var<storage> moments: array<Moment>;
// Each bind position, and its column.
@group(0) @binding(3) var<storage> vertices: array<vec4<f32>>;
@group(0) @binding(4) var<storage, read_write> found: array<VatPoint>;

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3<u32>) {
    let count = arrayLength(&vertices);
    if id.x < count {
        let it = moments[id.y];
        let vertex = vertices[id.x];
        let posed = vat_pose(offsets, normals, vertex.xyz, u32(vertex.w), u32(it.clip), it.phase);
        let turn = mat3x3(it.turn[0].xyz, it.turn[1].xyz, it.turn[2].xyz);
        found[id.y * count + id.x] = vat_place(posed, it.scale, turn, it.feet);
    }
}
