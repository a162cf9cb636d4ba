//! What the fighters throw into the air: blows, tells, solos and confetti.

use std::f32::consts::{FRAC_PI_2, TAU};

use downbeat_view::{Clip, Screen, View, ease_out, palette};
use downbeat_view::{Fighter, Side};
use glam::{Vec3, vec3};

use super::blows;
use super::canvas::{chance, scatter};
use super::cast::Posed;
use super::drawings::Still;
use super::flipbooks::Flipbook;
use super::show::{Show, rgb};
use super::sprites::{Paint, Sprite};

/// Large drawings go behind the fighters, and only small ones in front.
pub const BEHIND: f32 = -0.75;
pub const IN_FRONT: f32 = 1.0;
/// An effect is over before the next beat.
pub const LIFE_BEATS: f32 = 0.85;

/// What a fighter's effects are made of.
pub struct Style {
    pub emblem: Still,
    pub signs: [Still; 3],
    pub ring: Flipbook,
    /// A second colour, beside that of the fighter's side.
    pub contrast: Option<palette::Rgb>,
    halo: f32,
    border: f32,
}

impl Style {
    pub fn of(fighter: Fighter) -> &'static Self {
        match fighter {
            Fighter::Maestra => &Self {
                emblem: Still::Clef,
                signs: [Still::Quaver, Still::Clef, Still::Beamed],
                ring: Flipbook::StaveRing,
                contrast: None,
                // More would run a stave's lines together.
                halo: 0.05,
                border: 0.11,
            },
            Fighter::Riff => &Self {
                emblem: Still::Bolt,
                signs: [Still::Bolt; 3],
                ring: Flipbook::ShockRings,
                contrast: Some(palette::CYAN),
                halo: 0.13,
                border: 0.15,
            },
        }
    }

    pub fn paint(&self, colour: Vec3) -> Paint {
        Paint { halo: self.halo, ..Paint::blazing(colour).inked(0.07, self.border) }
    }
}

/// The light that a blow casts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flash {
    pub position: Vec3,
    pub colour: Vec3,
}

impl Flash {
    /// The haze that it lights up behind the stage.
    pub fn in_the_air(self) -> Sprite {
        let paint = Paint::light(self.colour.normalize_or_zero() * 0.3);
        Sprite::new(Still::Glow, self.position, 2.2, paint).faded(self.colour.length())
    }
}

#[derive(Debug, Default)]
pub struct Effects {
    /// From back to front.
    pub sprites: Vec<Sprite>,
    pub flash: Flash,
}

impl Effects {
    pub fn of(view: &View, show: &Show, posed: &[Posed; 2]) -> Self {
        let mut effects = Self::default();
        for (side, performer) in Side::BOTH.into_iter().zip(show.cast.into_iter().flatten()) {
            let beats = performer.acting.beats;
            match performer.acting.clip {
                Clip::Solo => effects.solo(show, side, Style::of(performer.fighter), beats),
                Clip::Win => effects.confetti(show, side, beats),
                Clip::Tell(played) => {
                    let tip = posed[side].weapon_tip.with_z(IN_FRONT);
                    let paint = Paint::blazing(rgb(palette::played(played)));
                    let glint = Sprite::new(Still::Sparkle, tip, 0.22, paint);
                    effects.sprites.push(glint.turned(ease_out(beats * 2.0) * FRAC_PI_2));
                }
                _ => {}
            }
            if let Screen::Duel(duel) = &view.screen {
                for impact in &duel.impacts {
                    blows::draw(&mut effects, impact, side, performer.fighter, show.teams[side]);
                }
            }
        }
        if view.look.reduced_motion {
            effects.flash = Flash::default();
        }
        effects.sprites.sort_by(|a, b| a.middle.z.total_cmp(&b.middle.z));
        effects
    }

    /// Signs stream up from a soloist, with a ring at each note.
    fn solo(&mut self, show: &Show, side: Side, style: &Style, since_note: f32) {
        let (from, paint) =
            (show.stand(side) + vec3(0.0, 1.3, BEHIND), style.paint(show.teams[side]));
        self.sprites.extend(style.ring.play(since_note / LIFE_BEATS, from, 1.5, paint));
        self.sprites.extend((0..9).map(|index| {
            let life = (show.beats / 2.0 + index as f32 / 9.0).fract();
            let place = from + vec3(scatter(index, 5) * 1.7 * life.sqrt(), life * 1.7, 0.05);
            let half = 0.24 * ((1.0 - life) * 3.0).min(1.0);
            let sign = Sprite::new(style.signs[index % 3], place, half, paint.inked(0.3, 0.5));
            sign.turned(0.3 * (life * TAU + index as f32).sin())
        }));
    }

    fn confetti(&mut self, show: &Show, side: Side, beats: f32) {
        for scrap in 0..90 {
            let fallen = beats * (0.15 + 0.12 * chance(scrap, 0)) - chance(scrap, 1) * 0.7;
            let spin = beats * (2.0 + 2.0 * chance(scrap, 2)) + scrap as f32;
            let across = scatter(scrap, 3) * 1.7 + 0.12 * (spin * 0.5).sin();
            let drift = vec3(across, 3.8 * (1.0 - fallen.fract()), scatter(scrap, 4) * 1.4);
            let colour = if scrap % 3 == 0 { rgb(palette::LIMELIGHT) } else { show.teams[side] };
            let paint = Paint::flat(colour * (0.9 + 0.3 * spin.sin()));
            let scrap = Sprite::new(Still::Bar, show.stand(side) + drift, 0.04, paint);
            self.sprites
                .push(scrap.turned(spin * 0.4).stretched(1.3, spin.cos()).faded(fallen * 20.0));
        }
    }
}
