//! The voice of anything struck or plucked: ringing modes, and the knock that set them off.

use super::{Stroke, Voice};
use crate::dsp::{self, BLOCK_SECONDS, Block, Filter, FilterShape, Modes, Noise, Resonance};

/// The noise of a hammer, a finger or a pick.
#[derive(Clone, Copy)]
pub struct Knock {
    pub band: FilterShape,
    pub gain: f32,
    /// Seconds to fall to 1/e.
    pub life: f32,
}

struct Struck {
    modes: Modes,
    knock: Knock,
    filter: Filter,
    noise: Noise,
    pan: [f32; 2],
}

/// `partial` describes the mode of each number from 1 to `count`, at full strength.
pub fn voice(
    stroke: &Stroke,
    count: usize,
    knock: Knock,
    mut partial: impl FnMut(f32, &mut Noise) -> Resonance,
) -> Box<dyn Voice> {
    // A key has its own character, the same at every stroke.
    let mut character = Noise::new(stroke.key as u32);
    let loudness = stroke.loudness();
    let modes = (1..=count).map(|number| partial(number as f32, &mut character));
    let modes = modes.filter(|mode| mode.gain.abs() > 4e-4);
    Box::new(Struck {
        modes: Modes::new(modes.map(|mode| Resonance { gain: mode.gain * loudness, ..mode })),
        knock: Knock { gain: knock.gain * loudness, ..knock },
        filter: Filter::new(knock.band),
        noise: Noise::new(stroke.seed),
        pan: dsp::pan(((stroke.key - 66) as f32 / 60.0).clamp(-0.4, 0.4)),
    })
}

/// How much of `hertz` gets past a soft hammer or finger that gives way at `corner`.
pub fn softened(hertz: f32, corner: f32) -> f32 {
    1.0 / (1.0 + (hertz / corner).powi(2))
}

impl Voice for Struck {
    fn render(&mut self, time: f32, [left, right]: &mut [Block; 2]) {
        let Knock { gain, life, .. } = self.knock;
        if time < 8.0 * life {
            left.fill_with(|| self.filter.step(self.noise.sample()));
            let level = |time| gain * dsp::fall(time, life);
            dsp::ramp(left, level(time), level(time + BLOCK_SECONDS));
        }
        self.modes.add_to(left);
        if time == 0.0 {
            dsp::ramp(left, 0.0, 1.0);
        }
        *right = left.map(|sample| sample * self.pan[1]);
        *left = left.map(|sample| sample * self.pan[0]);
    }
}
