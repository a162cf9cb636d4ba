//! Hash noise, for stars, windows, sparks and crowds: a picture needs no memory to repeat them.

/// A fixed random number from 0 to 1 for each pair of integers.
pub fn chance(seed: impl TryInto<i64>, draw: impl TryInto<i64>) -> f32 {
    let (seed, draw) = (seed.try_into().unwrap_or(0) as u32, draw.try_into().unwrap_or(0) as u32);
    // Two rounds of xorshift and multiply. With fewer, neighbouring seeds fall on a lattice.
    let mixed = seed.wrapping_mul(0x9e37_79b1) ^ draw.wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_add(0x3c6e_f372).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// The same from -1 to 1.
pub fn scatter(seed: impl TryInto<i64>, draw: impl TryInto<i64>) -> f32 {
    chance(seed, draw) * 2.0 - 1.0
}
