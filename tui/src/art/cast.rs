//! Which puppet and clip shows each character and act.

use downbeat_content::art::{DRUMMER, GUITARIST, Inks, PIANIST, Posture, Puppet};
use downbeat_view::{Acting, Musician};
use downbeat_view::{Costume, Fighter, Side};

fn musician_puppet(musician: Musician) -> &'static Puppet {
    [&DRUMMER, &GUITARIST, &PIANIST][musician as usize]
}

pub fn standing(musician: Musician, clip: &str, time: f32) -> Posture {
    Posture::rest(musician_puppet(musician)).playing(clip, time)
}

pub fn fighter(fighter: Fighter, acting: Acting) -> Posture {
    Posture::rest(fighter.puppet()).playing(acting.clip.name(), acting.beats)
}

/// The inks that the fighter on `side` wears in place of its own. Of two alike in the same costume,
/// the second wears the twin's.
pub fn outfit(both: [(Fighter, Costume); 2], side: Side) -> Option<&'static Inks> {
    let (fighter, costume) = both[side];
    if side == Side::Two && both[0] == both[1] {
        return Some(&fighter.puppet().twin);
    }
    fighter.puppet().costumes.get(&costume)
}
