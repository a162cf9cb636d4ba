//! Stacks a file's layers into finished pictures.

use serde::Deserialize;

use super::{Image, Size};
use crate::art::{Inks, SpriteFrame, SpriteFrames};

/// Every frame of one subject, in each size.
#[derive(Deserialize)]
#[serde(try_from = "Drawing")]
pub struct CastFigure {
    whole: [Vec<Image>; 2],
    bareheaded: [Vec<Image>; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    inks: Inks,
    small: Vec<FigureLayer>,
    #[serde(default)]
    large: Vec<FigureLayer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FigureLayer {
    /// The column and row of its top left corner.
    #[serde(default)]
    at: [usize; 2],
    #[serde(default)]
    is_hat: bool,
    frames: SpriteFrames,
}

impl CastFigure {
    pub fn image(&self, size: Size, frame: usize) -> &Image {
        &self.whole[size as usize][frame]
    }

    pub fn bareheaded(&self, size: Size, frame: usize) -> &Image {
        &self.bareheaded[size as usize][frame]
    }
}

impl TryFrom<Drawing> for CastFigure {
    type Error = String;

    fn try_from(Drawing { inks, small, large }: Drawing) -> Result<Self, String> {
        let images = |layers: &[FigureLayer], has_hat: bool| -> Result<Vec<Image>, String> {
            let layers: Vec<_> = layers.iter().filter(|layer| has_hat || !layer.is_hat).collect();
            let count = layers.iter().map(|layer| layer.frames.0.len()).max().unwrap_or(0);
            (0..count).map(|frame| stack(&layers, frame, &inks)).collect()
        };
        Ok(Self {
            whole: [images(&small, true)?, images(&large, true)?],
            bareheaded: [images(&small, false)?, images(&large, false)?],
        })
    }
}

impl FigureLayer {
    /// A layer with fewer frames than the others repeats them.
    fn frame(&self, index: usize) -> &SpriteFrame {
        &self.frames.0[index % self.frames.0.len()]
    }
}

fn stack(layers: &[&FigureLayer], index: usize, inks: &Inks) -> Result<Image, String> {
    let (width, height) = layers.iter().fold((0, 0), |(width, height), layer| {
        let (frame, [left, top]) = (layer.frame(index), layer.at);
        (width.max(left + frame.width as usize), height.max(top + frame.height as usize))
    });
    let mut pixels = vec![None; width * height];
    for layer in layers {
        let [left, top] = layer.at;
        for &(x, y, ink) in &layer.frame(index).dots {
            let colour = inks.get(&ink.to_string()).ok_or(format!("`{ink}` is not an ink"))?;
            pixels[(top + y as usize) * width + left + x as usize] = Some(colour);
        }
    }
    Ok(Image { width, height, pixels })
}
