//! Seeded randomness, so that a note sounds the same however it is reached.

use std::sync::LazyLock;

use super::BLOCK;

#[derive(Clone, Debug)]
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x85eb_ca6b).rotate_left(13))
    }

    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let x = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let x = (x ^ x >> 15).wrapping_mul(0x735a_2d97);
        x ^ x >> 15
    }

    /// From -1 to 1.
    pub fn sample(&mut self) -> f32 {
        self.bits() as i32 as f32 / i32::MAX as f32
    }

    /// A block of samples for the price of one, cut from a reel that is made once.
    pub fn block(&mut self) -> &'static [f32] {
        const PLACES: usize = 4096;
        static REEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
            let mut noise = Noise::new(0);
            (0..PLACES + BLOCK).map(|_| noise.sample()).collect()
        });
        &REEL[self.bits() as usize % PLACES..][..BLOCK]
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.sample() + 1.0) / 2.0
    }
}
