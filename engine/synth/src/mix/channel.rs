//! One track's path: its voices, then any amp, then its body and its place in the mix.

use std::sync::Arc;

use downbeat_sim::{TempoMap, Time};

use super::Stereo;
use super::schedule::TimedStroke;
use crate::SAMPLE_RATE;
use crate::dsp::{self, BLOCK, CHUNK, Convolver, RATE, Response};
use crate::instruments::{ValveAmp, Voice};
use crate::score::{BEAT, Track};

/// Further notes are left out, so that no score can stall the mix.
const VOICES_MAX: usize = 48;

struct Sounding {
    event: TimedStroke,
    voice: Box<dyn Voice>,
    played: usize,
}

impl Sounding {
    fn next_frame(&self) -> i64 {
        self.event.start + self.played as i64
    }

    fn is_over(&self) -> bool {
        self.played >= self.event.length
    }

    fn block(&mut self) -> [dsp::Block; 2] {
        let mut block = [[0.0; BLOCK]; 2];
        self.voice.render(self.played as f32 / RATE, &mut block);
        let TimedStroke { held, length, .. } = self.event;
        if self.played + BLOCK > held {
            let left = |frame: usize| length.saturating_sub(frame) as f32 / (length - held) as f32;
            let [from, to] = [self.played, self.played + BLOCK].map(|f| left(f).min(1.0).powi(3));
            block.iter_mut().for_each(|side| dsp::ramp(side, from, to));
        }
        self.played += BLOCK;
        block
    }
}

enum ChannelBody {
    Mono(Box<Convolver<2>>),
    Stereo(Box<[Convolver<1>; 2]>),
}

pub struct Channel {
    pub track: Track,
    events: Arc<[TimedStroke]>,
    next: usize,
    voices: Vec<Sounding>,
    /// A chunk, and the block that runs over into the next.
    dry: Stereo,
    amps: Vec<ValveAmp>,
    body: ChannelBody,
    /// Chunks since a voice last sounded.
    idle: usize,
}

impl Channel {
    pub fn new(track: &Track, events: Arc<[TimedStroke]>) -> Self {
        let instrument = track.instrument;
        let level = dsp::from_db(instrument.trim_db + track.level_db);
        let mut sides = instrument.response(track.treble_db);
        for (side, gain) in sides.iter_mut().zip(dsp::pan(track.pan)) {
            dsp::ramp(side, level * gain, level * gain);
        }
        let sides = sides.map(|side| Response::new(&side));
        let body = match instrument.stereo {
            true => {
                ChannelBody::Stereo(Box::new(sides.map(|side| Convolver::new(Arc::new([side])))))
            }
            false => ChannelBody::Mono(Box::new(Convolver::new(Arc::new(sides)))),
        };
        let amps = instrument.amp.map_or(Vec::new(), |amp| {
            (0..1 + usize::from(instrument.stereo)).map(|_| amp.valves()).collect()
        });
        let dry = [(); 2].map(|()| vec![0.0; CHUNK + BLOCK]);
        Self { track: track.clone(), events, next: 0, voices: Vec::new(), dry, amps, body, idle: 2 }
    }

    /// Writes the chunk that begins at frame `start`, unless it is silent. Notes from before the
    /// first chunk are caught up with.
    pub fn render(&mut self, start: i64, tempo: &TempoMap, out: &mut Stereo) -> bool {
        let end = start + CHUNK as i64;
        while let Some(&event) = self.events.get(self.next).filter(|event| event.start < end) {
            self.next += 1;
            if event.start + event.length as i64 > start && self.voices.len() < VOICES_MAX {
                let voice = (self.track.instrument.voice)(&event.stroke);
                self.voices.push(Sounding { event, voice, played: 0 });
            }
        }
        self.idle = if self.voices.is_empty() { self.idle + 1 } else { 0 };
        if self.idle > 2 {
            return false;
        }
        self.sum_voices(start);
        let [left, right] = &mut self.dry;
        let (left, right) = (&mut left[..CHUNK], &mut right[..CHUNK]);
        self.amps.iter_mut().zip([&mut *left, &mut *right]).for_each(|(amp, side)| amp.run(side));
        out.iter_mut().for_each(|side| side.fill(0.0));
        let [out_left, out_right] = &mut *out;
        match &mut self.body {
            ChannelBody::Mono(body) => body.add_to(left, [out_left, out_right]),
            ChannelBody::Stereo(sides) => {
                sides[0].add_to(left, [out_left]);
                sides[1].add_to(right, [out_right]);
            }
        }
        if self.track.pump > 0.0 {
            pump(out, start, tempo, self.track.pump);
        }
        true
    }

    fn sum_voices(&mut self, start: i64) {
        for side in &mut self.dry {
            side.copy_within(CHUNK.., 0);
            side[BLOCK..].fill(0.0);
        }
        for sounding in &mut self.voices {
            while !sounding.is_over() && sounding.next_frame() < start + CHUNK as i64 {
                let offset = usize::try_from(sounding.next_frame() - start);
                let block = sounding.block();
                let Ok(offset) = offset else { continue };
                for (dry, side) in self.dry.iter_mut().zip(&block) {
                    dsp::add(&mut dry[offset..offset + BLOCK], side, 1.0);
                }
            }
        }
        self.voices.retain(|sounding| !sounding.is_over());
    }
}

/// Dips on each beat and swells back, as if pushed aside by the kick.
fn pump(out: &mut Stereo, start: i64, tempo: &TempoMap, depth: f32) {
    let gain = |frame: usize| {
        let micros = (start + frame as i64) * 1_000_000 / i64::from(SAMPLE_RATE);
        let into = tempo.position_at(Time::from_micros(micros)).pulse() as f32 / BEAT as f32;
        1.0 - depth * (1.0 - dsp::ease(into / 0.6) + dsp::ease((into - 0.96) / 0.04))
    };
    for at in (0..CHUNK).step_by(BLOCK) {
        let (from, to) = (gain(at), gain(at + BLOCK));
        out.iter_mut().for_each(|side| dsp::ramp(&mut side[at..at + BLOCK], from, to));
    }
}
