//! The story's stage: a still, or a place with its actors. The fighters are left to the 3D stage.

use downbeat_view::{Actor, Fighter, LIMELIGHT_PLACE, Theatre};

use crate::stage::direction::theatre::{ACROSS, FLOOR_ABOVE_FOOT, PERSON};
use crate::ui::draw::{Stand, stand};
use crate::ui::prelude::*;
use crate::ui::set::Set;

/// How far behind the actors' feet a place stands.
const DEPTH: f32 = 44.0;
/// A still's heart, and all that it has painted, in its own units.
const STILL_SCALE: f32 = 4.8;
const STILL_REACH: Vec2 = vec2(280.0, 115.0);
const SHAKE: f32 = 9.0;
/// What is this far up hangs from something, and has no shadow on the floor.
const SHADOW_HEIGHT: f32 = 10.0;

/// Whether any of it is 3D.
pub fn needs_stage(theatre: &Theatre) -> bool {
    theatre.still.is_empty() && theatre.scenery == LIMELIGHT_PLACE
        || theatre.fighters().next().is_some()
}

fn set(theatre: &Theatre, size: Vec2, groove: Groove) -> Set {
    Set {
        travelled: theatre.travelled.into(),
        seconds: (!groove.calm).then_some(theatre.seconds.into()),
        throb: groove.throb * 0.5,
        ..Set::new(&theatre.scenery, size.y - FLOOR_ABOVE_FOOT - DEPTH)
    }
}

/// The place alone, instead of the stadium.
pub fn behind_models(mut canvas: Canvas, theatre: &Theatre, groove: Groove) {
    // The stage brightens its layers by 1.6.
    let wash = Colour([0, 0, 0, 96]);
    Set { wash, ..set(theatre, canvas.size, groove) }.draw(&mut canvas);
}

pub fn feet(size: Vec2, across: f32) -> Vec2 {
    vec2(size.x / 2.0 + (across - 50.0) * ACROSS, size.y - FLOOR_ABOVE_FOOT)
}

pub fn draw(canvas: &mut Canvas, theatre: &Theatre, groove: Groove) {
    let knocked = Transform::default().moved(Vec2::from(theatre.shake) * SHAKE);
    let (size, origin) = (canvas.size, feet(canvas.size, 50.0) + Vec2::Y * 10.0);
    if let Some(still) = theatre.still_posture() {
        let scale = (vec2(size.x, origin.y) / STILL_REACH).max_element().max(STILL_SCALE);
        canvas.background(INK, |_| {});
        let at = Stand { seconds: theatre.seconds, ..stand(origin, scale) };
        canvas.posed(knocked, |canvas| canvas.puppet(&still, at));
    } else {
        if !needs_stage(theatre) {
            let set = set(theatre, size, groove);
            set.sky(canvas);
            canvas.posed(Transform::at(0.0, theatre.shake[1] * SHAKE), |canvas| set.ground(canvas));
        }
        let puppets = theatre.actors.iter().filter(|actor| Fighter::with_id(actor.who).is_none());
        canvas.posed(knocked, |canvas| puppets.for_each(|actor| self::actor(canvas, actor)));
    }
    for (colour, amount) in [(CREAM, theatre.flash * 0.8), (INK, theatre.dark)] {
        if amount > 0.0 {
            canvas.wash(slab(0.0, 0.0, size.x, size.y), [colour.faded(amount); 2]);
        }
    }
}

fn actor(canvas: &mut Canvas, actor: &Actor) {
    let (floor, scale) = (feet(canvas.size, actor.across), PERSON * actor.size);
    if (floor.x - canvas.size.x / 2.0).abs() > canvas.size.x / 2.0 + 160.0 * scale {
        return;
    }
    canvas.posed(Transform::default().faded(actor.opacity), |canvas| {
        if (0.0..SHADOW_HEIGHT).contains(&actor.up) {
            canvas.smudge(
                floor,
                vec2(40.0, 7.0) * scale,
                INK.faded(0.7 * (1.0 - actor.up / SHADOW_HEIGHT)),
            );
        }
        let at =
            Stand { facing: actor.facing, ..stand(floor - Vec2::Y * actor.up * PERSON, scale) };
        let draw = |canvas: &mut Canvas| {
            canvas.puppet(&actor.posture(), Stand { seconds: actor.beats, ..at })
        };
        // One who is coming up from below is hidden by the floor.
        match actor.up < 0.0 {
            true => canvas.clipped(slab(0.0, 0.0, canvas.size.x, floor.y + TIGHT), draw),
            false => draw(canvas),
        }
    });
}

/// A place's or a chapter's name, from the top left corner.
pub fn caption<'a>(words: &str, groove: Groove) -> Element<'a> {
    let caption =
        text(words.to_uppercase(), display(PLAIN)).pad(WIDE, 6.0).bleed(Align::Left, WIDE);
    let caption = caption.hug(Align::Left).backed(INK, |it| it.casting(MAGENTA, 3.0));
    caption.slid(-300.0 * groove.away(0), 0.0)
}
