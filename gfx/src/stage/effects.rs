//! What each blow, solo and win throws into the air.

use std::f32::consts::{FRAC_PI_2, TAU};

use downbeat_game::sim::{Fighter, Move, Side, Strike, Timing};
use downbeat_game::view::{Clip, Impact, Screen, View, ease_out, palette};
use glam::{Vec2, Vec3, vec3};

use super::canvas::{chance, scatter};
use super::cast::Posed;
use super::drawings::Still;
use super::flipbooks::Flipbook;
use super::lights::emblem;
use super::show::{Show, rgb, sign};
use super::sprites::{Paint, Sprite};

/// Large drawings go behind the fighters, and only small ones in front.
const BEHIND: f32 = -0.75;
const IN_FRONT: f32 = 0.7;
/// An effect is over before the next beat.
const LIFE_BEATS: f32 = 0.85;

/// The light that a blow casts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flash {
    pub position: Vec3,
    pub colour: Vec3,
}

impl Flash {
    /// The haze that it lights up behind the stage.
    pub fn in_the_air(self) -> Sprite {
        let glow = Sprite::new(
            Still::Glow,
            self.position,
            2.6,
            Paint::light(self.colour.normalize_or_zero() * 0.6),
        );
        glow.faded(self.colour.length())
    }
}

#[derive(Debug, Default)]
pub struct Effects {
    pub sprites: Vec<Sprite>,
    pub flash: Flash,
}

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

impl Blow {
    /// A place, with X measured the way that the blow travels.
    fn at(&self, forward: f32, height: f32, z: f32) -> Vec3 {
        vec3(forward * self.way, height, z)
    }

    fn accent(&self) -> Vec3 {
        rgb([palette::LIMELIGHT, palette::CYAN][self.fighter as usize])
    }
}

/// A stave's lines lie so close that a halo would run them together, so they are inked instead.
fn signature_paint(fighter: Fighter, colour: Vec3) -> Paint {
    match fighter {
        Fighter::Maestra => {
            Paint { border: 0.045, ink: 0.075, halo: 0.04, ..Paint::blazing(colour) }
        }
        Fighter::Riff => Paint { border: 0.15, ..Paint::blazing(colour) },
    }
}

impl Effects {
    pub fn of(view: &View, show: &Show, posed: &[Posed; 2]) -> Self {
        let mut effects = Self::default();
        for (side, performer) in Side::BOTH.into_iter().zip(show.cast.into_iter().flatten()) {
            let beats = performer.acting.beats;
            match performer.acting.clip {
                Clip::Solo => effects.solo(show, side, performer.fighter, beats),
                Clip::Win => effects.confetti(show, side, beats),
                Clip::Tell(played) => {
                    let paint = Paint::blazing(rgb(palette::played(played)));
                    let glint = Sprite::new(
                        Still::Sparkle,
                        posed[side].weapon_tip.with_z(IN_FRONT),
                        0.22,
                        paint,
                    );
                    effects.sprites.push(glint.turned(ease_out(beats * 2.0) * FRAC_PI_2));
                }
                _ => {}
            }
        }
        if let Screen::Duel(duel) = &view.screen {
            for impact in duel.impacts.iter().filter(|it| it.age_beats < 2.0 * LIFE_BEATS) {
                effects.exchange(show, duel.fighters.each_ref().map(|it| it.fighter), impact);
            }
        }
        if view.look.reduced_motion {
            effects.flash = Flash::default();
        }
        effects.sprites.sort_by(|a, b| a.middle.z.total_cmp(&b.middle.z));
        effects
    }

    fn exchange(&mut self, show: &Show, fighters: [Fighter; 2], impact: &Impact) {
        for side in Side::BOTH {
            let Some(strike) = impact.exchange.strikes[side] else { continue };
            let blow = Blow {
                fighter: fighters[side],
                strike,
                way: -sign(side),
                colour: show.teams[side],
                progress: impact.age_beats / LIFE_BEATS,
                seed: strike.power as usize + side as usize,
            };
            if strike.timing == Timing::OffBeat {
                self.puff(blow);
            } else if impact.exchange.is_clash() {
                self.signature(Blow { progress: blow.progress * 1.5, ..blow }, 0.62, -0.4);
                self.contact(blow, blow.at(-0.1, 1.35, IN_FRONT), 0.5);
            } else if impact.exchange.winner != Some(side) {
                self.signature(Blow { progress: 0.3 + blow.progress * 2.0, ..blow }, 0.45, -0.6);
            } else {
                let size = if strike.finisher.is_some() { 1.22 } else { 1.0 };
                self.signature(blow, size, 0.0);
                let forward = if strike.played == Move::Guard { 0.1 } else { 0.72 };
                self.contact(blow, blow.at(forward, 1.35, IN_FRONT), 0.62 * size);
                if strike.finisher.is_some() {
                    self.finale(Blow { progress: blow.progress * 0.75, ..blow });
                }
            }
        }
    }

