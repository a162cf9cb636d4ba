use std::f32::consts::FRAC_1_SQRT_2;
use std::path::PathBuf;

use downbeat_view::Clip;
use downbeat_view::{Fighter, Move};
use serde_json::{Value, json};

use super::size_tests::{ModelSize, SMALL, character};
use super::*;

const JAB: Clip = Clip::Attack { played: Move::Jab, on_beat: true };

/// A triangle ten units tall on two joints. Its texture is red on the left and blue on the right.
/// The idle stands still, and the jab starts with the top joint a quarter turn forward.
fn figure() -> (Value, Vec<u8>) {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 0, 255]).unwrap();
    let floats = |values: &[f32]| bytemuck::cast_slice(values).to_vec();
    let lists = [
        (floats(&[-1., 0., 0., 1., 0., 0., 0., 10., 0.]), 5126, "VEC3", 3),
        (vec![0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], 5121, "VEC4", 3),
        (floats(&[1., 0., 0., 0.].repeat(3)), 5126, "VEC4", 3),
        (floats(&[0., 0., 1., 0., 0.5, 1.]), 5126, "VEC2", 3),
        (floats(&[0., 2.]), 5126, "SCALAR", 2),
        (floats(&[0., 0., 0., 1.].repeat(2)), 5126, "VEC4", 2),
        (floats(&[FRAC_1_SQRT_2, 0., 0., FRAC_1_SQRT_2, 0., 0., 0., 1.]), 5126, "VEC4", 2),
        (picture, 5121, "SCALAR", 1),
    ];
    let (mut blob, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (view, (bytes, component, kind, count)) in lists.into_iter().enumerate() {
        views.push(json!({"buffer": 0, "byteOffset": blob.len(), "byteLength": bytes.len()}));
        accessors.push(
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count}),
        );
        blob.extend(bytes);
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-1, 0, 0]), json!([1, 10, 0]));
    let animation = |name, output| {
        let channel = json!({"sampler": 0, "target": {"node": 2, "path": "rotation"}});
        json!({"name": name, "samplers": [{"input": 4, "output": output}], "channels": [channel]})
    };
    let attributes = json!({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "TEXCOORD_0": 3});
    let document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}],
        "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 7, "mimeType": "image/png"}],
        "animations": [animation("Armature|Jab", 6), animation("idle", 5)],
        "buffers": [{"byteLength": blob.len()}],
        "bufferViews": views,
        "accessors": accessors,
    });
    (document, blob)
}

pub fn glb(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    glb_with_data(|document, _| edit(document))
}

pub fn glb_with_data(edit: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Vec<u8> {
    let (mut document, mut blob) = figure();
    edit(&mut document, &mut blob);
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = serde_json::to_vec(&document).unwrap().into();
    gltf::Glb { header, json, bin: Some(blob.into()) }.to_vec().unwrap()
}

/// Returns the number of a new accessor.
pub fn add_list(document: &mut Value, blob: &mut Vec<u8>, bytes: &[u8], mut list: Value) -> usize {
    blob.resize(blob.len().next_multiple_of(4), 0);
    let views = document["bufferViews"].as_array_mut().unwrap();
    list["bufferView"] = json!(views.len());
    views.push(json!({"buffer": 0, "byteOffset": blob.len(), "byteLength": bytes.len()}));
    blob.extend(bytes);
    document["buffers"][0]["byteLength"] = json!(blob.len());
    let lists = document["accessors"].as_array_mut().unwrap();
    lists.push(list);
    lists.len() - 1
}

pub fn opened<T>(bytes: &[u8], open: fn(&Path) -> anyhow::Result<T>) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    open(file.path()).unwrap()
}

/// Maestra, for a player who has saved these bytes as her model.
fn maestra(bytes: &[u8]) -> anyhow::Result<Rig> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("maestra.glb"), bytes).unwrap();
    Rig::in_folder(Fighter::default_pair()[0], folder.path()).map(Option::unwrap)
}

