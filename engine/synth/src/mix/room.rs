//! The space that a song is played in: a reverberant room, and an echo in time with the music.

use std::sync::Arc;

use super::Stereo;
use crate::dsp::{self, CHUNK, Convolver, Filter, FilterShape, Noise, RATE, Response};

/// Each repeat's gains on the left and right.
const ECHOES: [[f32; 2]; 3] = [[1.0, 0.25], [0.12, 0.5], [0.22, 0.06]];
const ECHO_SECONDS_MAX: f32 = 0.5;
/// The dry sound is left alone for this long, which keeps it clear.
const PRE_DELAY_SECONDS: f32 = 0.018;

/// What every part of a song shares.
pub struct Acoustics {
    response: Arc<[Response; 2]>,
    echo_frames: usize,
    /// How long a sound can still be heard.
    pub memory_frames: usize,
}

impl Acoustics {
    /// The room takes `seconds` to fall by 60 dB. The echo is a dotted eighth.
    pub fn new(seconds: f32, beat_seconds: f32) -> Self {
        let sides = [1, 2].map(|seed| reflections(seconds, seed));
        let dotted = beat_seconds * 0.75;
        let echo_frames = dsp::frames(if dotted > ECHO_SECONDS_MAX {
            (beat_seconds / 2.0).min(ECHO_SECONDS_MAX)
        } else {
            dotted
        });
        let memory_frames = sides[0].len().max(echo_frames * ECHOES.len());
        Self {
            response: Arc::new(sides.map(|side| Response::new(&side))),
            echo_frames,
            memory_frames,
        }
    }
}

/// Noise that thickens from single reflections into a wash, and darkens as it dies.
fn reflections(seconds: f32, seed: u32) -> Vec<f32> {
    let mut noise = Noise::new(seed);
    let mut samples = vec![0.0; dsp::frames(seconds * 0.85 + PRE_DELAY_SECONDS)];
    let mut air = Filter::default();
    for (index, block) in samples[dsp::frames(PRE_DELAY_SECONDS)..].chunks_mut(64).enumerate() {
        let time = (index * 64) as f32 / RATE;
        let density = (0.02 + (time / 0.07).powi(2)).min(1.0);
        let level = dsp::fall(time, seconds / 6.9) * (0.4 + 0.6 * density) / density.sqrt();
        air.tune(FilterShape::LowPass(1_400.0 + 6_500.0 * dsp::fall(time, seconds * 0.3), 0.6));
        for sample in block {
            let arrives = noise.between(0.0, 1.0) < density;
            *sample = air.step(if arrives { noise.sample() * level } else { 0.0 });
        }
    }
    Filter::chain(
        &[FilterShape::HighPass(170.0, 0.6), FilterShape::LowPass(7_000.0, 0.7)],
        &mut samples,
    );
    dsp::fade_out(&mut samples, 0.2);
    // A send of 100 then gives about as much room as direct sound in the middle of the range.
    let gain = 0.6 / samples.iter().map(|sample| sample * sample).sum::<f32>().sqrt();
    dsp::ramp(&mut samples, gain, gain);
    samples
}

/// One part's share of the room.
pub struct Room {
    reverb: Convolver<2>,
    reverb_send: Vec<f32>,
    echo_frames: usize,
    /// The past of the echo's send, and then the chunk being mixed.
    tape: Vec<f32>,
    tape_tone: Filter,
}

impl Room {
    pub fn new(acoustics: &Acoustics, has_echo: bool) -> Self {
        let past = if has_echo { acoustics.echo_frames * ECHOES.len() } else { 0 };
        Self {
            reverb: Convolver::new(Arc::clone(&acoustics.response)),
            reverb_send: vec![0.0; CHUNK],
            echo_frames: acoustics.echo_frames,
            tape: vec![0.0; past + CHUNK],
            tape_tone: Filter::new(FilterShape::BandPass(1_100.0, 0.35)),
        }
    }

    pub fn send(&mut self, chunk: &Stereo, reverb: f32, echo: f32) {
        let now = self.tape.len() - CHUNK;
        for side in chunk {
            dsp::add(&mut self.reverb_send, side, reverb / 2.0);
            dsp::add(&mut self.tape[now..], side, echo / 2.0);
        }
    }

    /// Adds what the room makes of everything sent so far.
    pub fn add_to(&mut self, out: &mut Stereo) {
        let now = self.tape.len() - CHUNK;
        if now > 0 {
            self.tape_tone.run(&mut self.tape[now..]);
            for (repeat, gains) in (1..).zip(ECHOES) {
                for (side, gain) in out.iter_mut().zip(gains) {
                    dsp::add(side, &self.tape[now - repeat * self.echo_frames..], gain);
                }
            }
            self.tape.copy_within(CHUNK.., 0);
            self.tape[now..].fill(0.0);
        }
        let [left, right] = out;
        self.reverb.add_to(&self.reverb_send, [left, right]);
        self.reverb_send.fill(0.0);
    }
}
