//! What is behind the fighters: the stage's scenery, its lights and its crowd.

use downbeat_content::art::{Lights, STAGE, Scenery, home_ground};
use downbeat_view::{Passage, Shot};

use super::Arena;
use crate::art::canvas::luma;
use crate::art::picture::{GREY, Picture};
use crate::art::raster::nearest;
use crate::art::scenery::{Audience, SceneryView};

impl Arena<'_> {
    pub(super) fn set(&self, picture: &mut Picture) {
        picture.backdrop(&self.vista(picture), self.dimming(picture));
        // Of 16 colours, a backdrop's blue is also that of some fighters' clothes.
        if picture.is_poor() && self.scene.stage.is_some() {
            picture.canvas.recolour(|dot| if luma(dot) < 32 { dot } else { GREY });
        }
    }

    pub(super) fn scenery(&self) -> &'static Scenery {
        self.scene.stage.map_or(&STAGE, home_ground)
    }

    /// Only a home ground's lights follow the song.
    fn lights(&self) -> Lights {
        match self.scene.stage.map(|_| self.scene.passage) {
            Some(Passage::Rest) => Lights::Rest,
            Some(Passage::Chorus) => Lights::Chorus,
            Some(Passage::Verse | Passage::Fill) | None => Lights::Verse,
        }
    }

    /// The smaller the fighters and the fewer the colours, the less they can compete with.
    fn dimming(&self, picture: &Picture) -> f32 {
        let [neutral, rest, verse, chorus] = match (picture.is_poor(), self.is_compact()) {
            (true, _) => [0.75, 0.64, 0.42, 0.3],
            (false, true) => [0.35, 0.66, 0.3, 0.08],
            (false, false) => [0.0, 0.62, 0.22, 0.0],
        };
        self.scene.stage.map_or(neutral, |_| [rest, verse, chorus][self.lights() as usize])
    }

    fn vista(&self, picture: &Picture) -> SceneryView {
        let horizon = self.floor - nearest(self.stature * 0.13);
        let mut vista = SceneryView::still(self.scenery(), horizon);
        vista.lights = self.lights();
        let crowd = self.scene.crowd;
        let recent = |age: Option<f32>| age.is_some_and(|age| age < 0.9);
        let favourite =
            self.scene.lead.map(|(side, lead)| (self.colour(side), 0.3 + lead as f32 / 70.0));
        vista.audience.favourite = favourite.unwrap_or_default();
        if picture.is_calm() || self.view.look.reduced_motion {
            return vista;
        }
        vista.throb = self.view.pulse.throb;
        vista.seconds = Some(self.scene.seconds);
        vista.beat = self.scene.beats.floor() as i64;
        let (bouncing, cheering) = match vista.lights {
            Lights::Rest => (0.0, 0.0),
            Lights::Verse => (0.5 + crowd.energy * 0.5, crowd.energy * 0.3),
            Lights::Chorus => (1.0, 0.6),
        };
        vista.audience = Audience {
            beats: self.scene.beats.rem_euclid(1.0) as f32,
            bouncing: if recent(crowd.groan_age) { 0.0 } else { bouncing },
            cheering: if recent(crowd.cheer_age) { 0.85 } else { cheering },
            ..vista.audience
        };
        if let Shot::Sweep { progress, amount } = self.scene.shot {
            vista.travelled = f64::from((progress - 0.5) * amount * 40.0);
        }
        vista
    }
}
