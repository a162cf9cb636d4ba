//! How each short sound is built.

use crate::dsp::FilterShape::{BandPass, HighPass, LowPass, Peak};
use crate::instruments::{ACID, SoundBuilder, TENOR_SAX};

/// A stick on the rim and head of a tight snare.
pub fn rimshot(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.rim().tone((330.0, 170.0), 0.012, 0.9, 0.022).hiss(&[HighPass(3_000.0, 0.7)], 0.5, 0.018)
}

/// A pick raked across deadened strings.
pub fn muted_strum(take: &mut SoundBuilder) -> &mut SoundBuilder {
    for (delay, hertz) in [(0.0, 2_600.0), (0.003, 1_500.0), (0.006, 900.0)] {
        take.hiss_at(delay, &[BandPass(hertz, 1.6)], 2.2, 0.01);
    }
    take.tone((260.0, 140.0), 0.008, 0.5, 0.014).squash(2.5).shape(&[LowPass(6_000.0, 0.9)])
}

/// A key reaching its bed, and the hammer's knock in the case.
pub fn hammer(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(233.0, 0.6, 0.014), (541.0, 0.5, 0.012), (1_263.0, 0.5, 0.009)]);
    take.ring(&[(2_890.0, 0.45, 0.008), (4_370.0, 0.3, 0.006)]);
    take.hiss(&[BandPass(2_200.0, 0.6)], 0.9, 0.005)
}

/// The bow bounced on the strings.
pub fn bow_tap(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(280.0, 0.3, 0.012), (505.0, 0.4, 0.01), (1_060.0, 0.3, 0.007)]);
    take.hiss(&[BandPass(2_800.0, 1.4), Peak(4_300.0, 4.0, 8.0)], 2.0, 0.014)
}

/// A slap of the tongue, the pads closing, and a honk.
pub fn honk(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(410.0, 0.5, 0.008), (1_340.0, 0.5, 0.005)]);
    take.hiss(&[BandPass(2_400.0, 0.7)], 1.0, 0.004).fall_off(&TENOR_SAX, 57, 0.6)
}

/// A filter snapping shut on a falling sawtooth.
pub fn zap(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((3_200.0, 300.0), 0.004, 0.6, 0.008).fall_off(&ACID, 55, 1.0)
}

pub fn click(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(620.0, 0.4, 0.006), (1_870.0, 0.7, 0.005), (3_110.0, 0.5, 0.004)]);
    take.hiss(&[HighPass(2_500.0, 0.7)], 0.7, 0.003)
}

pub fn fluff(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((190.0, 80.0), 0.04, 1.0, 0.04).hiss(&[BandPass(500.0, 1.0)], 2.0, 0.025).squash(2.0)
}

pub fn crunch(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((520.0, 70.0), 0.06, 1.0, 0.08).hiss(&[BandPass(1_100.0, 0.6)], 1.6, 0.05).squash(4.0)
}

pub fn sparkle(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((1_900.0, 4_300.0), 0.03, 0.8, 0.035).tambourine();
    take.hiss_at(0.05, &[BandPass(8_000.0, 6.0)], 2.5, 0.04)
}

pub fn tick(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(1_175.0, 1.0, 0.011), (3_520.0, 0.25, 0.005)])
}

/// Two soft notes, one after the other.
pub fn chime(take: &mut SoundBuilder, pitches: [f32; 2]) -> &mut SoundBuilder {
    let note = |f: f32| [(f, 1.0, 0.07), (f * 2.0, 0.25, 0.04), (f * 4.0, 0.15, 0.015)];
    take.ring(&note(pitches[1])).delay(0.065).ring(&note(pitches[0]))
}

pub fn latch(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((900.0, 420.0), 0.004, 0.8, 0.008).hiss(&[BandPass(4_000.0, 1.0)], 0.8, 0.004)
}

pub fn jab(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((700.0, 160.0), 0.008, 0.9, 0.03);
    take.hiss(&[BandPass(2_800.0, 0.7)], 1.8, 0.022).squash(2.0)
}

pub fn smash(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((240.0, 46.0), 0.035, 1.2, 0.13).hiss(&[LowPass(1_800.0, 0.7)], 2.2, 0.06);
    take.squash(2.5).hiss(&[HighPass(2_500.0, 0.6)], 0.35, 0.11)
}

pub fn guard(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((260.0, 150.0), 0.01, 0.8, 0.04).metal((610.0, 3_300.0), 12, 2.0, 0.08);
    take.hiss(&[BandPass(1_800.0, 0.8)], 1.0, 0.008)
}

pub fn clash(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.metal((1_300.0, 9_000.0), 26, 2.0, 0.2).hiss(&[HighPass(1_800.0, 0.7)], 1.0, 0.02);
    take.tone((420.0, 190.0), 0.01, 0.5, 0.03).squash(1.2)
}

/// A pane cracking, and its pieces.
pub fn shatter(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.hiss(&[BandPass(1_500.0, 0.8)], 1.6, 0.006).metal((3_100.0, 9_500.0), 18, 1.3, 0.07);
    for (delay, hertz) in [(0.035, 6_100.0), (0.06, 4_300.0), (0.1, 7_400.0), (0.15, 5_200.0)] {
        take.hiss_at(delay, &[BandPass(hertz, 14.0)], 4.0 - 14.0 * delay, 0.018);
    }
    take
}

/// A second blow on the heels of the first, with a ring that rises.
pub fn riposte(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((620.0, 130.0), 0.012, 1.0, 0.035).hiss(&[BandPass(2_200.0, 0.7)], 1.6, 0.02);
    take.squash(2.0).delay(0.085).tone((1_300.0, 3_600.0), 0.08, 0.45, 0.06)
}

/// A record pushed forward and dragged back.
pub fn scratch(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((1_900.0, 350.0), 0.05, 1.0, 0.035).hiss(&[BandPass(1_300.0, 2.0)], 2.5, 0.03);
    take.delay(0.1).tone((300.0, 2_300.0), 0.07, 1.0, 0.025);
    take.hiss(&[BandPass(2_400.0, 2.0)], 2.0, 0.025).squash(3.0).shape(&[LowPass(5_000.0, 0.7)])
}

/// A dive into the bass, driven so that a small speaker has something of it.
pub fn dive(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((330.0, 42.0), 0.09, 1.0, 0.13).squash(4.0);
    take.hiss(&[HighPass(4_000.0, 0.7)], 0.25, 0.07)
}

pub fn puff(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.tone((300.0, 130.0), 0.05, 0.7, 0.03).hiss(&[LowPass(900.0, 0.7)], 1.6, 0.03)
}

/// A bell is never quite round, so its modes come in pairs that beat.
pub fn bell(take: &mut SoundBuilder) -> &mut SoundBuilder {
    take.ring(&[(1_010.0, 1.0, 0.5), (1_015.0, 0.5, 0.45), (2_470.0, 0.7, 0.3)]);
    take.ring(&[(2_478.0, 0.4, 0.3), (4_320.0, 0.45, 0.16), (6_510.0, 0.25, 0.08)]);
    take.hiss(&[BandPass(3_500.0, 0.7)], 1.5, 0.004)
}
