//! Two people talking, in front of the chapter's scenery.

use downbeat_content::art::place;
use downbeat_content::story::art::{Size, portrait};
use downbeat_view::palette::{LIMELIGHT, NIGHT};
use downbeat_view::{Dialogue, View, ease_out};

use super::Cutout;
use crate::art::canvas::mix;
use crate::art::picture::Picture;
use crate::art::scenery::SceneryView;

const SLIDE_SECONDS: f32 = 0.3;
/// The mouth opens or shuts after this many characters.
const SYLLABLE: usize = 4;

/// The cast stand on the picture's lower edge, within its middle `span` columns.
pub fn draw(picture: &mut Picture, talk: &Dialogue, view: &View, span: i32) {
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    let mut vista = SceneryView::still(place(&talk.scenery), height - 1 - height / 16);
    // The city has stopped, and moves only while the party plays.
    vista.drifts = false;
    if !picture.is_calm() && !view.look.reduced_motion {
        (vista.seconds, vista.throb) = (Some(view.pulse.beats * 0.4), view.pulse.throb);
    }
    picture.backdrop(&vista, if talk.line.speaker.is_some() { 0.3 } else { 0.15 });

    let (size, zoom) = match (span, height) {
        (180.., 106..) => (Size::Large, 2),
        (96.., 52..) => (Size::Large, 1),
        _ => (Size::Small, 1),
    };
    for (person, side) in talk.cast.iter().zip([-1, 1]) {
        let Some(person) = person else { continue };
        let is_mouth_open =
            person.is_speaking && talk.is_typing() && (talk.typed / SYLLABLE).is_multiple_of(2);
        let image = portrait(person.speaker, person.mood, is_mouth_open, size);
        let wide = image.width as i32 * zoom;
        let arrived = if view.look.reduced_motion { 1.0 } else { person.age / SLIDE_SECONDS };
        let to_come = ((1.0 - ease_out(arrived)) * wide as f32) as i32;
        let aside = (span - wide) / 2 - span / 24 + to_come;
        // A listener also stands lower, which shows where dimming cannot.
        let is_listening = !person.is_speaking && talk.line.speaker.is_some();
        let foot = (width / 2 + side * aside, height + if is_listening { 2 } else { 0 });
        let cutout = Cutout { zoom, is_mirrored: side > 0, ..Cutout::new(image, foot) };
        if picture.is_mono() {
            cutout.rim(&mut picture.canvas, LIMELIGHT);
        }
        let dim = match person.is_speaking || picture.is_poor() {
            // Hair and clothes go dark, which leaves the face.
            _ if picture.is_mono() => 0.55,
            true => 0.0,
            false if is_listening => 0.45,
            false => 0.22,
        };
        cutout.draw(&mut picture.canvas, |ink| mix(ink, NIGHT, dim));
    }
}
