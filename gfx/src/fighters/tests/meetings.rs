//! The two fighters together, in every pairing and in the poses that really meet.

use super::*;
use crate::stage::direction::MARK;

/// When the loser's attack gives way to a hit, and equal moves to the clash.
const CUT: f32 = 0.25;
/// No body or head comes this far from its own mark, so nothing short of the rest can touch one.
const BODY_REACH: f32 = 1.4;

/// A pose, with the skin that is near the opponent, in the opponent's own space.
struct Approach {
    subject: &'static Subject,
    clip: Clip,
    pose: RigPose,
    skin: Vec<Vec3>,
}

fn is_strike(clip: Clip) -> bool {
    matches!(clip, Clip::Attack { .. } | Clip::Finisher(_))
}

/// All that a fighter can be doing this long after an exchange.
fn approaches(subject: &'static Subject, beats: f32) -> Vec<Approach> {
    let starts = |clip| match clip {
        Clip::Entrance | Clip::Solo | Clip::Win | Clip::Loss => vec![],
        Clip::Hit { .. } => vec![0.0, CUT],
        Clip::Clash => vec![CUT],
        // A stance or a tell has faded in before the next exchange.
        Clip::Pressing | Clip::Reeling | Clip::Loaded | Clip::Tell(_) => vec![-0.5],
        _ => vec![0.0],
    };
    let cues =
        CLIPS.into_iter().flat_map(|(clip, _)| starts(clip).into_iter().map(move |at| (clip, at)));
    let approach = |(clip, start)| {
        let pose = subject.pose(clip, beats - start);
        assert!(pose.head.x + 0.3 < BODY_REACH, "{:?} {clip:?} leans too far", subject.fighter);
        let skin = subject.rig.reduced.vertices.iter().map(|vertex| vertex.posed(&pose.joints));
        let skin = skin.map(|it| it.with_x(2.0 * MARK - it.x)).filter(|it| it.x < BODY_REACH);
        Approach { subject, clip, skin: skin.collect(), pose }
    };
    cues.filter(|(_, start)| *start <= beats).map(approach).collect()
}

#[test]
fn nothing_passes_through_the_opponent() {
    let mut faults = BTreeSet::new();
    for beats in (0..20).map(|frame| frame as f32 * 0.05) {
        let all: Vec<_> = SUBJECTS.iter().flat_map(|it| approaches(it, beats)).collect();
        for one in all.iter().filter(|it| !it.skin.is_empty()) {
            let meets =
                |other: &&Approach| beats <= CUT || !is_strike(one.clip) || !is_strike(other.clip);
            for other in all.iter().filter(meets) {
                let [striker, struck] =
                    [one, other].map(|it| format!("{:?}'s {}", it.subject.fighter, it.clip.name()));
                for solid in other.subject.burying(&other.pose, &one.skin) {
                    faults
                        .insert(format!("{striker} is in the {solid} of {struck} at {beats:.2}\n"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.into_iter().collect::<String>());
}
