//! What the eye would catch, measured over every clip of every fighter.

mod costumes;
mod meetings;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use downbeat_view::Move;
use downbeat_view::{CLIPS, Clip};
use glam::Vec3Swizzles;

use super::sculpt::HeightField;
use super::stance::PoseControl;
use super::*;

const IDLE: Acting = Acting { clip: Clip::Idle, beats: 0.0 };
const STEP: f32 = 0.02;

const STANCES: [Clip; 3] = [Clip::Pressing, Clip::Reeling, Clip::Loaded];

/// A named part at rest: the `body`, or one that has the name of the joint that carries it.
struct Solid {
    name: String,
    relief: HeightField,
    bounds: [Vec3; 2],
}

struct Subject {
    fighter: Fighter,
    rig: Rig,
    solids: Vec<Solid>,
    /// The joints from which each long trail swings free, and the end of the first.
    trails: BTreeSet<String>,
    trail_end: Option<String>,
}

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let subject = |&fighter: &Fighter| {
        let (model, _) = fighter.model();
        let skeleton = skeleton::Skeleton::new(&model.joints);
        let reliefs = sculpt(&model, &skeleton, Fineness::Full).reliefs.into_iter();
        let solids =
            reliefs.map(|(name, relief)| Solid { name, bounds: relief.bounds(), relief }).collect();
        let long = || model.trails.iter().map(|trail| &trail.joints).filter(|it| it.len() > 2);
        let trails = long().flat_map(|it| [it[1].clone(), it[1].replace(".l", ".r")]).collect();
        let trail_end = long().next().and_then(|joints| joints.last().cloned());
        Subject { fighter, rig: Rig::of(fighter, Costume::Classic), solids, trails, trail_end }
    };
    Fighter::roster().iter().map(subject).collect()
});

/// One frame of a run, with the pose of the frame before.
struct SampledPose {
    acting: Acting,
    previous: Acting,
    pose: RigPose,
    last: RigPose,
}

/// A clip as the game plays it: out of the idle, then round its loop or back into the idle.
fn run(clip: Clip) -> Vec<(Acting, Acting)> {
    let length = clip.beats();
    let loops = matches!(clip, Clip::Idle | Clip::Solo | Clip::Tell(_)) || STANCES.contains(&clip);
    let frame = |frame| {
        let beats = frame as f32 * STEP;
        let (own, idle) = (Acting { clip, beats }, Acting { beats, ..IDLE });
        match beats - length {
            _ if loops => (own, idle),
            ..0.0 => (own, idle),
            ..=0.25 => (idle, own),
            _ => (idle, IDLE),
        }
    };
    (0..((length + 0.5) / STEP) as u32).map(frame).collect()
}

/// Every clip, every tell cutting into an attack or a stance at the soonest that the rules allow,
/// and every stance taking over from what earns it.
fn runs() -> Vec<(String, Vec<(Acting, Acting)>)> {
    let mut runs: Vec<_> = CLIPS.map(|(clip, name)| (name.to_owned(), run(clip))).into();
    for ((clip, name), (cut, cut_name)) in
        CLIPS.into_iter().flat_map(|it| CLIPS.map(|cut| (it, cut)))
    {
        let (from, frames) = match (clip, cut) {
            (
                Clip::Tell(_),
                Clip::Attack { .. } | Clip::Pressing | Clip::Reeling | Clip::Loaded,
            ) => (0.4, 20),
            (Clip::Pressing, Clip::Attack { played: Move::Jab, .. })
            | (Clip::Loaded, Clip::Attack { played: Move::Guard, .. })
            | (Clip::Reeling, Clip::Hit { .. }) => (cut.beats() / 2.0, 8),
            _ => continue,
        };
        let frame = |frame| {
            let beats = frame as f32 * STEP;
            (Acting { clip, beats }, Acting { clip: cut, beats: beats + from })
        };
        runs.push((format!("{name} after {cut_name}"), (0..frames).map(frame).collect()));
    }
    runs
}