    fn play(
        &mut self,
        book: Flipbook,
        progress: f32,
        sprite: impl FnOnce(Sprite) -> Sprite,
        paint: Paint,
    ) {
        self.sprites.extend(
            book.at(progress).map(|cell| sprite(Sprite::new(cell, Vec3::ZERO, 1.0, paint))),
        );
    }

    fn puff(&mut self, blow: Blow) {
        let grey =
            Paint { core: Vec3::splat(0.58), ink: 0.3, ..Paint::flat(vec3(0.42, 0.42, 0.46)) };
        let middle = blow.at(-0.55, 0.95, IN_FRONT);
        self.play(
            Flipbook::Puff,
            blow.progress,
            |it| Sprite { middle, ..it.stretched(0.3 * blow.way, 0.3) },
            grey,
        );
        let fall = blow.progress * blow.progress;
        let sour = Sprite::new(
            Still::Quaver,
            middle + blow.at(0.2 + 0.2 * blow.progress, 0.25 - 0.8 * fall, 0.01),
            0.13,
            grey,
        );
        self.sprites.push(
            sour.turned(-blow.way * (0.6 + 2.0 * blow.progress)).faded((1.0 - blow.progress) * 4.0),
        );
    }

    /// The drawing that belongs to this fighter's move.
    fn signature(&mut self, blow: Blow, size: f32, shift: f32) {
        // The book, then its middle and half its size.
        let (book, [forward, height], [across, along]) = match (blow.fighter, blow.strike.played) {
            (Fighter::Maestra, Move::Jab) => (Flipbook::StaveThrust, [0.2, 1.55], [2.9, 2.4]),
            (Fighter::Maestra, Move::Smash) => (Flipbook::StaveSlash, [-0.1, 1.35], [1.95, 1.85]),
            (Fighter::Maestra, Move::Guard) => (Flipbook::StaveRing, [-0.85, 1.4], [1.55, 1.55]),
            (Fighter::Riff, Move::Jab) => (Flipbook::BoltFork, [0.9, 1.5], [2.5, 2.2]),
            (Fighter::Riff, Move::Smash) => (Flipbook::BoltDrop, [0.45, 1.65 * size], [1.9, 1.95]),
            (Fighter::Riff, Move::Guard) => (Flipbook::ShockRings, [-0.7, 1.35], [1.55, 1.55]),
        };

        let place = |it: Sprite| Sprite {
            middle: blow.at(forward + shift, height, BEHIND),
            ..it.stretched(across * size * blow.way, along * size)
        };
        self.play(book, blow.progress, place, signature_paint(blow.fighter, blow.colour));
        if blow.strike.played == Move::Smash {
            let middle = blow.at(0.6 + shift, 0.02, BEHIND / 2.0);
            let ring =
                |it: Sprite| Sprite { middle, ..it.stretched(2.0 * size, 2.0 * size).lying_flat() };
            let book = [Flipbook::StaveRing, Flipbook::ShockRings][blow.fighter as usize];
            self.play(
                book,
                blow.progress,
                ring,
                signature_paint(blow.fighter, blow.accent().lerp(blow.colour, 0.2)),
            );
        }
    }

    /// Where a blow lands: a star, sparks, flying signs and a flash of light.
    fn contact(&mut self, blow: Blow, middle: Vec3, size: f32) {
        let left = (1.0 - blow.progress).max(0.0);
        let flown = ease_out(0.12 + blow.progress);
        let burst =
            |it: Sprite| Sprite { middle, ..it.turned(blow.seed as f32).stretched(size, size) };
        self.play(
            Flipbook::Burst,
            blow.progress * 1.7,
            burst,
            Paint { border: 0.28, ink: 0.16, ..Paint::blazing(blow.colour) },
        );
        if blow.strike.timing == Timing::Tight {
            let ring = Sprite::new(
                Still::Ring,
                middle,
                size * (0.8 + 0.7 * flown),
                Paint { halo: 0.1, ..Paint::light(blow.accent() * 1.2) },
            );
            self.sprites.push(ring.faded(left * left * left));
        }
        for spark in 0..18 {
            let angle = scatter(spark, blow.seed) * 2.0;
            let way = (Vec2::from_angle(angle) * Vec2::new(blow.way, 1.0)).extend(0.0);
            let reach = size * (1.2 + 2.0 * chance(spark, blow.seed + 1));
            let place =
                middle + way * reach * flown + vec3(0.0, -0.35 * blow.progress.powi(2), 0.02);
            let paint = Paint::blazing(if spark % 2 == 0 { blow.colour } else { blow.accent() });
            let sprite = if spark % 4 == 0 {
                let signs = [[Still::Quaver, Still::Clef, Still::Beamed], [Still::Bolt; 3]];
                let sign = signs[blow.fighter as usize][spark % 3];
                Sprite::new(sign, place, size * 0.3 * left.sqrt(), Paint { ink: 0.25, ..paint })
                    .turned(angle * 0.25)
            } else {
                let streak = Sprite::new(Still::Spark, place, size * left, paint);
                streak.turned(way.y.atan2(way.x) - FRAC_PI_2).stretched(0.06, 0.36)
            };
            self.sprites.push(sprite.faded(left * 5.0));
        }
        let colour = blow.colour.lerp(Vec3::ONE, 0.3) * size * 1.5 * left.powi(3);
        self.flash = Flash { position: middle.with_z(0.3), colour: self.flash.colour + colour };
    }

