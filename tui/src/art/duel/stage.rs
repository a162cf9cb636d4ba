//! The limelight, the fighters and their effects.

use downbeat_view::palette::{DUSK, LIMELIGHT, NIGHT};
use downbeat_view::{Acting, Clip, Impact, Shot, ease_out, facing};
use downbeat_view::{Side, StrikeTiming};
use glam::{Vec2, vec2};

use super::{Arena, HEADER_ROWS};
use crate::art::canvas::DotCanvas;
use crate::art::cast;
use crate::art::figure::PlacedPuppet;
use crate::art::picture::Picture;
use crate::art::raster::{self, nearest};
use crate::art::sprite::effect;

/// Warmer than the limelight itself, as the night that it is laid over is blue. A stage may
/// have inks of its own for these.
const BEAM: [u8; 3] = [0xff, 0xc8, 0x58];
const POOL: [u8; 3] = [0xe4, 0xbc, 0x84];

impl Arena<'_> {
    pub(super) fn stage(&self, picture: &mut Picture) {
        self.set(picture);
        self.limelight(picture);
        if !picture.is_poor() && !picture.is_calm() && !self.view.look.reduced_motion {
            self.rays(&mut picture.canvas);
        }
        // Whoever is striking or pressing is drawn in front.
        let mut order = Side::BOTH;
        order.sort_by_key(|&side| match self.scene.fighters[side].acting.clip {
            Clip::Attack { .. } | Clip::Finisher(_) => 2,
            Clip::Pressing => 1,
            _ => 0,
        });
        let figures = order.map(|side| self.figure(picture, side));
        figures.iter().for_each(|figure| figure.shadow(&mut picture.canvas));
        order.iter().for_each(|&side| self.trail(&mut picture.canvas, side));
        figures.iter().for_each(|figure| figure.draw(&mut picture.canvas));
        self.scene.impacts.iter().for_each(|impact| self.burst(&mut picture.canvas, impact));
    }

    /// Where the light falls. It moves most while the lead is small, so that any lead shows.
    fn spot(&self) -> f32 {
        let crowned = Side::BOTH.into_iter().find_map(|side| {
            let Acting { clip, beats } = self.scene.fighters[side].acting;
            (clip == Clip::Win).then(|| (-facing(side), ease_out(beats)))
        });
        // However narrow the win, the light goes to the winner.
        let (goal, amount) = crowned.unwrap_or_default();
        let lead = self.scene.limelight + (goal - self.scene.limelight) * amount;
        let swing = lead.signum() * (1.0 - (1.0 - lead.abs()).powi(2));
        (self.width as f32 / 2.0 + swing * self.stature * 0.56).round()
    }

    fn limelight(&self, picture: &mut Picture) {
        let (lamp, floor) = (vec2(self.width as f32 / 2.0, HEADER_ROWS as f32), self.floor as f32);
        let (spot, half) = (self.spot(), self.stature * 0.56);
        let is_poor = picture.is_poor();
        let canvas = &mut picture.canvas;
        let edge = |share: f32| {
            [lamp + Vec2::X * share * self.stature * 0.06, vec2(spot + half * share, floor)]
        };
        if is_poor {
            for [top, foot] in [edge(-1.0), edge(1.0)] {
                raster::stroke((top, 0.0), (foot, 0.0), &mut |run| {
                    canvas.run(run, LIMELIGHT, (run.0 % 2) as f32);
                });
            }
            return canvas.fill(
                nearest(spot - half),
                self.floor,
                nearest(half * 2.0),
                1,
                LIMELIGHT,
            );
        }
        let inks = &self.scenery().inks;
        let (beam, pool) = (inks.get("beam").unwrap_or(BEAM), inks.get("pool").unwrap_or(POOL));
        for (share, amount) in [(1.0, 0.24), (0.85, 0.14), (0.55, 0.08)] {
            let ([top_left, left], [top_right, right]) = (edge(-share), edge(share));
            raster::polygon(&[top_left, top_right, right, left], &mut |run| {
                canvas.light(run, beam, amount);
            });
        }
        let depth = (self.stature * 0.07).max(2.0);
        for y in nearest(floor - depth)..nearest(floor + depth) {
            let across = half * (1.0 - ((y as f32 + 0.5 - floor) / depth).powi(2)).max(0.0).sqrt();
            let run = (y, nearest((spot - across) * 2.0), nearest((spot + across) * 2.0));
            canvas.run(run, pool, 1.0);
        }
    }

    fn figure(&self, picture: &Picture, side: Side) -> PlacedPuppet {
        let fighter = &self.scene.fighters[side];
        let posed = |acting: Acting| {
            cast::fighter(
                fighter.fighter,
                Acting { beats: picture.paced(acting.beats, 4.0), ..acting },
            )
        };
        let mut posture = posed(fighter.acting);
        // Blows land on their first frame. Only the gentle clips ease in.
        if matches!(fighter.acting.clip, Clip::Tell(_) | Clip::Win) && fighter.acting.beats < 0.15 {
            posture = posed(fighter.previous).toward(&posture, fighter.acting.beats / 0.15);
        }
        let mut figure =
            PlacedPuppet::new(posture, vec2(self.mark(side), self.floor as f32), self.stature);
        let both = self.scene.fighters.each_ref().map(|view| (view.fighter, view.costume));
        (figure.facing, figure.outfit) = (facing(side), cast::outfit(both, side));
        let behind = (self.scene.limelight * facing(side)).max(0.0);
        if !picture.is_poor() {
            figure.wash = (NIGHT, (behind * 4.0).ceil() * 0.09);
        }
        if self.view.look.reduced_motion || picture.is_calm() {
            return figure;
        }
        if let Acting { clip: Clip::Hit { heavy }, beats: beats @ ..0.2 } = fighter.acting {
            figure.feet.x += if (beats * 20.0) as i32 % 2 == 0 { 1.0 } else { -1.0 };
            figure.wash = (LIMELIGHT, if heavy && beats < 0.1 { 0.6 } else { 0.15 });
        }
        if let Shot::PushIn { on, amount } = self.scene.shot
            && on == side
            && self.scene.call.is_none()
        {
            figure.height *= 1.0 + 0.1 * amount;
        }
        figure
    }

    fn rays(&self, canvas: &mut DotCanvas) {
        for side in Side::BOTH {
            if let Acting { clip: Clip::Finisher(_), beats } = self.scene.fighters[side].acting {
                let chest = vec2(self.mark(side), self.floor as f32 - self.stature * 0.6);
                let place = raster::place(chest, self.stature / 100.0, 1.0);
                effect(canvas, "finisher", beats / 0.7, place, self.colour(side));
            }
        }
    }

    fn trail(&self, canvas: &mut DotCanvas, side: Side) {
        let fighter = &self.scene.fighters[side];
        let (clip, progress) = match fighter.acting.clip {
            clip @ Clip::Attack { on_beat: true, .. } => (clip, fighter.acting.beats / 0.45),
            Clip::Finisher(string) => {
                let played = fighter.fighter.strings()[usize::from(string) % 3].moves[2];
                (Clip::Attack { played, on_beat: true }, fighter.acting.beats / 0.6)
            }
            clip @ Clip::Solo => (clip, fighter.acting.beats),
            _ => return,
        };
        let feet = vec2(self.mark(side), self.floor as f32);
        let place = raster::place(feet, self.stature / 100.0, facing(side));
        effect(canvas, clip.name(), progress, place, self.colour(side));
    }

    fn burst(&self, canvas: &mut DotCanvas, impact: &Impact) {
        let winning = impact.winning();
        let side = winning.map_or(Side::One, |(side, _)| side);
        let own = self.colour(side);
        let (name, own, size, forward) = match winning {
            _ if impact.exchange.is_clash() => ("clash", LIMELIGHT, 0.9, 0.0),
            Some((_, strike)) if strike.timing == StrikeTiming::OffBeat => ("puff", DUSK, 0.8, 0.1),
            Some((_, strike)) => {
                let size = if strike.finisher.is_some() { 1.25 } else { 0.9 };
                (&*self.scene.fighters[side].fighter.terminal.burst, own, size, 0.28)
            }
            None => return,
        };
        let size = if self.view.look.reduced_motion { size * 0.6 } else { size };
        let middle = vec2(self.width as f32 / 2.0, self.floor as f32);
        let centre = middle + vec2(forward * facing(side), -0.55) * self.stature;
        let place = raster::place(centre, size * self.stature / 100.0, facing(side));
        effect(canvas, name, impact.age_beats / 0.7, place, own);
    }
}
