//! Where each game keeps its songs, from its own folder.

use std::path::{Path, PathBuf};

use downbeat_charts::{has_extension, read_text};

use super::machine::{Machine, below, has_entries, plain_name};
use super::{Place, lazer};

struct Game {
    name: &'static str,
    /// How the name of its folder starts. A version often follows.
    folders: &'static [&'static str],
    songs: &'static [&'static str],
    /// Its files of settings, and how the keys start that name further song folders.
    settings: (&'static [&'static str], &'static str),
}

const NO_SETTINGS: (&[&str], &str) = (&[], "");
const PREFERENCES: (&[&str], &str) = (&["Save/Preferences.ini"], "AdditionalSongFolders");

const fn game(
    name: &'static str,
    folders: &'static [&'static str],
    songs: &'static [&'static str],
    settings: (&'static [&'static str], &'static str),
) -> Game {
    Game { name, folders, songs, settings }
}

#[rustfmt::skip]
const GAMES: [Game; 12] = [
    game("osu!", &["osu"], &["Songs"], (&["osu!.*.cfg"], "BeatmapDirectory")),
    game("StepMania", &["stepmania"], &["Songs"], PREFERENCES),
    game("ITGmania", &["itgmania"], &["Songs"], PREFERENCES),
    game("Etterna", &["etterna"], &["Songs"], PREFERENCES),
    game("OutFox", &["projectoutfox", "outfox"], &["Songs"], PREFERENCES),
    game("Quaver", &["quaver"], &["Songs"], (&["quaver.cfg"], "SongDirectory")),
    game("Clone Hero", &["clonehero"], &["Songs", "PlayerData/Songs"], (&["settings.ini"], "path")),
    game("YARG", &["yarc", "yarg"], &["Songs"], (&["YARG/*/settings.json"], "SongFolders")),
    game("Frets on Fire", &["fretsonfire", "fofix"], &["songs", "data/songs"], NO_SETTINGS),
    game("BMS", &["beatoraja", "lr2", "lunaticrave"], &["BMS", "Songs"], (&["config*.json"], "bmsroot")),
    game("BMS", &["bms"], &[""], NO_SETTINGS),
    game("Taiko", &["tjaplayer", "opentaiko", "taikojiro"], &["Songs"], (&["Config.ini"], "TJAPath")),
];

pub(super) fn libraries(machine: &Machine) -> Vec<Place> {
    let folders = machine.game_folders().into_iter().map(|folder| (plain_name(&folder), folder));
    let folders: Vec<_> = folders.collect();
    let named = |starts: &'static [&str]| {
        let own =
            folders.iter().filter(move |(name, _)| starts.iter().any(|it| name.starts_with(it)));
        own.map(|(_, folder)| folder)
    };
    let mut places = Vec::new();
    for game in &GAMES {
        let songs = named(game.folders).flat_map(|folder| game.songs_from(folder));
        places.extend(songs.filter(|it| has_entries(it)).map(|it| Place::new(game.name, it)));
    }
    let moved = |folder: &PathBuf| named_in(&folder.join("storage.ini"), "FullPath");
    let stores =
        named(&["osu"]).flat_map(|folder| moved(folder).into_iter().chain([folder.clone()]));
    let store = |folder| Place { name: "osu!lazer", folder, advice: Some(lazer::ADVICE) };
    places.extend(stores.filter(|folder| lazer::is_store(folder)).map(store));
    places
}

impl Game {
    fn songs_from(&self, folder: &Path) -> Vec<PathBuf> {
        let (start, (files, key)) = ([folder.to_owned()], self.settings);
        let named = below(&start, files).into_iter().flat_map(|file| named_in(&file, key));
        let named = named.map(|path| folder.join(path).components().collect());
        below(&start, self.songs).into_iter().chain(named).collect()
    }
}

/// The paths that a JSON file lists under `key`, or that lines of `key = value` give.
fn named_in(file: &Path, key: &str) -> Vec<PathBuf> {
    let text = read_text(file).unwrap_or_default();
    if has_extension(file, "json") {
        let settings: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        let listed = settings[key].as_array().into_iter().flatten();
        return listed.filter_map(|path| Some(path.as_str()?.into())).collect();
    }
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let values = pairs.filter(|(own, _)| own.trim().starts_with(key)).map(|(_, value)| value);
    // A value may be a list, or one path with a comma in it.
    let paths = values.flat_map(|value| [value].into_iter().chain(value.split([',', ';'])));
    paths.map(str::trim).filter(|path| !path.is_empty()).map(Into::into).collect()
}
