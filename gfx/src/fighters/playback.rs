//! Where a clip's playhead is, and how one clip cross-fades into the next.

use downbeat_view::{Acting, Clip};

use super::space::smoothstep;

/// The place in the clip: looped, or held at either end.
pub fn playhead(Acting { clip, beats }: Acting) -> f32 {
    let end = clip.beats();
    match clip {
        Clip::Idle => beats.rem_euclid(end),
        Clip::Solo | Clip::Pressing | Clip::Reeling | Clip::Loaded if beats > end => beats % end,
        Clip::Win | Clip::Tell(_) if beats > end => end / 2.0 + beats % (end / 2.0),
        _ => beats.clamp(0.0, end),
    }
}

/// How many beats a clip takes to fade in. An impact takes none: it is whole on its first frame.
pub const fn fade(clip: Clip) -> f32 {
    match clip {
        Clip::Attack { .. } | Clip::Finisher(_) | Clip::Hit { .. } | Clip::Clash => 0.0,
        Clip::Entrance => 0.0,
        Clip::Solo | Clip::Stumble | Clip::Pressing | Clip::Reeling | Clip::Loaded => 0.1,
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
        (Clip::Idle, ended) => previous.beats - ended.beats(),
        _ => acting.beats,
    };
    if fade == 0.0 { 1.0 } else { smoothstep(0.0, fade, age) }
}
