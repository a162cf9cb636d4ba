//! Pictures drawn as text, a character to a dot.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Inks;

/// Frames drawn side by side, with spaces between them. A full stop is a clear dot.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SpriteFrames(pub Vec<SpriteFrame>);

#[derive(Clone, Debug, Default)]
pub struct SpriteFrame {
    pub width: i32,
    pub height: i32,
    /// The column, row and character of each dot that is not clear.
    pub dots: Vec<(i32, i32, char)>,
}

impl TryFrom<String> for SpriteFrames {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let count = text.lines().next().unwrap_or_default().split_whitespace().count();
        if count == 0 {
            return Err("the first row has no frames".into());
        }
        let mut frames = vec![SpriteFrame::default(); count];
        for (line, y) in text.lines().zip(0..) {
            if line.split_whitespace().count() != count {
                return Err(format!("row {} does not have {count} frames", y + 1));
            }
            for (frame, row) in frames.iter_mut().zip(line.split_whitespace()) {
                let width = row.chars().count() as i32;
                if y > 0 && width != frame.width {
                    return Err(format!("`{row}` in row {} is not {} wide", y + 1, frame.width));
                }
                (frame.width, frame.height) = (width, y + 1);
                let dots = row.chars().zip(0..).filter(|&(dot, _)| dot != '.');
                frame.dots.extend(dots.map(|(dot, x)| (x, y, dot)));
            }
        }
        Ok(Self(frames))
    }
}

#[derive(Debug, Deserialize)]
pub struct Sprites {
    /// By character.
    pub inks: Inks,
    /// Each sprite in one or more sizes, smallest first.
    pub sizes: BTreeMap<String, Vec<SpriteFrames>>,
}

impl Sprites {
    /// A frame of the largest size that is at most `height` rows, or else of the smallest.
    pub fn frame(&self, name: &str, height: i32, step: usize) -> Option<&SpriteFrame> {
        let sizes = self.sizes.get(name)?;
        let frames = &sizes.iter().rfind(|size| size.0[0].height <= height).or(sizes.first())?.0;
        frames.get(step % frames.len())
    }
}

#[derive(Debug, Deserialize)]
pub struct Fonts {
    pub small: Typeface,
    pub large: Typeface,
    /// The letters of the game's name, in order.
    pub logo: SpriteFrames,
}

#[derive(Debug, Deserialize)]
pub struct Typeface(Vec<SpriteSheet>);

#[derive(Debug, Deserialize)]
struct SpriteSheet {
    letters: String,
    frames: SpriteFrames,
}

impl Typeface {
    pub fn glyph(&self, letter: char) -> Option<&SpriteFrame> {
        let letter = letter.to_ascii_uppercase();
        self.0.iter().find_map(|sheet| {
            sheet.frames.0.get(sheet.letters.chars().position(|drawn| drawn == letter)?)
        })
    }
}
