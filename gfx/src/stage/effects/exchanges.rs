//! The drawings of an exchange: large and bright on the beat, a grey puff off it.

use std::f32::consts::{FRAC_PI_2, TAU};

use downbeat_content::fighters::MoveEffect;
use downbeat_content::noise::{chance, scatter};
use downbeat_view::{Fighter, Move, Side, Strike, StrikeTiming};
use downbeat_view::{Impact, ease_out, facing, palette};
use glam::{Vec2, Vec3, vec2, vec3};

use super::atlas::flipbooks::Flipbook;
use super::atlas::stills::StillCell;
use super::sprite::{Sprite, SpritePaint};
use super::{BEHIND, FighterEffects, IN_FRONT, LIFE_BEATS};
use crate::stage::direction::rgb;

/// One fighter's part in an exchange, at one moment.
#[derive(Clone, Copy)]
struct Blow {
    fighter: Fighter,
    strike: Strike,
    /// 1 if it travels to the right, or -1.
    way: f32,
    colour: Vec3,
    /// From 0 to 1 through the effect.
    progress: f32,
    seed: usize,
}

/// Adds one side's half of an exchange.
pub fn draw(
    effects: &mut FighterEffects,
    impact: &Impact,
    side: Side,
    fighter: Fighter,
    colour: Vec3,
) {
    let Some(strike) = impact.exchange.strikes[side] else { return };
    let (progress, seed) = (impact.age_beats / LIFE_BEATS, strike.power as usize + side as usize);
    let blow = Blow { fighter, strike, way: facing(side), colour, progress, seed };
    let has_lost = impact.exchange.winner == Some(side.other());
    if strike.timing == StrikeTiming::OffBeat {
        // Beside the winning blow, a full puff would muddle which one landed.
        blow.puff(effects, if has_lost { 0.2 } else { 0.34 });
    } else if impact.exchange.is_clash() {
        Blow { progress: progress * 1.5, ..blow }.signature(effects, 0.62, -0.4);
        blow.contact(effects, -0.1, 0.5);
    } else if has_lost {
        Blow { progress: 0.3 + progress * 2.0, ..blow }.signature(effects, 0.45, -0.6);
    } else {
        let size = if strike.finisher.is_some() { 1.22 } else { 1.0 };
        blow.signature(effects, size, 0.0);
        blow.contact(effects, if strike.played == Move::Guard { 0.1 } else { 0.72 }, 0.62 * size);
        if strike.played == Move::Smash {
            blow.floor_ring(effects, 2.0 * size);
        }
        if strike.finisher.is_some() {
            Blow { progress: progress * 0.75, ..blow }.finale(effects);
        }
    }
}

impl Blow {
    /// A place, with X measured the way that the blow travels.
    fn at(&self, forward: f32, height: f32, z: f32) -> Vec3 {
        vec3(forward * self.way, height, z)
    }

    /// For a second drawing beside the first.
    fn contrast(&self) -> Vec3 {
        self.fighter.window.contrast.map_or(self.colour, rgb)
    }

    fn puff(self, effects: &mut FighterEffects, size: f32) {
        let grey = SpritePaint::flat(vec3(0.42, 0.42, 0.48)).inked(0.4, 0.6);
        let grey = SpritePaint { core: vec3(0.6, 0.6, 0.64), ..grey };
        let middle = self.at(size * 3.0 - 1.2, 1.1, IN_FRONT);
        let puff = Flipbook::Puff.play(self.progress, middle, size, grey);
        effects.sprites.extend(puff.map(|it| it.stretched(self.way, 1.0)));
        let fallen = self.at(0.2 + 0.2 * self.progress, 0.25 - 0.8 * self.progress.powi(2), 0.01);
        let sour = Sprite::new(StillCell::Quaver, middle + fallen, size * 0.45, grey);
        let droop = -self.way * (0.6 + 2.0 * self.progress);
        effects.sprites.push(sour.turned(droop).faded((1.0 - self.progress) * 4.0));
    }

