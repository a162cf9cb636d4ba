//! A chart's samples in memory. Each is decoded when it is first wanted, or all at once for a play.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use downbeat_audio::{Mp3Start, Sample, SampleCue, decode_sample};
use downbeat_charts::{Keysounds, SampleFile, TimedSample, plain_text};
use downbeat_sim::{LANES_MAX, Time};
use downbeat_text::counted;
use rayon::prelude::*;

use crate::Progress;

/// Over three hours of CD audio. A long BMS takes a fifth of it.
pub const SAMPLE_MEMORY_MAX: usize = 2 << 30;
/// What a second takes in a file, at the least, unless it is silence: 48 kbit/s.
const BYTES_PER_SECOND_MIN: u64 = 6_000;
/// Those of a CD and of video. Samples at lower rates are mixed at the first.
const MIX_RATES: [u32; 2] = [44_100, 48_000];

struct Slot {
    file: SampleFile,
    /// Or why it cannot be played.
    sample: OnceLock<Result<Arc<Sample>, String>>,
}

pub struct SampleBank {
    keysounds: Arc<Keysounds>,
    /// For each of the keysounds' files that is played and is there.
    slot_of: Vec<Option<usize>>,
    slots: Vec<Slot>,
    /// Of the files that are played and are not there.
    missing: Vec<String>,
    /// The keys' samples by the lane that they were written in, in order of time.
    lanes: Vec<Vec<TimedSample>>,
    start: Mp3Start,
    loaded_bytes: AtomicUsize,
}

impl SampleBank {
    /// It shares whatever `former` has loaded of the same files.
    pub(super) fn new(
        keysounds: Arc<Keysounds>,
        files: Vec<Option<SampleFile>>,
        start: Mp3Start,
        former: Option<&Self>,
    ) -> Self {
        let kept = former.into_iter().flat_map(|former| &former.slots);
        let kept: HashMap<_, _> = kept.map(|slot| (&slot.file, &slot.sample)).collect();
        let mut is_played = vec![false; files.len()];
        keysounds.samples().for_each(|sample| is_played[sample.file] = true);
        let (mut slots, mut places, mut missing) = (Vec::new(), HashMap::new(), Vec::new());
        let mut slot_of = vec![None; files.len()];
        for (index, file) in files.iter().enumerate().filter(|(index, _)| is_played[*index]) {
            let Some(file) = file else {
                missing.push(plain_text(&keysounds.files[index]));
                continue;
            };
            slot_of[index] = Some(*places.entry(file).or_insert_with(|| {
                let sample = kept.get(file).map_or_else(OnceLock::new, |&it| it.clone());
                slots.push(Slot { file: file.clone(), sample });
                slots.len() - 1
            }));
        }
        let mut lanes = vec![Vec::new(); LANES_MAX.into()];
        for key in keysounds.keys.iter().filter(|key| key.lane < LANES_MAX) {
            lanes[usize::from(key.lane)].push(key.sample);
        }
        let loaded = slots.iter().filter_map(|slot| slot.sample.get()?.as_ref().ok());
        let loaded_bytes = loaded.map(|sample| sample.bytes()).sum::<usize>().into();
        Self { keysounds, slot_of, slots, missing, lanes, start, loaded_bytes }
    }

    pub(super) fn is_of(&self, keysounds: &Arc<Keysounds>) -> bool {
        Arc::ptr_eq(&self.keysounds, keysounds)
    }

    pub(super) fn keysounds(&self) -> &Keysounds {
        &self.keysounds
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.slots.iter().map(|slot| slot.file.name.clone())
    }

    /// What the samples that are loaded take in memory.
    pub fn bytes(&self) -> usize {
        self.loaded_bytes.load(Relaxed)
    }

    pub fn is_loaded(&self) -> bool {
        self.slots.iter().all(|slot| slot.sample.get().is_some()) && !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.bytes() > SAMPLE_MEMORY_MAX
    }

