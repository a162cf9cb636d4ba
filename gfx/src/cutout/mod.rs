//! Cut-out animation. Each bone of a puppet and each layer of a place is painted once, with its ink
//! and its shading, and a frame only lays the pieces out.

mod brush;
mod place;
mod puppet;
mod sheet;

use downbeat_content::art::{Outline, Posture, Puppet, Scenery};
use downbeat_content::story::art::guest;
use glam::Affine2;

use place::CutPlace;
pub use place::Vista;
use puppet::CutPuppet;
pub use sheet::Patch;

/// More than any one scene has on stage.
const PUPPETS_KEPT: usize = 32;
const PLACES_KEPT: usize = 2;
/// In pixels a unit. Beyond these the pieces are stretched, which bounds time and memory.
const PUPPET_SCALE_MAX: f32 = 11.0;
const PLACE_SCALE_MAX: f32 = 20.0;

/// What has been painted lately, the latest last.
#[derive(Default)]
pub struct Cutouts {
    puppets: Vec<(&'static Puppet, f32, CutPuppet)>,
    places: Vec<(&'static Scenery, f32, CutPlace)>,
}

impl Cutouts {
    /// `place` is from its units to pixels, and `time` is for the clips of its guests.
    pub fn puppet(&mut self, posture: &Posture, place: Affine2, time: f32, out: &mut Vec<Patch>) {
        let (puppet, skeleton) = (posture.puppet, posture.skeleton(place));
        let mut from = 0;
        loop {
            // A guest may have pushed its host out of the cache.
            let Some(host) = self.cut(puppet, place).lay(puppet, &skeleton, place, &mut from, out)
            else {
                return;
            };
            if let Outline::Guest(words) = &host.outline
                && let Some((posture, place)) = guest(host, words, &skeleton, time)
            {
                self.puppet(&posture, place, time, out);
            }
        }
    }

    /// Paints a puppet ahead of its entrance, so that no frame of a play waits for it.
    pub fn prepare(&mut self, puppet: &'static Puppet, place: Affine2) {
        self.cut(puppet, place);
    }

    fn cut(&mut self, puppet: &'static Puppet, place: Affine2) -> &CutPuppet {
        let scale = stepped(place.matrix2.x_axis.length()).min(PUPPET_SCALE_MAX);
        kept(&mut self.puppets, PUPPETS_KEPT, puppet, scale, CutPuppet::new)
    }

    pub fn place(&mut self, scenery: &'static Scenery, vista: &Vista, out: &mut Vec<Patch>) {
        let scale = stepped(vista.place.matrix2.x_axis.length()).min(PLACE_SCALE_MAX);
        kept(&mut self.places, PLACES_KEPT, scenery, scale, CutPlace::new).lay(scenery, vista, out);
    }
}

/// The next size up, of three to each doubling, so that resizing a window seldom paints anew.
fn stepped(scale: f32) -> f32 {
    ((scale.max(0.05).log2() * 3.0 - 0.1).ceil() / 3.0).exp2()
}

fn kept<'a, Art, Cut>(
    cache: &'a mut Vec<(&'static Art, f32, Cut)>,
    room: usize,
    art: &'static Art,
    scale: f32,
    cut: fn(&'static Art, f32) -> Cut,
) -> &'a Cut {
    let found = cache.iter().position(|it| std::ptr::eq(it.0, art) && it.1 == scale);
    let entry = found.map_or_else(|| (art, scale, cut(art, scale)), |at| cache.remove(at));
    cache.drain(..(cache.len() + 1).saturating_sub(room));
    &cache.push_mut(entry).2
}
