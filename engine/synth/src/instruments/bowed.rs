//! Bowed strings. The bow drags the string into a sawtooth, and the body does the rest.

use super::{Body, Family, Instrument, Stroke, Vibrato, Voice};
use crate::dsp::FilterShape::{HighPass, LowPass, Peak};
use crate::dsp::{self, BLOCK_SECONDS, Block, Noise, Saw, Sweep};

pub const VIOLIN: Instrument = Instrument {
    name: "violin",
    family: Family::Bowed,
    voice: |stroke| bowed(stroke, 1),
    release: 0.09,
    trim_db: -14.0,
    low: 62,
    reverb: 0.35,
    body: Body { life: 0.009, depth: 0.95, width: 0.45 },
    // The air in the box, the two main modes of the plates, the nasal dip and the bridge's hill.
    tone: &[
        HighPass(220.0, 0.8),
        Peak(280.0, 5.0, 5.0),
        Peak(465.0, 5.0, 3.0),
        Peak(545.0, 5.0, 4.0),
        Peak(1_600.0, 1.6, -3.5),
        Peak(2_600.0, 1.1, 3.0),
        LowPass(5_600.0, 0.6),
    ],
    ..Instrument::PLAIN
};

pub const STRINGS: Instrument = Instrument {
    name: "strings",
    voice: |stroke| bowed(stroke, 4),
    release: 0.28,
    trim_db: -22.0,
    low: 55,
    reverb: 0.45,
    stereo: true,
    body: Body { life: 0.011, depth: 0.9, width: 0.8 },
    tone: &[
        HighPass(48.0, 0.7),
        Peak(1_400.0, 1.2, -3.5),
        Peak(2_700.0, 1.0, 2.5),
        LowPass(7_000.0, 0.6),
    ],
    ..VIOLIN
};

struct BowedString {
    saw: Saw,
    vibrato: Vibrato,
    detune: f32,
    /// The slow, random part of the pitch.
    drift: f32,
    hertz: f32,
}

struct Bowed {
    stroke: Stroke,
    players: Vec<BowedString>,
    turn: usize,
    /// Seconds for the string to speak.
    attack: f32,
    level: f32,
    corner: Sweep,
    noise: Noise,
}

fn bowed(stroke: &Stroke, count: usize) -> Box<dyn Voice> {
    let mut noise = Noise::new(stroke.seed);
    let is_solo = count == 1;
    let player = |index: usize| {
        let (semitones, wait) = if is_solo { (0.24, 0.07) } else { (0.11, 0.0) };
        // Each side has a sharp and a flat player.
        let spread = if is_solo { 0.0 } else { [-1.0, 0.7, 0.45, -0.15][index] };
        BowedString {
            saw: Saw::new(stroke.hertz(), noise.bits()),
            vibrato: Vibrato { semitones, hertz: noise.between(5.3, 6.4), wait },
            detune: 1.0 + 0.004 * spread,
            drift: 0.0,
            hertz: stroke.hertz(),
        }
    };
    let players = (0..count).map(player).collect();
    let bite = stroke.marks.accent || stroke.marks.short;
    let attack = if bite {
        0.008
    } else if is_solo {
        0.022
    } else {
        0.11
    };
    let attack = (stroke.seconds * 0.15).min(attack);

    Box::new(Bowed {
        stroke: *stroke,
        players,
        turn: 0,
        attack,
        level: 0.0,
        corner: Sweep::default(),
        noise,
    })
}

impl Bowed {
    /// How hard the bow is drawn: a bite, and then a swell through a long note.
    fn force(&self, time: f32) -> f32 {
        let Stroke { marks, seconds, .. } = self.stroke;
        let bite = if marks.accent || marks.short { 0.45 } else { 0.1 };
        let through = (time / seconds).min(1.0);
        let swell = seconds.min(1.2) * through * (1.0 - through * 1.15);
        (1.0 - dsp::fall(time, self.attack)) * (0.85 + swell + bite * dsp::fall(time, 0.07))
    }
}

impl Voice for Bowed {
    fn render(&mut self, time: f32, out: &mut [Block; 2]) {
        // The players of a section take turns to move their fingers.
        self.turn = (self.turn + 1) % self.players.len();
        let player = &mut self.players[self.turn];
        player.drift += 0.04 * (self.noise.sample() * 0.012 - player.drift);
        player.hertz = self.stroke.hertz_at(time, player.vibrato) * (player.detune + player.drift);
        for (index, player) in self.players.iter_mut().enumerate() {
            player.saw.add_to(&mut out[index % 2], player.hertz, 1.0);
        }
        let force = self.force(time + BLOCK_SECONDS);
        let level = force * self.stroke.loudness();
        // The hair slips once a period, so its hiss comes in step with the wave.
        let hiss = 0.07 + if self.stroke.marks.slide { 0.0 } else { 0.45 * dsp::fall(time, 0.03) };
        let corner = 1_200.0 + self.stroke.hertz() + 7_500.0 * force * self.stroke.velocity.powi(2);
        for out in out.iter_mut().take(self.players.len()) {
            let slips = out.iter_mut().zip(self.noise.block());
            slips.for_each(|(sample, slip)| *sample += slip * hiss * (*sample + 0.4));
            dsp::ramp(out, self.level, level);
        }
        self.corner.run(corner, 0.55, out);
        self.level = level;
    }
}
