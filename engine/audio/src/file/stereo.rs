//! Any number of channels, as two.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use symphonia::core::audio::{Channels, GenericAudioBufferRef, Position};

use crate::source::Frame;

const LEFT: Position =
    Position::REAR_LEFT.union(Position::SIDE_LEFT).union(Position::FRONT_LEFT_CENTER);
const RIGHT: Position =
    Position::REAR_RIGHT.union(Position::SIDE_RIGHT).union(Position::FRONT_RIGHT_CENTER);

/// Adds `decoded` to `block`, by way of `samples`. Mono goes to both ears.
pub(super) fn to_stereo(
    decoded: &GenericAudioBufferRef,
    samples: &mut Vec<f32>,
    block: &mut Vec<Frame>,
) {
    let channels = decoded.spec().channels();
    let count = channels.count().max(1);
    decoded.copy_to_vec_interleaved(samples);
    match channels {
        Channels::Positioned(positions) => mix_down(samples, count, positions.iter(), block),
        // With no places given, they are most likely stereo pairs.
        _ => {
            let pairs = [Position::FRONT_LEFT, Position::FRONT_RIGHT].into_iter().cycle();
            mix_down(samples, count, pairs, block)
        }
    }
}

/// Adds `samples`, which go to `count` of `speakers` in turn, to `block`.
pub(super) fn mix_down(
    samples: &[f32],
    count: usize,
    speakers: impl Iterator<Item = Position>,
    block: &mut Vec<Frame>,
) {
    let frames = samples.chunks_exact(count);
    if count <= 2 {
        return block.extend(frames.map(|frame| [frame[0], frame[count - 1]]));
    }
    let gains: Vec<Frame> = speakers.take(count).map(gains).collect();
    block.extend(frames.map(|frame| {
        [0, 1].map(|ear| frame.iter().zip(&gains).map(|(sample, gain)| sample * gain[ear]).sum())
    }));
}

/// How much of a speaker each ear gets. The centre often has the voice to itself.
fn gains(manager: Position) -> Frame {
    match manager {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        _ if LEFT.contains(manager) => [HALF_POWER, 0.0],
        _ if RIGHT.contains(manager) => [0.0, HALF_POWER],
        _ => [HALF_POWER; 2],
    }
}