    /// The drawing that belongs to this fighter's move.
    fn signature(self, effects: &mut FighterEffects, size: f32, shift: f32) {
        let MoveEffect {
            drawing, middle: [forward, height], half: [across, along], grounded, ..
        } = *self.fighter.window.of(self.strike.played);
        let middle =
            self.at(forward + shift, if grounded { height * size } else { height }, BEHIND);
        let paint = SpritePaint::styled(&self.fighter.window, self.colour);
        let drawing = Flipbook::from(drawing).play(self.progress, middle, size, paint);
        effects.sprites.extend(drawing.map(|it| it.stretched(across * self.way, along)));
    }

    fn floor_ring(self, effects: &mut FighterEffects, size: f32) {
        let (middle, style) = (self.at(0.6, 0.02, BEHIND / 2.0), &self.fighter.window);
        let paint = SpritePaint::styled(style, self.contrast());
        let ring = Flipbook::from(style.ring).play(self.progress, middle, size, paint);
        effects.sprites.extend(ring.map(Sprite::lying_flat));
    }

    /// Where a blow lands: a star, sparks, flying signs and a flash of light.
    fn contact(self, effects: &mut FighterEffects, forward: f32, size: f32) {
        let middle = self.at(forward, 1.35, IN_FRONT);
        let (left, flown) = ((1.0 - self.progress).max(0.0), ease_out(0.12 + self.progress));
        let accent = rgb(self.fighter.window.contrast.unwrap_or(palette::LIMELIGHT));
        let paint = SpritePaint::blazing(self.colour).inked(0.16, 0.42);
        let burst = Flipbook::Burst.play(self.progress * 1.7, middle, size, paint);
        effects.sprites.extend(burst.map(|it| it.turned(self.seed as f32)));
        if self.strike.timing == StrikeTiming::Tight {
            let paint = SpritePaint { halo: 0.05, ..SpritePaint::light(accent * 1.2) };
            let ring = Sprite::new(StillCell::Ring, middle, size * (0.8 + 0.7 * flown), paint);
            effects.sprites.push(ring.faded(left.powi(3)));
        }
        for spark in 0..18 {
            let angle = scatter(spark, self.seed) * 2.0;
            let way = Vec2::from_angle(angle) * vec2(self.way, 1.0);
            let reach = size * (1.2 + 2.0 * chance(spark, self.seed + 1)) * flown;
            let place =
                middle + (way * reach - Vec2::Y * 0.35 * self.progress.powi(2)).extend(0.02);
            let paint = SpritePaint::blazing([self.colour, accent][spark % 2]);
            let sprite = if spark % 4 == 0 {
                let (sign, half) = (
                    StillCell::from(self.fighter.window.signs[spark % 3]),
                    size * 0.3 * left.sqrt(),
                );
                Sprite::new(sign, place, half, paint.inked(0.3, 0.6)).turned(angle * 0.25)
            } else {
                streak(place, way, vec2(0.06, 0.36) * size * left, paint)
            };
            effects.sprites.push(sprite.faded(left * 5.0));
        }
        if left > 0.0 {
            effects.flash.position = middle.with_z(0.3);
            effects.flash.colour += self.colour.lerp(Vec3::ONE, 0.3) * size * 1.5 * left.powi(3);
        }
    }

