//! One part of a song as a stream.
//!
//! The limiter has to hear the whole mix, so a song's stems draw on the same renderer while they are
//! read in step. A stem that strays gets a renderer of its own, and sounds the same.

use std::sync::{Arc, Mutex, PoisonError};

use super::renderer::{RenderPlan, Renderer};
use super::{Stereo, frame_at};
use crate::dsp::CHUNK;
use crate::score::ParsedScore;
use crate::{Frame, Part};

struct SharedRenderers {
    song: Arc<ParsedScore>,
    parts: Vec<Part>,
    plan: Option<RenderPlan>,
    /// At most one for each stem, the one used longest ago first.
    renderers: Vec<Renderer>,
}

impl SharedRenderers {
    fn chunk(&mut self, chunk: i64) -> &[Stereo] {
        let renderer = match self.renderers.iter().rposition(|renderer| renderer.reaches(chunk)) {
            Some(index) => self.renderers.remove(index),
            None => {
                if self.renderers.len() == self.parts.len() {
                    self.renderers.remove(0);
                }
                Renderer::new(
                    self.plan.get_or_insert_with(|| RenderPlan::new(&self.song, &self.parts)),
                    chunk,
                )
            }
        };
        self.renderers.push_mut(renderer).chunk(chunk)
    }
}

/// Reading a song's stems within a second of each other renders the song only once.
pub struct Stem {
    shared: Arc<Mutex<SharedRenderers>>,
    index: usize,
    part: Part,
    frames: u64,
    position: u64,
}

impl Stem {
    pub(crate) fn all_of(song: &Arc<ParsedScore>) -> Vec<Self> {
        let mut parts: Vec<_> = song.tracks.iter().map(|track| track.part).collect();
        parts.push(Part::Backing);
        parts.sort();
        parts.dedup();
        let shared = SharedRenderers {
            song: Arc::clone(song),
            parts: parts.clone(),
            plan: None,
            renderers: Vec::new(),
        };
        let shared = Arc::new(Mutex::new(shared));
        let frames = frame_at(song.length) as u64;
        let stem =
            |(index, part)| Self { shared: Arc::clone(&shared), index, part, frames, position: 0 };
        parts.into_iter().enumerate().map(stem).collect()
    }

    pub fn part(&self) -> Part {
        self.part
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Returns at once. The next read catches up with what still rings from before `frame`.
    pub fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.frames);
    }

    /// Overwrites `out` and returns how many frames it wrote, which is fewer only at the end.
    pub fn read(&mut self, out: &mut [Frame]) -> usize {
        let wanted = (self.frames - self.position).min(out.len() as u64) as usize;
        let mut done = 0;
        while done < wanted {
            let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
            let [left, right] = &shared.chunk(self.position as i64 / CHUNK as i64)[self.index];
            let from = (self.position % CHUNK as u64) as usize;
            let count = (CHUNK - from).min(wanted - done);
            let frames = left[from..].iter().zip(&right[from..]);
            for (out, (left, right)) in out[done..done + count].iter_mut().zip(frames) {
                *out = [*left, *right];
            }
            done += count;
            self.position += count as u64;
        }
        wanted
    }
}