    /// A finisher fills the picture, under its fighter's emblem.
    fn finale(&mut self, blow: Blow) {
        let middle = blow.at(0.2, 1.5, BEHIND - 0.4);
        for line in 0..26 {
            let frame = (blow.progress * 5.0) as usize;
            let angle = (line as f32 + chance(line, frame)) / 26.0 * TAU;
            let out = Vec2::from_angle(angle).perp()
                * Vec2::new(1.0, 0.62)
                * (3.4 + chance(line, frame + 8) + 1.5 * blow.progress);
            let streak = Sprite::new(
                Still::Spark,
                middle + out.extend(0.0),
                1.0,
                Paint::light(blow.colour.lerp(Vec3::ONE, 0.5)),
            );
            let streak = streak
                .turned(out.to_angle() - FRAC_PI_2)
                .stretched(0.02 + 0.05 * chance(line, 20), 1.3);
            self.sprites.push(streak.faded(1.6 * (0.7 - blow.progress)));
        }
        let is_fermata = blow.fighter == Fighter::Maestra && blow.strike.played == Move::Guard;
        let sign = if is_fermata { Still::Fermata } else { emblem(blow.fighter) };
        let size = 0.95 + 0.2 * ease_out(blow.progress);
        let sign = Sprite::new(
            sign,
            blow.at(-2.45, 2.1, BEHIND - 0.2),
            size,
            Paint::blazing(blow.accent().lerp(blow.colour, 0.3)),
        );
        self.sprites.push(sign.turned(-0.15 * blow.way).faded((0.85 - blow.progress) * 5.0));
    }

    /// Signs stream up from a soloist, with a ring at each note.
    fn solo(&mut self, show: &Show, side: Side, fighter: Fighter, since_note: f32) {
        let (from, paint) =
            (show.stand(side) + vec3(0.0, 1.3, BEHIND), signature_paint(fighter, show.teams[side]));
        let book = [Flipbook::StaveRing, Flipbook::ShockRings][fighter as usize];
        self.play(
            book,
            since_note / LIFE_BEATS,
            |it| Sprite { middle: from, ..it.stretched(1.4, 1.4) },
            paint,
        );
        for index in 0..8 {
            let life = (show.beats / 2.0 + index as f32 / 8.0).fract();
            let place = from + vec3(scatter(index, 5) * 1.5 * life.sqrt(), life * 1.7, 0.05);
            let sign = [[Still::Quaver, Still::Beamed], [Still::Bolt, Still::Quaver]]
                [fighter as usize][index % 2];
            let sign = Sprite::new(sign, place, 0.2 * ((1.0 - life) * 3.0).min(1.0), paint);
            self.sprites.push(sign.turned(0.3 * (life * TAU + index as f32).sin()));
        }
    }

    fn confetti(&mut self, show: &Show, side: Side, beats: f32) {
        for scrap in 0..70 {
            let fallen = beats * (0.13 + 0.08 * chance(scrap, 0)) - chance(scrap, 1) * 0.7;
            if fallen < 0.0 {
                continue;
            }
            let spin = beats * (2.0 + 2.0 * chance(scrap, 2)) + scrap as f32;
            let drift = vec3(
                scatter(scrap, 3) * 1.7 + 0.12 * (spin * 0.5).sin(),
                3.8 * (1.0 - fallen.fract()),
                scatter(scrap, 4) * 1.4,
            );
            let colour = if scrap % 3 == 0 { rgb(palette::LIMELIGHT) } else { show.teams[side] };
            let paint = Paint::flat(colour * (0.8 + 0.3 * spin.sin()));
            let scrap = Sprite::new(Still::Bar, show.stand(side) + drift, 0.04, paint);
            self.sprites.push(scrap.turned(spin * 0.4).stretched(1.3, spin.cos()));
        }
    }
}
