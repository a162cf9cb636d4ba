//! Where on this computer the player's music is likely to be. Nothing here changes a file.
//!
//! `machine` lists the folders that games are installed in or keep their data in, and `games` knows
//! each game's own folder among those, and where its songs are from there.

mod games;
pub(crate) mod lazer;
mod machine;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;

use self::machine::Machine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The game whose songs it holds, or else what kind of folder it is.
    pub name: &'static str,
    pub folder: PathBuf,
    /// What the player has to do before its songs can be played.
    pub advice: Option<&'static str>,
}

impl Place {
    fn new(name: &'static str, folder: PathBuf) -> Self {
        Self { name, folder, advice: None }
    }

    /// The player's own folders, to browse from. It looks at no other drive, and so never waits.
    pub fn own() -> Vec<Self> {
        let mut places = Machine::this().own_folders();
        let current = std::env::current_dir().ok();
        let top = current.as_deref().and_then(|folder| folder.ancestors().last()).map(Into::into);
        places.extend(current.map(|folder| Self::new("Where you started", folder)));
        places.extend(top.map(|top| Self::new("Everything", top)));
        distinct(places)
    }

    /// The other games' song folders that have something in them. A drive may have to wake first.
    pub fn libraries() -> Vec<Self> {
        distinct(games::libraries(&Machine::this()))
    }

    pub fn drives() -> Vec<Self> {
        Machine::this().drives().into_iter().map(|drive| Self::new("Drive", drive)).collect()
    }
}

/// Those that are there. Of several paths to one folder the first stays.
fn distinct(mut places: Vec<Place>) -> Vec<Place> {
    let mut seen = HashSet::new();
    let mut is_new = |place: &Place| place.folder.canonicalize().is_ok_and(|it| seen.insert(it));
    places.retain(|place| place.folder.is_dir() && is_new(place));
    places
}
