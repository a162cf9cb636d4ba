//! Everyone and everything that can be put on the story's stage, by the names that the script uses.

use glam::{Affine2, vec2};

use crate::art::{DRUMMER, GUITARIST, PIANIST, PosedBones, Posture, Puppet, Shape};
use crate::fighters::Fighter;
use crate::files::named_files;
use crate::story::Speaker;

named_files!(PEOPLE: Puppet = "story/art/people":
    "warden", "tess", "mum", "pedlar", "okoro", "jean", "angler", "old-man", "mother",
);
named_files!(FOES: Puppet = "story/art/foes":
    "muffler", "lost-property", "ticket-inspector", "static-pigeon", "flock", "weathercock",
    "dead-air", "fog-buoy", "damp-squid", "chip-gull", "harbourmaster", "price-tag", "nought",
    "cash-till", "auctioneer", "usher", "hot-dog", "the-hush",
);
named_files!(PROPS: Puppet = "story/art/props":
    "pipe", "mouse", "jar", "grace-notes", "cap", "tickets", "loudspeaker", "timetable", "vending",
    "chimney", "slip", "washing", "loft", "deckchair", "choc-ice", "foghorn", "receipt", "lifebelt",
    "stall", "kettle-jar", "paper-boat", "crate", "gavel", "notice", "cake", "signpost",
    "deposit", "mug", "pulse",
);
named_files!(STILLS: Puppet = "story/art/stills":
    "silent-city", "one-beat-early", "card", "on-air", "kitchens", "kittiwake", "door-frame",
    "bell-jars", "proposal", "jars-smashed", "hush-turns", "the-answer", "landfall", "first-train",
    "repairers-window", "outbound", "one-bar", "lights-out", "harbour-steps",
);
named_files!(BUSTS: Puppet = "story/art/busts": "maestra", "riff",);

const BAND: [&str; 5] = ["pip", "wren", "odette", "maestra", "riff"];

pub fn puppet(name: &str) -> Option<(&'static str, &'static Puppet)> {
    let mut listed = PEOPLE.iter().chain(&FOES).chain(&PROPS);
    if let Some((name, puppet)) = listed.find(|(known, _)| *known == name) {
        return Some((name, puppet));
    }
    let place = BAND.iter().position(|known| *known == name)?;
    let puppet = match [&DRUMMER, &GUITARIST, &PIANIST].get(place) {
        Some(musician) => musician,
        None => Fighter::with_id(name)?.puppet(),
    };
    Some((BAND[place], puppet))
}

/// What the window cuts a speaker's portrait from: their puppet, unless they are a model there.
pub fn bust(speaker: Speaker) -> &'static Puppet {
    let own = BUSTS.iter().find(|(name, _)| *name == speaker.id()).map(|(_, bust)| &**bust);
    own.unwrap_or_else(|| puppet(speaker.id()).expect("a speaker is in the cast").1)
}

pub fn puppets() -> impl Iterator<Item = &'static str> {
    BAND.into_iter().chain(PEOPLE.iter().chain(&FOES).chain(&PROPS).map(|(name, _)| *name))
}

pub fn foes() -> impl Iterator<Item = &'static str> {
    FOES.iter().map(|(name, _)| *name)
}

/// A whole picture, whose heart is from x = -100 to 100 and y = 0 to 80.
pub fn still(name: &str) -> Option<(&'static str, &'static Puppet)> {
    STILLS.iter().find(|(known, _)| *known == name).map(|(name, still)| (*name, &**still))
}

pub fn stills() -> impl Iterator<Item = &'static str> {
    STILLS.iter().map(|(name, _)| *name)
}

/// How the puppet that one `part` of another stands for is posed, and where. Mirrored, it faces left.
pub fn guest(
    part: &Shape,
    words: &[String],
    host: &PosedBones,
    time: f32,
) -> Option<(Posture, Affine2)> {
    let (name, words) = words.split_first()?;
    let posture = Posture::rest(puppet(name)?.1).doing(words.iter().map(String::as_str), time);
    let turn = Affine2::from_scale(vec2(if part.mirror { -1.0 } else { 1.0 }, 1.0));
    Some((posture, host.shown(&part.on)? * turn))
}
