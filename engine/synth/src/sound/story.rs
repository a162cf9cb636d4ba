//! The sounds of the story's scenes.

use crate::dsp::FilterShape::{BandPass, HighPass, LowPass};
use crate::instruments::SoundBuilder;

/// One beat of "Shave and a hair-cut".
pub const CALL_BEAT_SECONDS: f32 = 0.34;
/// Its five notes: the beats until the next, and semitones above the last.
const CALL: [(f32, f32); 5] = [(1.0, 5.0), (0.5, 0.0), (0.5, 0.0), (1.0, 2.0), (0.0, 0.0)];
/// The bell ends on F sharp, a little flat.
const BELL_HERTZ: f32 = 735.0;
const B_FLAT_HERTZ: f32 = 58.27;

/// From the last note back, each putting off those that are made already.
fn call(take: &mut SoundBuilder, strike: fn(&mut SoundBuilder, f32)) -> &mut SoundBuilder {
    for (beats, semitones) in CALL.into_iter().rev() {
        strike(take.delay(beats * CALL_BEAT_SECONDS), (semitones / 12.0).exp2());
    }
    take
}

pub fn pipe_call(take: &mut SoundBuilder) -> &mut SoundBuilder {
    call(take, |take, _| {
        take.ring(&[
            (196.0, 0.8, 0.07),
            (541.0, 0.7, 0.06),
            (1_059.0, 0.5, 0.04),
            (1_750.0, 0.3, 0.02),
        ]);
    })
}

pub fn bell_call(take: &mut SoundBuilder) -> &mut SoundBuilder {
    call(take, |take, ratio| {
        let modes = [(1.0, 1.0, 0.5), (1.004, 0.4, 0.45), (2.0, 0.4, 0.25), (2.76, 0.25, 0.12)];
        take.ring(&modes.map(|(mode, gain, life)| (BELL_HERTZ * ratio * mode, gain, life)));
    })
}

pub fn boom(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((170.0, 52.0), 0.04, 1.4, 0.2).hiss(&[LowPass(1_400.0, 0.7)], 1.8, 0.05).squash(2.5)
}

/// A B flat with all its harmonics, on a drum.
pub fn foghorn(take: &mut SoundBuilder) -> &mut SoundBuilder {
    let harmonic =
        |index: usize| (B_FLAT_HERTZ * (index + 1) as f32, 1.0 / (index + 2) as f32, 0.45);
    boom(take.ring(&std::array::from_fn::<_, 12, _>(harmonic)))
}

pub fn fff(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.hiss(&[BandPass(1_300.0, 0.5)], 1.0, 0.2)
}

pub fn crackle(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for (delay, life) in [(0.0, 0.02), (0.07, 0.008), (0.12, 0.04), (0.26, 0.012), (0.3, 0.03)] {
        take.hiss_at(delay, &[BandPass(2_300.0, 0.9)], 1.0, life);
    }
    take.squash(3.0)
}

pub fn coo(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((520.0, 380.0), 0.1, 1.0, 0.09).delay(0.14).tone((360.0, 500.0), 0.05, 0.7, 0.05)
}

/// It goes flat at the end.
pub fn kettle(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((2_350.0, 1_900.0), 0.9, 1.0, 0.35).hiss(&[BandPass(2_300.0, 9.0)], 2.0, 0.3)
}

pub fn whistle(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for hertz in [587.3, 698.5, 880.0] {
        take.tone((hertz * 0.9, hertz), 0.04, 0.6, 0.35);
    }
    take.hiss(&[BandPass(1_800.0, 1.0)], 0.6, 0.3)
}

pub fn heartbeat(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for (gap, gain) in [(0.0, 0.7), (0.22, 1.0), (0.62, 0.7), (0.22, 1.0)] {
        take.delay(gap).tone((110.0, 50.0), 0.03, gain, 0.06);
    }
    take.squash(2.0)
}

pub fn roll(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for stroke in 0..9_u8 {
        let stroke = f32::from(stroke);
        take.hiss_at(stroke * 0.055, &[BandPass(2_600.0, 0.5)], 0.4 + 0.07 * stroke, 0.03);
    }
    take
}

pub fn chord(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for hertz in [466.2, 349.2, 293.7, 233.1, 116.5] {
        take.delay(0.018).ring(&[
            (hertz, 1.0, 0.35),
            (hertz * 2.0, 0.5, 0.2),
            (hertz * 3.01, 0.25, 0.1),
        ]);
    }
    take
}

pub fn swish(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for (delay, hertz) in [(0.0, 900.0), (0.04, 1_600.0), (0.08, 2_800.0)] {
        take.hiss_at(delay, &[BandPass(hertz, 1.2), HighPass(500.0, 0.7)], 1.0, 0.05);
    }
    take
}
