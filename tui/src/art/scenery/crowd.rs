//! Paints a place's spectators.

use downbeat_content::art::Layer;
use downbeat_content::noise::chance;
use downbeat_view::palette::{CYAN, GOLD, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use glam::vec2;

use super::{SceneryView, subdued};
use crate::art::canvas::{DotCanvas, mix};
use crate::art::raster::nearest;
use crate::art::sprite::PixelSprite;

#[derive(Clone, Copy, Default)]
pub struct Audience {
    pub beats: f32,
    /// The share that bounce, and the share with their arms up.
    pub bouncing: f32,
    pub cheering: f32,
    /// The colour that they are turning to, and the share that have.
    pub favourite: (Rgb, f32),
}

/// A place's `Spectators`, with their inks looked up.
struct Dress {
    sprite: &'static str,
    height: f32,
    clothes: Rgb,
    holding: [Rgb; 4],
    lively: f32,
}

const STADIUM: Dress = Dress {
    sprite: "spectator",
    height: 5.5,
    clothes: [0x58, 0x40, 0xa8],
    holding: [GOLD, MAGENTA, CYAN, LIMELIGHT],
    lively: 1.0,
};

impl SceneryView {
    /// `lefts` are the columns at which the layer's tiles begin.
    pub(super) fn crowd(
        &self,
        canvas: &mut DotCanvas,
        layer: &Layer,
        lefts: &[i32],
        scrolled: i32,
    ) {
        let dress = self.scenery.spectators.as_ref().map_or(STADIUM, |own| Dress {
            sprite: &own.sprite,
            height: own.height,
            clothes: self.ink(&own.clothes),
            holding: own.holding.each_ref().map(|ink| self.ink(ink)),
            lively: own.lively,
        });
        let pitch = match self.pixels_high(&dress) {
            ..6 => 5,
            6..10 => 6,
            _ => 9,
        };
        for (&level, row) in layer.crowd.iter().zip(0..) {
            let depth = 1.0 - (row + 1) as f32 / layer.crowd.len() as f32;
            let y = self.horizon - nearest(level * self.scale);
            if layer.seats.is_empty() {
                let scrolled = scrolled + y * 7;
                let last = (scrolled + canvas.width()).div_euclid(pitch) + 1;
                for seat in scrolled.div_euclid(pitch)..=last {
                    self.spectator(canvas, &dress, seat, [seat * pitch - scrolled, y], depth);
                }
            }
            for along in &layer.seats {
                for x in lefts.iter().map(|left| left + nearest(along * self.scale)) {
                    self.spectator(canvas, &dress, x + scrolled, [x, y], 0.0);
                }
            }
        }
    }

    /// A larger terminal shows more of them, rather than ever larger ones.
    fn pixels_high(&self, dress: &Dress) -> i32 {
        nearest(self.scale.min(1.3) * dress.height)
    }

    /// With their feet at `[x, y]`. `depth` is from 0 for the front row to 1.
    fn spectator(
        &self,
        canvas: &mut DotCanvas,
        dress: &Dress,
        seat: i32,
        [x, y]: [i32; 2],
        depth: f32,
    ) {
        let Audience { beats, bouncing, cheering, favourite } = self.audience;
        let trait_of = |kind: i32| chance(seat, y * 8 + kind);
        let own = dress.holding[(trait_of(0) * 4.0) as usize];
        let held = if trait_of(1) < favourite.1 { favourite.0 } else { own };
        let phase = (beats + trait_of(2) * 0.2).rem_euclid(1.0);
        let is_up = trait_of(3) < bouncing * dress.lively && (0.4..0.9).contains(&phase);
        let step = if trait_of(4) < cheering { 2 } else { usize::from(trait_of(4) > 0.6) };
        let clothes = mix(dress.clothes, held, 0.08 + 0.22 * trait_of(5));
        let body = mix(clothes, NIGHT, 0.2 + depth * 0.55);
        let glow = subdued(mix(held, NIGHT, 0.1 + depth * 0.4));
        let Some(sprite) = PixelSprite::new(dress.sprite, self.pixels_high(dress), step, body)
        else {
            return;
        };
        let middle = (y + 1 - i32::from(is_up)) as f32 - sprite.height() as f32 / 2.0;
        sprite.lit(glow).draw(canvas, vec2(x as f32 + 0.5, middle));
    }
}
