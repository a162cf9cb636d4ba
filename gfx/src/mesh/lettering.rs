//! Letters of single strokes, for neon signs and stencils.

use glam::{Vec3, vec3};

use super::props::{Finish, PropMesh};

/// A letter is drawn on a grid 4 wide and 6 tall, and the next begins here.
const ADVANCE: f32 = 5.6;
const TALL: f32 = 6.0;

/// Each stroke is its points, as two digits. Only the letters that the signs need are here.
fn strokes(letter: char) -> &'static [&'static [u8]] {
    match letter {
        'A' => &[&[0, 4, 16, 36, 44, 40], &[2, 42]],
        'B' => &[&[0, 6, 36, 45, 44, 33, 3], &[33, 42, 41, 30, 0]],
        'C' => &[&[45, 36, 16, 5, 1, 10, 30, 41]],
        'E' => &[&[46, 6, 0, 40], &[3, 33]],
        'I' => &[&[20, 26], &[10, 30], &[16, 36]],
        'L' => &[&[6, 0, 40]],
        'N' => &[&[0, 6, 40, 46]],
        'R' => &[&[0, 6, 36, 45, 44, 33, 3], &[23, 40]],
        'T' => &[&[20, 26], &[6, 46]],
        'U' => &[&[6, 1, 10, 30, 41, 46]],
        '0' => &[&[10, 1, 5, 16, 36, 45, 41, 30, 10]],
        '8' => &[&[13, 4, 5, 16, 36, 45, 44, 33, 13, 2, 1, 10, 30, 41, 42, 33]],
        _ => &[],
    }
}

impl PropMesh {
    /// A line of text about its middle, facing +Z. `slant` leans it as italics do.
    pub fn lettering(&mut self, text: &str, middle: Vec3, height: f32, slant: f32, finish: Finish) {
        let (unit, width) = (height / TALL, (text.len() - 1) as f32 * ADVANCE + 4.0);
        for (index, letter) in text.chars().enumerate() {
            let place = |digits: &u8| {
                let (x, y) = (f32::from(digits / 10), f32::from(digits % 10) - TALL / 2.0);
                middle + vec3(index as f32 * ADVANCE + x - width / 2.0 + y * slant, y, 0.0) * unit
            };
            for stroke in strokes(letter) {
                self.ribbon(&stroke.iter().map(place).collect::<Vec<_>>(), unit * 0.42, finish);
            }
        }
    }
}
