//! Pictures for made-up songs. The samples share this file.

/// A BMP file. `colour` is given each pixel's place, from 0 to 1 across and down.
pub fn bitmap([width, height]: [u32; 2], colour: impl Fn(f32, f32) -> [u8; 3]) -> Vec<u8> {
    let header =
        [54 + 4 * width * height, 0, 54, 40, width, height, 1 | 32 << 16, 0, 0, 0, 0, 0, 0];
    let pixel = |at: u32| {
        let (across, up) =
            ((at % width) as f32 / width as f32, (at / width) as f32 / height as f32);
        let [red, green, blue] = colour(across, 1.0 - up);
        [blue, green, red, 255]
    };
    let bytes =
        header.into_iter().flat_map(u32::to_le_bytes).chain((0..width * height).flat_map(pixel));
    b"BM".iter().copied().chain(bytes).collect()
}
