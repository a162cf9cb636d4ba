//! Samples: sounds held in memory, of which a keysounded song has up to thousands.

mod interpolate;
mod voices;

use std::sync::Arc;

use downbeat_sim::Time;

use crate::source::{AudioError, SILENCE, Source};
pub use voices::{SAMPLE_VOICES_MAX, SampleVoices};

const FULL_SCALE: f32 = 32_768.0;

/// It is kept small: in 16 bits, at its own sample rate, in mono if both ears get the same, and
/// without the silence at its end.
#[derive(Debug)]
pub struct Sample {
    /// Interleaved, if there are two channels.
    values: Box<[i16]>,
    is_stereo: bool,
    sample_rate: u32,
}

impl Sample {
    /// Reads `source` to its end.
    pub fn of(source: &mut dyn Source) -> Result<Self, AudioError> {
        let (mut values, mut block) = (Vec::new(), [SILENCE; 2_048]);
        while let count @ 1.. = source.read(&mut block)? {
            // Rounded by hand, since `round` is a call on processors without SSE4.
            let rounded = |value: &f32| (value * FULL_SCALE + 0.5_f32.copysign(*value)) as i16;
            values.extend(block[..count].as_flattened().iter().map(rounded));
        }
        let sounding = values.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        let frames = values[..sounding.next_multiple_of(2)].as_chunks::<2>().0;
        let is_stereo = frames.iter().any(|[left, right]| left != right);
        let values = match is_stereo {
            true => frames.as_flattened().into(),
            false => frames.iter().map(|[left, _]| *left).collect(),
        };
        Ok(Self { values, is_stereo, sample_rate: source.sample_rate().max(1) })
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// What it takes in memory.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.values)
    }

    fn frames(&self) -> usize {
        self.values.len() >> usize::from(self.is_stereo)
    }
}

/// How a sample is to be played.
#[derive(Clone, Debug)]
pub struct SampleCue {
    pub sample: Arc<Sample>,
    pub gain: f32,
    /// The slice that sounds. With no `length` it runs to the sample's end.
    pub from: Time,
    pub length: Option<Time>,
    /// Starting it stops whatever else sounds on this channel.
    pub channel: Option<usize>,
}
