//! What the map and the streets say of the party's level and grace notes.

use downbeat_sim::Party;
use downbeat_view::{Figure, Screen};

pub(super) fn line(party: &Party) -> String {
    format!("Level {} · {} grace notes", party.level(), party.unspent())
}

pub(super) fn figures(party: &Party) -> Vec<Figure> {
    let figures = [
        ("Level", party.level().to_string()),
        ("To next level", party.experience_to_next_level().map_or("–".into(), |n| n.to_string())),
        ("Grace notes", party.unspent().to_string()),
    ];
    figures.map(|(label, value)| Figure { label: label.into(), value }).into()
}

/// The screen behind a menu, which may have spent some since it opened.
pub(super) fn recounted(behind: &Screen, party: &Party) -> Screen {
    let mut screen = behind.clone();
    match &mut screen {
        Screen::Street(street) => street.purse = line(party),
        Screen::Map(map) => map.figures = figures(party),
        _ => {}
    }
    screen
}
