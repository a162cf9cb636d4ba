//! Models in, and baked files out and back.

use glam::Vec3;
use serde_json::json;

use crate::crowd::{Baked, CrowdClip, file};
use crate::fighters::import::tests::glb;

fn baked(model: &[u8]) -> anyhow::Result<Baked> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fan.glb");
    std::fs::write(&path, model).unwrap();
    Baked::from_gltf(&path)
}

fn seated(bytes: &[u8]) -> anyhow::Result<Baked> {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Baked::in_folder(folder.path()).unwrap(), None);
    std::fs::write(folder.path().join("crowd.dbc"), bytes).unwrap();
    Baked::in_folder(folder.path()).map(Option::unwrap)
}

#[track_caller]
fn assert_refused(result: anyhow::Result<Baked>, file: &str, cause: &str) {
    let error = format!("{:#}", result.map(drop).expect_err(cause));
    assert!(error.contains(file) && error.contains(cause), "{cause}: {error}");
    assert_eq!(error.lines().count(), 1);
}

#[test]
fn clips_are_matched_by_name_and_the_rest_shared_out() {
    let baked = baked(&glb(|it| it["animations"][0]["name"] = json!("Armature|Clap"))).unwrap();
    let top = baked.vertices.iter().find(|it| it.position[1] > 1.0).unwrap();
    assert!(Vec3::from(top.position).abs_diff_eq(Vec3::Y * 1.7, 1e-4));
    // Only the first animation starts bowed to the floor.
    let is_bowed = CrowdClip::ALL.map(|clip| {
        let row = clip as u32 * baked.frames;
        let offset = baked.offsets[(row * baked.size()[0] + top.column) as usize];
        Vec3::from_slice(&offset).abs_diff_eq(Vec3::new(0.0, -1.7, 1.7), 1e-4)
    });
    assert_eq!(is_bowed, [false, true, true, false, true, false]);
}

#[test]
fn a_model_that_cannot_be_baked_is_refused_in_one_line() {
    for (bytes, cause) in [
        (glb(|it| (it["skins"], it["nodes"][0]) = (json!([]), json!({"mesh": 0}))), "no skin"),
        (glb(|it| it["animations"] = json!([])), "no clips"),
        (b"glTF".to_vec(), "not a valid glTF"),
    ] {
        assert_refused(baked(&bytes), "fan.glb", cause);
    }
}

#[test]
fn a_file_of_the_first_version_still_opens() {
    let baked = seated(include_bytes!("version-1.dbc")).unwrap();
    assert_eq!((baked.builds.len(), baked.vertices.len()), (1, 3));
}

#[test]
fn a_baked_file_reads_back_the_same() {
    for baked in [Baked::own(), baked(&glb(|_| ())).unwrap()] {
        assert!(seated(&file::encode(&baked)).unwrap() == baked);
    }
}

#[test]
fn a_damaged_file_is_refused_in_one_line() {
    let good = baked(&glb(|_| ())).unwrap();
    let whole = file::encode(&good);
    let flipped = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 2;
        bytes
    };
    let edited = |edit: fn(&mut Baked)| {
        let mut baked = good.clone();
        edit(&mut baked);
        file::encode(&baked)
    };
    for (bytes, cause) in [
        (Vec::new(), "not a file that `downbeat crowd bake` made"),
        (glb(|_| ()), "not a file that `downbeat crowd bake` made"),
        (flipped(8), "version 3"),
        (flipped(whole.len() - 8), "damaged"),
        (whole[..10].to_vec(), "damaged"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (edited(|it| it.indices[0] = 3), "damaged"),
        (edited(|it| it.builds[0].full.end = 300), "damaged"),
        (edited(|it| it.builds.clear()), "damaged"),
        (edited(|it| it.frames = u32::MAX), "damaged"),
        (edited(|it| it.offsets[5][1] = f32::NAN), "damaged"),
    ] {
        assert_refused(seated(&bytes), "crowd.dbc", cause);
    }
}