    /// Loads them all, on every core.
    pub fn load(&self, progress: &Progress) -> Result<()> {
        progress.expect(self.slots.len() as u64);
        let mut slots: Vec<_> = self.slots.iter().collect();
        // The largest go first, so that no core is left alone with one at the end.
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.file.bytes));
        slots.into_iter().take_while(|_| !progress.is_stopped()).par_bridge().for_each(|slot| {
            self.loaded(slot);
            progress.advance(1);
        });
        ensure!(!progress.is_stopped(), "stopped");
        let limit = SAMPLE_MEMORY_MAX >> 30;
        ensure!(!self.is_full(), "this song is too large: its samples take over {limit} GiB");
        Ok(())
    }

    fn loaded<'a>(&self, slot: &'a Slot) -> Option<&'a Arc<Sample>> {
        let decode = || {
            ensure!(!self.is_full(), "there is no room for it");
            let sample = decode_sample(&slot.file.name, slot.file.read()?, self.start)?;
            self.loaded_bytes.fetch_add(sample.bytes(), Relaxed);
            Ok(Arc::new(sample))
        };
        slot.sample.get_or_init(|| decode().map_err(|error| error.to_string())).as_ref().ok()
    }

    /// Which samples are silent and why, once all are loaded.
    pub fn problem(&self) -> Option<String> {
        let missing = self.missing.iter().map(|name| format!("\"{name}\" is missing"));
        let broken = self.slots.iter().filter_map(|slot| slot.sample.get()?.clone().err());
        let all: Vec<_> = broken.chain(missing).collect();
        Some(format!("{} will be silent: {}", counted(all.len(), "sample"), all.first()?))
    }

    /// That of a sample of middling size, which it loads.
    pub(super) fn usual_sample_rate(&self) -> u32 {
        let mut slots: Vec<_> = self.slots.iter().collect();
        slots.sort_by_key(|slot| slot.file.bytes);
        let middling = slots.get(slots.len().saturating_sub(1) / 2).and_then(|it| self.loaded(it));
        MIX_RATES[usize::from(middling.is_some_and(|it| it.sample_rate() >= MIX_RATES[1]))]
    }

    /// Whether `sample` may still be sounding `after` its start. It loads nothing.
    pub(super) fn may_last(&self, sample: &TimedSample, after: Time) -> bool {
        self.slot(sample).is_some_and(|slot| {
            let longest = Time::from_seconds((slot.file.bytes / BYTES_PER_SECOND_MIN + 1) as i64);
            slot.sample.get().is_some() || sample.from + after < longest
        })
    }

    fn slot(&self, sample: &TimedSample) -> Option<&Slot> {
        Some(&self.slots[self.slot_of[sample.file]?])
    }

    /// `None` for one that is silent. It loads the sample, if that is still to do.
    pub fn cue(&self, timed: &TimedSample) -> Option<SampleCue> {
        Some(SampleCue {
            sample: self.loaded(self.slot(timed)?)?.clone(),
            gain: f32::from(timed.volume_percent) / 100.0,
            from: timed.from,
            length: timed.length,
            channel: self.keysounds.restarts.then_some(timed.file),
        })
    }

    /// The samples that are nearest to `time` in a lane of the chart as it was written. All have
    /// one time, and halfway between two the later is nearer.
    pub fn nearest_keys(&self, lane: u8, time: Time) -> &[TimedSample] {
        let lane = self.lanes.get(usize::from(lane)).map_or(&[][..], Vec::as_slice);
        let (before, after) = lane.split_at(lane.partition_point(|it| it.time < time));
        let near = after.first().into_iter().chain(before.last()).map(|it| it.time);
        let Some(nearest) = near.min_by_key(|near| (*near - time).abs()) else { return &[] };
        &lane[lane.partition_point(|it| it.time < nearest)
            ..lane.partition_point(|it| it.time <= nearest)]
    }
}
