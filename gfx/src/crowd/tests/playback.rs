//! What the GPU makes of the textures, against skinning on the CPU.

use std::path::PathBuf;

use glam::{Mat4, Quat, Vec3};

use wgpu::{BindingResource, BufferUsages};

use crate::crowd::bake::Skinned;
use crate::crowd::{Baked, CrowdClip, VAT_WGSL, import, people};
use crate::fighters;
use crate::gpu::{self, Gpu};

/// One instance at one time.
struct Probe {
    clip: CrowdClip,
    phase: f32,
    turn: Quat,
    scale: Vec3,
    feet: Vec3,
}

/// These playheads, in frames, of every clip, on instances of all shapes and in several loops.
fn moments(baked: &Baked, playheads: impl Iterator<Item = f32>) -> Vec<Probe> {
    let mut dice = fastrand::Rng::with_seed(7);
    let mut roll = || Vec3::new(dice.f32(), dice.f32(), dice.f32());
    let times = playheads.flat_map(|playhead| CrowdClip::ALL.map(|clip| (clip, playhead)));
    let moments = times.map(|(clip, playhead)| Probe {
        clip,
        phase: playhead / baked.frames as f32 + (roll().x * 4.0).floor() - 2.0,
        turn: Quat::from_scaled_axis(roll() * 6.0 - 3.0),
        scale: roll() * 0.6 + 0.7,
        feet: roll() * 40.0,
    });
    moments.collect()
}

/// Each vertex's position and normal at each moment.
fn read_back(baked: &Baked, moments: &[Probe]) -> Vec<[[f32; 4]; 2]> {
    let gpu = Gpu::without_display().unwrap();
    let device = &gpu.device;
    let source = [VAT_WGSL, include_str!("probe.wgsl")].concat();
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &crate::gpu::shader(device, "probe", &source),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer = |floats: &[f32], usage| gpu::filled(device, usage, floats);
    let instances = moments.iter().flat_map(|it| {
        let rest = [it.scale.extend(f32::from(it.clip as u8)), it.feet.extend(it.phase)];
        Mat4::from_quat(it.turn)
            .to_cols_array()
            .into_iter()
            .chain(rest.map(<[f32; 4]>::from).concat())
    });
    let vertices =
        baked.vertices.iter().flat_map(|it| it.position.into_iter().chain([it.column as f32]));
    let blank = vec![0.0; moments.len() * baked.vertices.len() * 8];
    let storage = [instances.collect(), vertices.collect(), blank.clone()]
        .map(|floats| buffer(&floats, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
    let found = buffer(&blank, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
    let uploaded = baked.upload(device, &gpu.queue);
    let textures = [&uploaded.offsets, &uploaded.normals].map(BindingResource::TextureView);
    let resources = textures.into_iter().chain(storage.iter().map(|it| it.as_entire_binding()));
    let layout = pipeline.get_bind_group_layout(0);
    let group = gpu::bind(device, &layout, &resources.collect::<Vec<_>>());
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(baked.size()[0].div_ceil(64), moments.len() as u32, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&storage[2], 0, &found, 0, found.size());
    gpu.queue.submit([encoder.finish()]);
    found.map_async(wgpu::MapMode::Read, .., |_| ());
    gpu.finish().unwrap();
    let bytes = found.get_mapped_range(..).unwrap();
    bytes.chunks(32).map(bytemuck::pod_read_unaligned).collect()
}

/// The worst error of a position, as a share of the model's size, and of a normal, in degrees.
fn worst(models: &[Skinned], baked: &Baked, playheads: impl Iterator<Item = f32>) -> [f32; 2] {
    let moments = moments(baked, playheads);
    let mut found = read_back(baked, &moments).into_iter();
    let mut worst = [0.0f32; 2];
    for (it, model) in moments.iter().flat_map(|it| models.iter().map(move |model| (it, model))) {
        let place = Mat4::from_scale_rotation_translation(it.scale, it.turn, it.feet);
        let joints = (model.motion)(it.clip, it.phase.rem_euclid(1.0));
        let joints: Vec<_> = joints.into_iter().map(|joint| place * joint).collect();
        let turns: Vec<_> = joints.iter().map(|joint| joint.inverse().transpose()).collect();
        let rest = || model.vertices.iter().map(|(vertex, _)| vertex.posed(&model.bind));
        let size = rest().fold(Vec3::MIN, Vec3::max) - rest().fold(Vec3::MAX, Vec3::min);
        let size = size.max_element() * it.scale.max_element();
        for (vertex, _) in &model.vertices {
            let [position, normal] = found.next().unwrap().map(|it| Vec3::from_slice(&it));
            assert!(position.is_finite() && normal.is_normalized());
            let pulls = vertex.joints.iter().zip(vertex.weights).map(|(joint, weight)| {
                turns[usize::from(*joint)].transform_vector3(vertex.normal.into())
                    * f32::from(weight)
            });
            worst[0] = worst[0].max(position.distance(vertex.posed(&joints)) / size);
            worst[1] = worst[1].max(normal.angle_between(pulls.sum()).to_degrees());
        }
    }
    worst
}

#[track_caller]
fn assert_close(name: &str, [position, normal]: [f32; 2]) {
    println!("{name}: {:.4}% and {normal:.2}°", position * 100.0);
    assert!(position < 0.001 && normal < 2.0, "{name}: {position} of its size, and {normal}°");
}

#[test]
fn our_spectators_match_cpu_skinning_on_and_between_frames() {
    let baked = Baked::own();
    let halves = (0..baked.frames * 2).map(|half| half as f32 / 2.0);
    assert_close("ours", worst(&people::all(people::Audience::Fans), &baked, halves));
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn the_sample_models_match_cpu_skinning_on_and_between_frames() {
    let folder = PathBuf::from(std::env::var_os("DOWNBEAT_TEST_DATA").unwrap()).join("models");
    for name in ["CesiumMan", "Fox", "RiggedFigure"] {
        let path = folder.join(name).with_extension("glb");
        let baked = Baked::from_gltf(&path).unwrap();
        let model = [fighters::import::open(&path, import::read).unwrap()];
        // The last frame blends back to the first, which a clip that is no loop does not do.
        for (first, count) in [(0.0, baked.frames), (0.5, baked.frames - 1)] {
            let playheads = (0..count).map(|frame| first + frame as f32);
            assert_close(&format!("{name} from {first}"), worst(&model, &baked, playheads));
        }
    }
}
