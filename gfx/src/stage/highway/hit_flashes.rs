//! What happens at the highway's triggers. It all lies on the road, under the notes and triggers.

use downbeat_content::noise::{chance, scatter};
use downbeat_view::Grade;
use downbeat_view::{Flash, FlashKind, LaneScene, NoteState, ease_out, palette};
use glam::{Vec2, Vec3, vec2};

use super::Highway;
use crate::stage::direction::rgb;
use crate::stage::effects::atlas::flipbooks::Flipbook;
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::exchanges::streak;
use crate::stage::effects::sprite::{Sprite, SpritePaint};

const LIFE_SECONDS: f32 = 0.28;

pub fn draw(highway: &Highway, scene: &LaneScene, seconds: f32, is_calm: bool) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    if is_calm {
        return sprites;
    }
    for note in scene.notes.iter().filter(|note| note.state == NoteState::Held) {
        let progress = |spark| (seconds * 3.0 + chance(spark, 8)).fract();
        sprites.extend(sparks(highway, note.lane, highway.colour(note.lane), progress, 0.8));
    }
    sprites.iter_mut().for_each(|sprite| *sprite = highway.laid(*sprite));
    for flash in &scene.flashes {
        judged(&mut sprites, highway, flash);
    }
    sprites
}

/// A fan of streaks from a trigger, each as far along as `progress` says.
fn sparks(
    highway: &Highway,
    lane: u8,
    colour: Vec3,
    progress: impl Fn(usize) -> f32,
    size: f32,
) -> [Sprite; 8] {
    std::array::from_fn(|spark| {
        let angle = (spark as f32 - 3.5) * 0.42 + scatter(spark, lane) * 0.2;
        let (way, left) = (Vec2::from_angle(angle).perp(), 1.0 - progress(spark));
        let flown = way * highway.lane_width * size * (0.4 + 0.6 * ease_out(1.0 - left));
        let middle = highway.point(lane.into(), 0.0) + flown.extend(0.3);
        let half = vec2(0.04, 0.2) * highway.lane_width * left;
        streak(middle, way, half, SpritePaint::light(colour * 1.2)).faded(left * 3.0)
    })
}

fn judged(sprites: &mut Vec<Sprite>, highway: &Highway, flash: &Flash) {
    let (lane, progress) = (f32::from(flash.lane), flash.age / LIFE_SECONDS);
    let (book, colour, size) = match flash.kind {
        FlashKind::Hit { grade, .. } => (
            Flipbook::Burst,
            palette::grade(grade),
            if grade == Grade::Perfect { 0.85 } else { 0.6 },
        ),
        FlashKind::Sustained | FlashKind::Collected => (Flipbook::StaveRing, palette::GOLD, 0.8),
        FlashKind::Rolled => (Flipbook::Burst, palette::LIMELIGHT, 0.5),
        FlashKind::Hurt => (Flipbook::ShockRings, palette::MAGENTA, 0.9),
        FlashKind::Missed | FlashKind::Dropped | FlashKind::Stumbled => {
            let paint = SpritePaint::light(rgb(palette::MAGENTA) * 0.45);
            let wash = highway.strip(StillCell::Wash, lane, [0.0, 0.2], 0.5, paint);
            return sprites.push(wash.faded(1.0 - progress));
        }
    };
    let (middle, colour) = (highway.point(lane, 0.0), rgb(colour));
    let paint = SpritePaint::blazing(colour).inked(0.0, 0.4);
    let burst = book.play(progress, middle, size * highway.lane_width, paint);
    sprites.extend(burst.map(|it| highway.laid(it.turned(flash.id as f32))));
    sprites.extend(
        sparks(highway, flash.lane, colour, |_| progress, size * 1.3).map(|it| highway.laid(it)),
    );
}