impl Subject {
    fn puppet(&self) -> &KeyedRig {
        let Animator::Ours(puppet) = &self.rig.motion else { unreachable!() };
        puppet
    }

    fn joint(&self, name: &str) -> usize {
        self.puppet().skeleton.joint(name)
    }

    fn place(&self, pose: &RigPose, name: &str) -> Vec3 {
        let joint = self.joint(name);
        pose.joints[joint].transform_point3(self.puppet().skeleton.rest[joint])
    }

    fn pose(&self, clip: Clip, beats: f32) -> RigPose {
        self.rig.pose(Acting { clip, beats }, IDLE)
    }

    /// The posed vertices that mostly follow this joint or any below it.
    fn skin_of(&self, pose: &RigPose, name: &str) -> Vec<Vec3> {
        let (root, parents) = (self.joint(name), &self.puppet().skeleton.parents);
        let mut is_below = Vec::new();
        for (joint, parent) in parents.iter().enumerate() {
            is_below.push(joint == root || parent.is_some_and(|parent| is_below[parent]));
        }
        let follows = |vertex: &&SkinVertex| is_below[usize::from(vertex.joints[0])];
        self.rig.reduced.vertices.iter().filter(follows).map(|it| it.posed(&pose.joints)).collect()
    }

    /// The names of the solid parts, as they are posed, that any point is over 2 cm inside.
    fn burying(&self, pose: &RigPose, points: &[Vec3]) -> Vec<&str> {
        let waist = self.puppet().skeleton.rest[self.joint("chest")].y;
        let buries = |Solid { name, relief, bounds: [low, high] }: &&Solid| {
            let carriers = if name == "body" { ["chest", "hips"] } else { [name.as_str(); 2] };
            let [upper, lower] = carriers.map(|name| pose.joints[self.joint(name)].inverse());
            let inside = |point: Vec3| {
                let meets = || relief.crossings(point.xy());
                meets().any(|z| z > point.z) && meets().any(|z| z < point.z)
            };
            points.iter().any(|point| {
                let rest = upper.transform_point3(*point);
                let rest = if rest.y > waist { rest } else { lower.transform_point3(*point) };
                let around =
                    |axis: &Vec3| inside(rest + *axis * 0.02) && inside(rest - *axis * 0.02);
                rest.clamp(*low, *high) == rest && Vec3::AXES.iter().all(around)
            })
        };
        self.solids.iter().filter(buries).map(|solid| solid.name.as_str()).collect()
    }
}

/// Fails with the beats of each clip at which `fault` finds something wrong.
fn check_every_frame(fault: impl Fn(&Subject, &SampledPose) -> Vec<String>) {
    let mut faults = BTreeMap::<String, Vec<String>>::new();
    for (subject, (name, run)) in
        SUBJECTS.iter().flat_map(|it| runs().into_iter().map(move |run| (it, run)))
    {
        let mut last = None;
        for (index, (acting, previous)) in run.into_iter().enumerate() {
            let pose = subject.rig.pose(acting, previous);
            let last = last.replace(pose.clone()).unwrap_or_else(|| pose.clone());
            for fault in fault(subject, &SampledPose { acting, previous, pose, last }) {
                let beats = faults.entry(format!("{:?} {name}: {fault}", subject.fighter));
                beats.or_default().push(format!("{:.2}", index as f32 * STEP));
            }
        }
    }
    let line = |(fault, beats): (&String, &Vec<String>)| {
        format!("{fault} in {} frames, {} to {}\n", beats.len(), beats[0], beats[beats.len() - 1])
    };
    assert!(faults.is_empty(), "\n{}", faults.iter().map(line).collect::<String>());
}

