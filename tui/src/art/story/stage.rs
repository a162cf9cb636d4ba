//! The story's stage: a still, or a place with its actors, and the speaker's portrait.

use downbeat_content::art::{home_ground, place};
use downbeat_content::story::art::{Size, bareheaded_portrait, portrait};
use downbeat_view::palette::{LIMELIGHT, NIGHT};
use downbeat_view::{LIMELIGHT_PLACE, Portrait, Stage, Theatre, View, ease_out};
use glam::vec2;

use super::Cutout;
use crate::art::canvas::mix;
use crate::art::figure::PlacedPuppet;
use crate::art::picture::Picture;
use crate::art::scenery::SceneryView;

const SLIDE_SECONDS: f32 = 0.3;
/// The width and height of a still's heart, in its own units.
const STILL: [f32; 2] = [200.0, 80.0];
/// How much of a still is painted, beyond that.
const STILL_REACH: [f32; 2] = [280.0, 115.0];

/// Beside the cast, in a picture of this size in pixels.
pub fn has_room_for_portrait(width: i32, height: i32) -> bool {
    width.min(height * 3) >= 116
}

/// Returns the column of the stage's left edge, and the columns in a hundredth of it.
pub fn draw(
    picture: &mut Picture,
    scene: &Theatre,
    speaker: Option<Portrait>,
    view: &View,
) -> [f32; 2] {
    let (width, height) = (picture.canvas.width(), picture.canvas.height());
    let (span, has_room) = (width.min(height * 3), has_room_for_portrait(width, height));
    let (size, face_width) = if span >= 150 { (Size::Large, 44) } else { (Size::Small, 28) };
    // The portrait's corner is always kept free, so that nobody moves as it comes and goes.
    let corner = if has_room { face_width - 2 } else { 0 };
    let left = (width - span) / 2 + corner;
    let columns = [left as f32, (span - corner) as f32 / 100.0];
    if let Some(still) = scene.still_posture() {
        let [width, height] = [width, height].map(|side| side as f32);
        let scale = (width / STILL[0])
            .min(height / STILL[1])
            .max(width / STILL_REACH[0])
            .max(height / STILL_REACH[1]);
        let still =
            PlacedPuppet::new(still, vec2(width / 2.0, height), (scale * 100.0).floor() - 0.1);
        PlacedPuppet { guest_time: picture.paced(scene.seconds, 2.0), ..still }
            .draw(&mut picture.canvas);
    } else {
        set(picture, scene, view, columns);
        if let Some(who) = speaker.filter(|_| has_room) {
            face(picture, who, size, (left - face_width / 2 + 2, height), view);
        }
    }
    if !picture.is_calm() {
        let [across, down] = scene.shake.map(|way| (way * 2.0).round() as i32);
        picture.canvas.jolt(across, down / 2);
        for (colour, amount) in [(LIMELIGHT, scene.flash * 0.8), (NIGHT, scene.dark)] {
            if amount > 0.0 {
                picture.canvas.recolour(|dot| mix(dot, colour, (amount * 3.0).round() / 3.0));
            }
        }
    }
    columns
}

fn set(picture: &mut Picture, scene: &Theatre, view: &View, [left, step]: [f32; 2]) {
    let height = picture.canvas.height();
    let is_ring = scene.scenery == LIMELIGHT_PLACE;
    let scenery = if is_ring { home_ground(Stage::Stadium) } else { place(&scene.scenery) };
    let mut vista = SceneryView::still(scenery, height - 2 - height / 16);
    // The city has stopped, and moves only while the party plays.
    vista.drifts = false;
    vista.travelled = scene.travelled.into();
    if !picture.is_calm() && !view.look.reduced_motion {
        (vista.seconds, vista.throb) = (Some(f64::from(scene.seconds) * 0.6), view.pulse.throb);
    }
    picture.backdrop(&vista, if scene.actors.is_empty() { 0.1 } else { 0.35 });
    let (floor, person) = (height - 1, (height as f32 * 0.58).min(step * 25.0));
    for actor in scene.actors.iter().filter(|actor| actor.opacity > 0.5) {
        let feet = vec2(
            (left + actor.across * step).round(),
            (floor as f32 - actor.up * person / 100.0).round(),
        );
        let actor =
            downbeat_view::Actor { beats: picture.paced(actor.beats, 2.0), ..actor.clone() };
        let figure = PlacedPuppet::new(actor.posture(), feet, person * actor.size);
        if actor.up == 0.0 && !picture.is_poor() {
            figure.shadow(&mut picture.canvas);
        }
        PlacedPuppet { facing: actor.facing, ..figure }.draw(&mut picture.canvas);
    }
}

/// With the middle of its lower edge at this column and row.
pub fn face(
    picture: &mut Picture,
    who: Portrait,
    size: Size,
    (middle, foot): (i32, i32),
    view: &View,
) {
    let drawn = if who.is_bareheaded { bareheaded_portrait } else { portrait };
    let image = drawn(who.speaker, who.mood, who.is_mouth_open, size);
    let arrived = if view.look.reduced_motion { 1.0 } else { who.age / SLIDE_SECONDS };
    let to_come = ((1.0 - ease_out(arrived)) * image.width as f32) as i32;
    let cutout = Cutout::new(image, (middle - to_come, foot));
    if picture.is_mono() {
        cutout.rim(&mut picture.canvas, LIMELIGHT);
    }
    // Without colour, hair and clothes go dark, which leaves the face.
    let dim = if picture.is_mono() { 0.55 } else { 0.0 };
    cutout.draw(&mut picture.canvas, |ink| mix(ink, NIGHT, dim));
}