    /// A finisher fills the picture with speed lines, beside its fighter's emblem.
    fn finale(self, effects: &mut FighterEffects) {
        const LINES: usize = 26;
        let (middle, frame) = (self.at(0.2, 1.5, BEHIND - 0.4), (self.progress * 5.0) as usize);
        let paint = SpritePaint::light(self.colour.lerp(Vec3::ONE, 0.5));
        effects.sprites.extend((0..LINES).map(|line| {
            let way = Vec2::from_angle((line as f32 + chance(line, frame)) / LINES as f32 * TAU);
            let out = way * vec2(1.0, 0.62) * (3.4 + chance(line, frame + 8) + 1.5 * self.progress);
            let half = vec2(0.02 + 0.05 * chance(line, 20), 1.3);
            streak(middle + out.extend(0.0), out, half, paint).faded(1.6 * (0.7 - self.progress))
        }));
        let style = &self.fighter.window;
        let sign = StillCell::from(style.of(self.strike.played).finale.unwrap_or(style.emblem));
        let (place, half) =
            (self.at(-2.45, 2.1, BEHIND - 0.2), 0.95 + 0.2 * ease_out(self.progress));
        let sign =
            Sprite::new(sign, place, half, SpritePaint::blazing(self.contrast()).inked(0.16, 0.5));
        effects.sprites.push(sign.turned(-0.15 * self.way).faded((0.85 - self.progress) * 5.0));
    }
}

/// A spark that flies the given way.
pub fn streak(middle: Vec3, way: Vec2, half: Vec2, paint: SpritePaint) -> Sprite {
    let spark = Sprite::new(StillCell::Spark, middle, 1.0, paint);
    spark.turned(way.to_angle() - FRAC_PI_2).stretched(half.x, half.y)
}

#[cfg(test)]
mod tests {
    use downbeat_view::{Exchange, Time};

    use super::super::atlas::Cell;
    use super::*;

    fn landed(fighter: Fighter, strike: Strike, age_beats: f32) -> FighterEffects {
        let strikes = [Some(strike), None];
        let exchange =
            Exchange { strikes, winner: Some(Side::One), pull: 900, ..Exchange::default() };
        let impact = Impact { exchange, age: age_beats / 2.0, age_beats };
        let mut effects = FighterEffects::default();
        draw(&mut effects, &impact, Side::One, fighter, rgb(fighter.colour));
        effects.sprites.retain(|sprite| sprite.opacity != [0.0; 2]);
        effects
    }

    fn every_attack() -> impl Iterator<Item = (Fighter, Strike)> {
        let (timing, error) = (StrikeTiming::OnBeat, Time::default());
        let strike = move |played| Strike {
            played,
            timing,
            error,
            power: 900,
            finisher: None,
            is_boosted: false,
        };
        Fighter::roster().iter().flat_map(move |&fighter| Move::ALL.map(|it| (fighter, strike(it))))
    }

    fn area(effects: &FighterEffects) -> f32 {
        effects.sprites.iter().map(|it| it.right.cross(it.up).length()).sum()
    }

    #[test]
    fn off_beat_is_small_and_grey_and_a_finisher_is_largest() {
        for (fighter, strike) in every_attack() {
            let on = landed(fighter, strike, 0.0);
            let off = landed(fighter, Strike { timing: StrikeTiming::OffBeat, ..strike }, 0.0);
            let finisher = landed(fighter, Strike { finisher: Some(0), ..strike }, 0.0);
            assert!(area(&off) > 0.0 && area(&on) > 10.0 * area(&off));
            assert!(area(&finisher) > 1.5 * area(&on));
            let spread =
                |it: &Sprite| it.paint.colour.max_element() - it.paint.colour.min_element();
            assert!(off.sprites.iter().all(|sprite| spread(sprite) < 0.1));
            assert!(off.flash.colour == Vec3::ZERO && on.flash.colour.length() > 0.5);
        }
    }

    #[test]
    fn each_attack_opens_with_a_drawing_of_its_own_and_ends_before_the_next_beat() {
        let mut seen = Vec::new();
        for (fighter, strike) in every_attack() {
            let first = landed(fighter, strike, 0.0).sprites[0].cell;
            assert!(matches!(first, Cell::Frame(_, 0)) && !seen.contains(&first), "{first:?}");
            seen.push(first);
            assert_eq!(landed(fighter, strike, 0.99).sprites, []);
        }
    }
}
