//! What the fighters throw into the air: blows, tells, solos and confetti.

pub mod atlas;
pub mod exchanges;
pub mod lights;
pub mod sprite;
mod style;

use std::f32::consts::{FRAC_PI_2, TAU};

use downbeat_content::fighters::WindowEffects;
use downbeat_content::noise::{chance, scatter};
use downbeat_view::{Clip, Screen, Side, View, ease_out, palette};
use glam::{Vec3, vec3};

use super::direction::{Show, rgb};
use crate::stage::direction::Posed;
use atlas::flipbooks::Flipbook;
use atlas::stills::StillCell;
use sprite::{Sprite, SpritePaint};

/// Large drawings go behind the fighters, and only small ones in front.
pub const BEHIND: f32 = -0.75;
pub const IN_FRONT: f32 = 1.0;
/// An effect is over before the next beat.
pub const LIFE_BEATS: f32 = 0.85;

/// The light that a blow casts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImpactLight {
    pub position: Vec3,
    pub colour: Vec3,
}

impl ImpactLight {
    /// The haze that it lights up behind the stage.
    pub fn in_the_air(self) -> Sprite {
        let paint = SpritePaint::light(self.colour.normalize_or_zero() * 0.3);
        Sprite::new(StillCell::Glow, self.position, 2.2, paint).faded(self.colour.length())
    }
}

#[derive(Debug, Default)]
pub struct FighterEffects {
    /// From back to front.
    pub sprites: Vec<Sprite>,
    pub flash: ImpactLight,
}

impl FighterEffects {
    pub fn of(view: &View, show: &Show, posed: &[Posed; 2]) -> Self {
        let mut effects = Self::default();
        // They would drift over the notes.
        if matches!(view.screen, Screen::Lanes(_)) {
            return effects;
        }
        for (side, performer) in Side::BOTH.into_iter().zip(show.cast.into_iter().flatten()) {
            let beats = performer.acting.beats;
            match performer.acting.clip {
                Clip::Solo => effects.solo(show, side, &performer.fighter.window, beats),
                Clip::Win => effects.confetti(show, side, beats),
                Clip::Tell(played) => {
                    let tip = posed[side].weapon_tip.with_z(IN_FRONT);
                    let paint = SpritePaint::blazing(rgb(palette::played(played)));
                    let glint = Sprite::new(StillCell::Sparkle, tip, 0.22, paint);
                    effects.sprites.push(glint.turned(ease_out(beats * 2.0) * FRAC_PI_2));
                }
                _ => {}
            }
            if let Screen::Duel(duel) = &view.screen {
                for impact in &duel.impacts {
                    exchanges::draw(
                        &mut effects,
                        impact,
                        side,
                        performer.fighter,
                        show.teams[side],
                    );
                }
            }
        }
        if view.look.reduced_motion {
            effects.flash = ImpactLight::default();
        }
        effects.sprites.sort_by(|a, b| a.middle.z.total_cmp(&b.middle.z));
        effects
    }

    /// Signs stream up from a soloist, with a ring at each note.
    fn solo(&mut self, show: &Show, side: Side, style: &WindowEffects, since_note: f32) {
        let (from, paint) = (
            show.stand(side) + vec3(0.0, 1.3, BEHIND),
            SpritePaint::styled(style, show.teams[side]),
        );
        self.sprites.extend(Flipbook::from(style.ring).play(
            since_note / LIFE_BEATS,
            from,
            1.5,
            paint,
        ));
        self.sprites.extend((0..9).map(|index| {
            let life = (show.beats / 2.0 + index as f32 / 9.0).fract();
            let place = from + vec3(scatter(index, 5) * 1.7 * life.sqrt(), life * 1.7, 0.05);
            let half = 0.24 * ((1.0 - life) * 3.0).min(1.0);
            let sign = Sprite::new(
                StillCell::from(style.signs[index % 3]),
                place,
                half,
                paint.inked(0.3, 0.5),
            );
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
            let paint = SpritePaint::flat(colour * (0.9 + 0.3 * spin.sin()));
            let scrap = Sprite::new(StillCell::Bar, show.stand(side) + drift, 0.04, paint);
            self.sprites
                .push(scrap.turned(spin * 0.4).stretched(1.3, spin.cos()).faded(fallen * 20.0));
        }
    }
}

/// A dark blot under each foot, which fades as the foot lifts.
pub fn contact_shadows(posed: &Posed) -> [Sprite; 2] {
    posed.feet.map(|foot| {
        let blot = Sprite::new(StillCell::Glow, foot.with_y(0.005), 0.55, SpritePaint::SHADE);
        blot.lying_flat().faded(1.15 - foot.y * 1.6)
    })
}
