//! Hit sounds and the other short sounds.

use super::peak;
use crate::Sound;

#[test]
fn every_sound_is_audible_unclipped_and_ends_in_silence() {
    for &sound in Sound::ALL {
        let frames = sound.render();
        assert!((0.1..0.89).contains(&peak(&frames)), "{sound:?} peaks at {}", peak(&frames));
        assert!(peak(&frames[frames.len() - 4..]) < 1e-3, "{sound:?}");
        assert!(frames.len() < 4 * 48_000, "{sound:?}");
    }
}

#[test]
fn hit_sounds_are_centred_prompt_and_short() {
    use Sound::{HitClick, HitDrum, HitGuitar, HitPiano, HitSax, HitSynth, HitViolin};
    for sound in [HitDrum, HitGuitar, HitPiano, HitViolin, HitSax, HitSynth, HitClick] {
        let frames = sound.render();
        assert!(frames.iter().all(|[left, right]| left == right), "{sound:?}");
        assert!(peak(&frames[..48]) > 0.4 * peak(&frames), "{sound:?}");
        assert!(frames.len() <= 12_000, "{sound:?}");
    }
}