/// The names for which `is_wrong` holds.
fn wrong<const N: usize>(names: [&str; N], is_wrong: impl Fn(&str) -> bool) -> Vec<String> {
    names.into_iter().filter(|name| is_wrong(name)).map(str::to_owned).collect()
}

#[test]
fn the_meshes_keep_to_their_budgets() {
    for Subject { fighter, rig, .. } in &*SUBJECTS {
        let [full, reduced] = [&rig.full, &rig.reduced].map(Mesh::triangles);
        assert!((20_000..=40_000).contains(&full), "{fighter:?}: {full}");
        assert!((4_000..=5_650).contains(&reduced), "{fighter:?}: {reduced}");
    }
}

#[test]
fn every_vertex_has_a_unit_normal_and_whole_weights() {
    for subject in &*SUBJECTS {
        let joints = subject.pose(Clip::Idle, 0.0).joints.len();
        for mesh in [&subject.rig.full, &subject.rig.reduced] {
            for vertex in &mesh.vertices {
                assert!(
                    Vec3::from(vertex.position).is_finite()
                        && Vec3::from(vertex.normal).is_normalized()
                );
                assert_eq!(vertex.weights.map(u32::from).iter().sum::<u32>(), 255);
                assert!(vertex.joints.iter().all(|joint| usize::from(*joint) < joints));
            }
        }
    }
}

#[test]
fn a_foot_on_the_floor_does_not_slide() {
    check_every_frame(|subject, SampledPose { pose, last, .. }| {
        wrong(["toe.l", "toe.r"], |toe| {
            let (now, before) = (subject.place(pose, toe), subject.place(last, toe));
            now.y.max(before.y) < 0.005 && now.xz().distance(before.xz()) > 0.001
        })
    });
}

#[test]
fn nothing_sinks_through_the_floor() {
    check_every_frame(|subject, SampledPose { pose, .. }| {
        wrong(["weapon", "hips"], |part| {
            subject.skin_of(pose, part).iter().any(|point| point.y < -0.035)
        })
    });
}

#[test]
fn no_bone_is_stretched_by_more_than_an_eighth() {
    check_every_frame(|subject, SampledPose { pose, .. }| {
        wrong(["thigh.l", "thigh.r", "arm.l", "arm.r"], |bone| {
            pose.joints[subject.joint(bone)].determinant() > 1.125
        })
    });
}

#[test]
fn hands_stay_on_the_instrument() {
    check_every_frame(|subject, SampledPose { acting, previous, pose, .. }| {
        let puppet = subject.puppet();
        let weight = playback::weight(*acting, *previous, playback::fade(acting.clip));
        let stance = puppet.choreography.blend(*acting, *previous, weight);
        let weapon = subject.joint("weapon");
        wrong(["palm.l", "palm.r"], |palm| {
            let held = pose.joints[weapon].inverse().transform_point3(subject.place(pose, palm))
                - puppet.skeleton.rest[weapon];
            match palm {
                "palm.l" => held.xz().length() > 0.001 || !(-0.1..0.3).contains(&held.y),
                _ => {
                    stance[PoseControl::Hold].x > 0.999
                        && held.distance(stance[PoseControl::HoldAt]) > 0.03
                }
            }
        })
    });
}

#[test]
fn no_limb_weapon_or_trail_passes_through_the_body_or_head() {
    check_every_frame(|subject, SampledPose { pose, .. }| {
        let (mut faults, trails) = (Vec::new(), subject.trails.iter().map(String::as_str));
        for limb in
            ["forearm.l", "forearm.r", "shin.l", "shin.r", "weapon"].into_iter().chain(trails)
        {
            let solids = subject.burying(pose, &subject.skin_of(pose, limb));
            faults.extend(solids.iter().map(|solid| format!("{limb} is in the {solid}")));
        }
        faults
    });
}