fn head(rig: &Rig, clip: Clip, beats: f32) -> Vec3 {
    rig.pose(Acting { clip, beats }, Acting { clip: Clip::Idle, beats: 0.0 }).head
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

#[test]
fn a_model_is_scaled_to_height_and_its_clips_to_their_beats() {
    let rig = maestra(&glb(|_| ())).unwrap();
    let ahead = Vec3::new(0.866, 0.0, 0.5);
    assert_near(head(&rig, Clip::Idle, 1.0), Vec3::Y * HEIGHT);
    assert_near(head(&rig, JAB, 0.0), ahead * HEIGHT);
    assert_near(head(&rig, JAB, 0.5), (ahead + Vec3::Y) * HEIGHT * FRAC_1_SQRT_2);
    assert_near(head(&rig, JAB, 1.0), Vec3::Y * HEIGHT);
}

#[test]
fn a_missing_clip_is_the_idle_and_a_missing_idle_is_the_first_animation() {
    assert_near(head(&maestra(&glb(|_| ())).unwrap(), Clip::Clash, 0.0), Vec3::Y * HEIGHT);
    let renamed = maestra(&glb(|it| it["animations"][1]["name"] = json!("other"))).unwrap();
    assert_near(head(&renamed, Clip::Clash, 0.0), head(&renamed, JAB, 0.0));
    let still = maestra(&glb(|it| it["animations"] = json!([]))).unwrap();
    assert_near(head(&still, JAB, 0.0), Vec3::Y * HEIGHT);
}

#[test]
fn a_clip_fades_in_from_the_one_before() {
    let rig = maestra(&glb(|_| ())).unwrap();
    let jab = Acting { clip: JAB, beats: 0.0 };
    let height = |beats| rig.pose(Acting { clip: Clip::Tell(Move::Jab), beats }, jab).head.y;
    assert!(height(0.0) < 0.01 && (1.0..2.0).contains(&height(0.15)) && height(0.3) > 2.09);
}

#[test]
fn a_texture_and_its_base_colour_reach_the_vertices() {
    let dim = json!([0.5, 1, 1, 1]);
    let rig =
        maestra(&glb(|it| it["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = dim));
    let rig = rig.unwrap();
    assert_eq!((rig.reduced.triangles(), rig.full.triangles()), (1, 64));
    for vertex in rig.full.vertices.iter().filter(|vertex| vertex.position[0] != 0.0) {
        let expected = if vertex.position[0] < 0.0 { [186, 0, 0, 255] } else { [0, 0, 255, 255] };
        assert_eq!(vertex.colour, expected);
    }
}

#[test]
fn a_model_replaces_only_the_fighter_that_it_is_named_after() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("maestra.glb"), glb(|_| ())).unwrap();
    assert!(Rig::in_folder(Fighter::default_pair()[1], folder.path()).unwrap().is_none());
}

#[test]
fn a_bad_model_is_refused_in_one_line_that_names_the_file_and_the_cause() {
    let whole = glb(|_| ());
    for (bytes, cause) in [
        (glb(|it| (it["skins"], it["nodes"][0]) = (json!([]), json!({"mesh": 0}))), "no skin"),
        (character(ModelSize { joints: 257, ..SMALL }), "over 256 joints"),
        (character(ModelSize { textures: 129, ..SMALL }), "over 128 base colour textures"),
        (glb(|it| it["skins"][0]["joints"] = json!([1])), "a joint that its skin lacks"),
        (glb(|it| it["nodes"][2]["children"] = json!([1])), "its own ancestor"),
        (glb(|it| it["nodes"][2]["scale"] = json!([1, 0, 1])), "no height"),
        (glb(|it| it["buffers"][0]["uri"] = json!("figure.bin")), "export it as glTF Binary"),
        (glb(|it| it["images"][0] = json!({"uri": "skin.png"})), "export it as glTF Binary"),
        (glb(|it| it["images"][0]["bufferView"] = json!(0)), "cannot read a texture"),
        (glb(|it| it["accessors"][0]["count"] = json!(900)), "outside the file"),
        (glb(|it| it["accessors"][0]["count"] = json!(1u64 << 40)), "over 1500000 entries"),
        (glb(|it| it["accessors"][4]["count"] = json!(1)), "in idle: its keys"),
        (glb(|it| it["accessors"][1]["componentType"] = json!(5126)), "glTF format's rules"),
        (whole[..whole.len() / 2].to_vec(), "not a valid glTF"),
        (Vec::new(), "not a valid glTF"),
    ] {
        let error = format!("{:#}", maestra(&bytes).err().expect(cause));
        assert!(error.contains("maestra.glb") && error.contains(cause), "{cause}: {error}");
        assert_eq!(error.lines().count(), 1);
    }
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn the_sample_models_stand_on_the_floor_and_move() {
    let folder = PathBuf::from(std::env::var_os("DOWNBEAT_TEST_DATA").unwrap()).join("models");
    for (name, is_textured) in [("CesiumMan", true), ("Fox", true), ("RiggedFigure", false)] {
        let rig = Rig::from_gltf(&folder.join(name).with_extension("glb")).unwrap();
        for (clip, _) in CLIPS {
            let acting = Acting { clip, beats: 0.5 };
            let joints = rig.pose(acting, acting).joints;
            let heights = || rig.reduced.vertices.iter().map(|vertex| vertex.posed(&joints).y);
            let (low, high) = (heights().fold(9.0, f32::min), heights().fold(0.0, f32::max));
            assert!(low.abs() < 0.2 && (high - HEIGHT).abs() < 0.25, "{name}: {low} to {high}");
        }
        assert!(head(&rig, Clip::Idle, 0.0).distance(head(&rig, Clip::Idle, 1.3)) > 1e-3, "{name}");
        let first = rig.full.vertices[0].colour;
        assert_eq!(rig.full.vertices.iter().any(|it| it.colour != first), is_textured, "{name}");
    }
}
