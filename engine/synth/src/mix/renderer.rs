//! Plays every part of a song forward from one place.

use std::collections::VecDeque;
use std::sync::Arc;

use super::channel::Channel;
use super::limiter::{LOOKAHEAD, MasterLimiter};
use super::room::{Acoustics, Room};
use super::schedule::{self, TimedStroke};
use super::{Stereo, silence};
use crate::Part;
use crate::dsp::{self, CHUNK};
use crate::score::ParsedScore;

/// Stems that are read within this many chunks of each other, about a second, share a renderer.
const KEPT_CHUNKS: usize = 12;
/// The chunks that the amps and the limiter take to forget how they started.
const SETTLING_CHUNKS: usize = 3;

/// What is worked out once for a song.
pub struct RenderPlan {
    song: Arc<ParsedScore>,
    parts: Vec<Part>,
    events: Vec<Arc<[TimedStroke]>>,
    acoustics: Acoustics,
}

impl RenderPlan {
    pub fn new(song: &Arc<ParsedScore>, parts: &[Part]) -> Self {
        let events = (0..song.tracks.len()).map(|track| schedule::events(song, track).into());
        let beat = song.tempo.tempo_at(song.length / 2).beat.0 as f32 / 1e9;
        let acoustics = Acoustics::new(song.header.room_seconds, beat);
        Self { song: Arc::clone(song), parts: parts.to_vec(), events: events.collect(), acoustics }
    }
}

struct Bus {
    channels: Vec<Channel>,
    room: Room,
}

pub struct Renderer {
    song: Arc<ParsedScore>,
    buses: Vec<Bus>,
    limiter: MasterLimiter,
    scratch: Stereo,
    /// The chunks up to `next`, each with every part.
    kept: VecDeque<Vec<Stereo>>,
    next: i64,
}

impl Renderer {
    /// A renderer that is about to play `chunk`, with everything earlier still ringing.
    pub fn new(plan: &RenderPlan, chunk: i64) -> Self {
        let RenderPlan { song, parts, events, acoustics } = plan;
        let bus = |part: &Part| {
            let tracks = song.tracks.iter().zip(events).filter(|(track, _)| track.part == *part);
            let channels: Vec<_> =
                tracks.map(|(t, events)| Channel::new(t, Arc::clone(events))).collect();
            let has_echo = channels.iter().any(|channel| channel.track.echo > 0.0);
            Bus { channels, room: Room::new(acoustics, has_echo) }
        };
        let run_up = (acoustics.memory_frames.div_ceil(CHUNK) + SETTLING_CHUNKS) as i64;
        let mut renderer = Self {
            song: Arc::clone(song),
            buses: parts.iter().map(bus).collect(),
            limiter: MasterLimiter::new(parts.len(), dsp::from_db(song.header.gain_db)),
            scratch: silence(),
            kept: VecDeque::new(),
            next: if song.endless { chunk - run_up } else { (chunk - run_up).max(-1) },
        };
        let mut unheard = vec![silence(); parts.len()];
        while renderer.next < chunk {
            renderer.render(&mut unheard);
        }
        renderer
    }

    /// Whether `chunk` is kept or comes next.
    pub fn reaches(&self, chunk: i64) -> bool {
        (self.next - self.kept.len() as i64..=self.next).contains(&chunk)
    }

    /// Every part of a chunk that the renderer reaches.
    pub fn chunk(&mut self, chunk: i64) -> &[Stereo] {
        if chunk == self.next {
            let oldest = (self.kept.len() == KEPT_CHUNKS).then(|| self.kept.pop_front()).flatten();
            let mut parts = oldest.unwrap_or_else(|| vec![silence(); self.buses.len()]);
            self.render(&mut parts);
            self.kept.push_back(parts);
        }
        &self.kept[self.kept.len() - (self.next - chunk) as usize]
    }

    fn render(&mut self, parts: &mut [Stereo]) {
        let start = self.next * CHUNK as i64 + LOOKAHEAD as i64;
        for (Bus { channels, room }, out) in self.buses.iter_mut().zip(&mut *parts) {
            out.iter_mut().for_each(|side| side.fill(0.0));
            for channel in channels {
                if channel.render(start, &self.song.tempo, &mut self.scratch) {
                    room.send(&self.scratch, channel.track.reverb, channel.track.echo);
                    out.iter_mut()
                        .zip(&self.scratch)
                        .for_each(|(out, side)| dsp::add(out, side, 1.0));
                }
            }
            room.add_to(out);
        }
        self.limiter.run(parts);
        self.next += 1;
    }
}