#[test]
fn nothing_jumps_except_at_an_impact() {
    check_every_frame(|subject, SampledPose { pose, last, .. }| {
        let trail = subject.trail_end.as_deref().unwrap_or("face");
        wrong(["face", "forearm.l", "forearm.r", "shin.l", "shin.r", trail], |joint| {
            subject.place(pose, joint).distance(subject.place(last, joint)) > 0.36
        })
    });
}

#[test]
fn an_on_beat_attack_reaches_the_middle_on_its_first_frame_and_an_off_beat_one_falls_short() {
    for subject in &*SUBJECTS {
        let reach = |clip| subject.pose(clip, 0.0).weapon_tip.x;
        for played in [Move::Jab, Move::Smash, Move::Guard] {
            let [on, off] = [true, false].map(|on_beat| reach(Clip::Attack { played, on_beat }));
            let middle = if played == Move::Guard { 0.7..1.5 } else { 1.3..2.0 };
            assert!(
                middle.contains(&on) && off < on - 0.15,
                "{:?} {played:?}: {on}, {off}",
                subject.fighter
            );
        }
    }
}

#[test]
fn one_frame_tells_the_stances_apart_and_each_loops_without_a_seam() {
    for subject in &*SUBJECTS {
        let fighter = subject.fighter;
        for beats in [0.25, 0.5, 0.75, 1.0] {
            let [pressing, reeling, loaded] = STANCES.map(|clip| subject.pose(clip, beats));
            let idle = subject.pose(Clip::Idle, beats);
            let grip = subject.place(&pressing, "palm.l");
            assert!((pressing.weapon_tip.y - grip.y).abs() < 0.2, "{fighter:?} is not level");
            assert!(pressing.head.x > idle.head.x + 0.25, "{fighter:?} does not press");
            assert!(reeling.head.x < idle.head.x - 0.3, "{fighter:?} does not reel");
            let drawn = loaded.weapon_tip - loaded.head;
            assert!(drawn.x < -0.2 && drawn.y > 0.4, "{fighter:?} is not loaded: {drawn}");
            assert!(reeling.weapon_tip.distance(loaded.weapon_tip) > 1.0, "{fighter:?}");
        }
        for clip in STANCES {
            let [end, start, middle] = [0.999, 1.001, 1.5].map(|it| subject.pose(clip, it));
            assert!(end.weapon_tip.distance(start.weapon_tip) < 0.01, "{fighter:?} {clip:?}");
            assert!(middle.head.distance(start.head) > 0.01, "{fighter:?} {clip:?} is frozen");
        }
    }
}

#[test]
fn an_impact_owes_nothing_to_the_clip_before_but_its_trails() {
    for subject in &*SUBJECTS {
        let jab = Acting { clip: Clip::Attack { played: Move::Jab, on_beat: true }, beats: 0.0 };
        let after = |clip| subject.rig.pose(jab, Acting { clip, beats: 0.1 });
        let (standing, reeling) = (after(Clip::Idle), after(Clip::Hit { heavy: true }));
        assert_eq!((standing.head, standing.weapon_tip), (reeling.head, reeling.weapon_tip));
        let Some(trail) = &subject.trail_end else { continue };
        assert!(subject.place(&standing, trail).distance(subject.place(&reeling, trail)) > 0.05);
    }
}

#[test]
fn the_fighters_face_the_camera_as_well_as_each_other() {
    check_every_frame(|subject, SampledPose { pose, .. }| {
        wrong(["chest", "head"], |part| pose.joints[subject.joint(part)].z_axis.z < 0.55)
    });
}

#[test]
fn the_speakers_pump_on_the_beat() {
    let riff = SUBJECTS.iter().find(|subject| subject.fighter.id() == "riff").unwrap();
    let depth = |beats| riff.pose(Clip::Idle, beats).joints[riff.joint("woofer.l")].z_axis.length();
    for beat in [0.0, 1.0, 2.0, 3.0] {
        assert!(depth(beat) > 1.5 && depth(beat + 0.8) < 1.05);
    }
}
