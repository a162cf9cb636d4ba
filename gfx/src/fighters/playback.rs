//! The state machine's timing: each clip's name and length, and how one gives way to the next.

use downbeat_game::sim::Move;
use downbeat_game::view::{Acting, Clip};

use super::space::smoothstep;

const fn attack(played: Move, on_beat: bool) -> Clip {
    Clip::Attack { played, on_beat }
}

/// Every clip, with the name that it has in our files and in an artist's.
pub const CLIPS: [(Clip, &str); 21] = [
    (Clip::Idle, "idle"),
    (Clip::Entrance, "entrance"),
    (Clip::Tell(Move::Jab), "tell_jab"),
    (Clip::Tell(Move::Smash), "tell_smash"),
    (Clip::Tell(Move::Guard), "tell_guard"),
    (attack(Move::Jab, true), "jab"),
    (attack(Move::Smash, true), "smash"),
    (attack(Move::Guard, true), "guard"),
    (attack(Move::Jab, false), "jab_off"),
    (attack(Move::Smash, false), "smash_off"),
    (attack(Move::Guard, false), "guard_off"),
    (Clip::Finisher(0), "finisher_1"),
    (Clip::Finisher(1), "finisher_2"),
    (Clip::Finisher(2), "finisher_3"),
    (Clip::Hit { heavy: false }, "hit"),
    (Clip::Hit { heavy: true }, "hit_heavy"),
    (Clip::Clash, "clash"),
    (Clip::Stumble, "stumble"),
    (Clip::Solo, "solo"),
    (Clip::Win, "win"),
    (Clip::Loss, "loss"),
];

/// Where a clip is in `CLIPS`. One that is not there is the idle.
pub fn index(clip: Clip) -> usize {
    CLIPS.iter().position(|(known, _)| *known == clip).unwrap_or(0)
}

/// In beats.
pub const fn length(clip: Clip) -> f32 {
    match clip {
        Clip::Entrance | Clip::Idle | Clip::Win | Clip::Loss => 4.0,
        Clip::Tell(_) | Clip::Attack { .. } | Clip::Finisher(_) | Clip::Solo => 1.0,
        Clip::Hit { .. } | Clip::Clash | Clip::Stumble => 0.75,
    }
}

/// The place in the clip: looped, or held at either end.
pub fn playhead(Acting { clip, beats }: Acting) -> f32 {
    let end = length(clip);
    match clip {
        Clip::Idle => beats.rem_euclid(end),
        Clip::Solo if beats > end => beats % end,
        Clip::Win | Clip::Tell(_) if beats > end => end / 2.0 + beats % (end / 2.0),
        _ => beats.clamp(0.0, end),
    }
}

/// How many beats a clip takes to fade in. An impact takes none: it is whole on its first frame.
pub const fn fade(clip: Clip) -> f32 {
    match clip {
        Clip::Attack { .. } | Clip::Finisher(_) | Clip::Hit { .. } | Clip::Clash => 0.0,
        Clip::Entrance => 0.0,
        Clip::Solo | Clip::Stumble => 0.1,
        Clip::Tell(_) => 0.3,
        // The view forgets what came before the idle after this long.
        Clip::Idle => 0.25,
        Clip::Win | Clip::Loss => 0.35,
    }
}

/// How much of the pose is `acting`'s and not `previous`'s, over a fade of this many beats.
pub fn weight(acting: Acting, previous: Acting, fade: f32) -> f32 {
    let age = match (acting.clip, previous.clip) {
        (Clip::Idle, Clip::Idle) | (Clip::Entrance, _) => return 1.0,
        // The idle keeps the song's time, so its age is how far the last clip has overrun.
        (Clip::Idle, ended) => previous.beats - length(ended),
        _ => acting.beats,
    };
    if fade == 0.0 { 1.0 } else { smoothstep(0.0, fade, age) }
}
