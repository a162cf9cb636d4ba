//! How each audience plays the six clips.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::Audience;
use super::dance::{DanceStance, Manner, cheering};
use crate::crowd::CrowdClip;

/// An arm that hangs, and one whose forearm is level.
const HANGING: Vec3 = vec3(0.05, -0.48, 0.08);
const LEVEL: Vec3 = vec3(0.06, -0.22, 0.3);

pub fn of(audience: Audience) -> Manner {
    match audience {
        Audience::Fans => cheering,
        Audience::Patrons => polite,
        Audience::Regulars => swaying,
        Audience::Ravers => jumping,
    }
}

/// Upright. They fan themselves and applaud, and raise one hand at the most.
fn polite(clip: CrowdClip, phase: f32, shoulder: f32) -> DanceStance {
    let (sway, swing) = (phase * TAU).sin_cos();
    let still = |leading| DanceStance {
        hips: vec3(0.0, -0.03, 0.0),
        jump: 0.0,
        chest: vec3(-2.0, 2.0 * sway, 0.0),
        head: vec3(-5.0, 5.0 * sway, 2.0 * swing),
        wrists: [leading, HANGING],
    };
    match clip {
        CrowdClip::Idle => still(vec3(-0.02 + 0.03 * swing, -0.1, 0.26)),
        CrowdClip::Bounce => still(vec3(0.08 + 0.08 * swing, 0.04, 0.24)),
        CrowdClip::Wave => still(vec3(0.2 + 0.08 * swing, 0.34, 0.18)),
        CrowdClip::Clap => {
            DanceStance { wrists: cheering(clip, phase, shoulder).wrists, ..still(HANGING) }
        }
        CrowdClip::Cheer => DanceStance { jump: 0.0, ..cheering(clip, phase, shoulder) },
        CrowdClip::Boo => cheering(clip, phase, shoulder),
    }
}

/// They lean from side to side with a drink held level, nod, and click their fingers.
fn swaying(clip: CrowdClip, phase: f32, shoulder: f32) -> DanceStance {
    let (arc, swing) = ((phase * PI).sin(), (phase * TAU).cos());
    let leaning = |wrists| DanceStance {
        hips: vec3(0.06 * swing, -0.05, 0.0),
        jump: 0.0,
        chest: vec3(2.0, 0.0, -11.0 * swing),
        head: vec3(2.0, 0.0, -8.0 * swing),
        wrists,
    };
    let nodding = |other| DanceStance {
        hips: vec3(0.0, -0.06 + 0.02 * arc, 0.0),
        jump: 0.0,
        chest: vec3(6.0 - 5.0 * arc, -8.0, 4.0),
        head: vec3(14.0 - 16.0 * arc, 0.0, 5.0),
        wrists: [LEVEL, other],
    };
    let toast = vec3(0.14, 0.12, 0.42);
    match clip {
        CrowdClip::Idle => leaning([LEVEL, HANGING]),
        CrowdClip::Wave => leaning([toast, HANGING]),
        CrowdClip::Clap => nodding(HANGING),
        CrowdClip::Bounce => nodding(vec3(0.2, -0.08 + 0.14 * arc, 0.22)),
        CrowdClip::Cheer => {
            DanceStance { wrists: [toast, vec3(0.2, 0.36 + 0.06 * arc, 0.1)], ..nodding(HANGING) }
        }
        CrowdClip::Boo => cheering(clip, phase, shoulder),
    }
}

/// Their hands never come down, except to idle.
fn jumping(clip: CrowdClip, phase: f32, shoulder: f32) -> DanceStance {
    let (usual, arc) = (cheering(clip, phase, shoulder), (phase * PI).sin());
    let punch = vec3(0.16, 0.2, 0.14).lerp(vec3(0.12, 0.5, 0.08), arc);
    match clip {
        CrowdClip::Bounce => DanceStance { wrists: [punch; 2], ..usual },
        CrowdClip::Clap => {
            DanceStance { wrists: [vec3(0.08 - shoulder + 0.3 * arc, 0.47, 0.1); 2], ..usual }
        }
        _ => usual,
    }
}
