//! One moment of a replay, as the player's own window would show it.

use downbeat_library::{Folders, Library, Need};
use downbeat_sim::{Replay, Setup};
use downbeat_view::{Screen, View};

use crate::dressing::{read_art, skin_path};
use crate::present::{window_style, window_view};
use crate::settings::Settings;
use crate::story::built_in_or_section;

/// With their playfield, their skin and the song's background, and a line for each that is faulty.
pub fn replay_picture(replay: &Replay, seconds: f64, folders: &Folders) -> (View, Vec<String>) {
    let (settings, _) = Settings::load(&folders.settings());
    let own = built_in_or_section(&replay.about.song);
    let style = window_style(own.as_ref(), &settings);
    let mut view = window_view(replay, seconds, own.as_ref(), style, &settings);
    let (Screen::Lanes(scene), Setup::Lanes(level)) = (&mut view.screen, &replay.setup) else {
        return (view, Vec::new());
    };
    if !view.look.is_flat(scene) {
        return (view, Vec::new());
    }
    let imported = || Library::open(folders).song_with_id(&replay.about.song, Need::Beat).ok();
    let song = own.or_else(imported);
    let pictures = song.and_then(|song| song.pictures_of(&replay.about.chart));
    let skin = skin_path(&settings, folders).map(|path| (path, level.chart.lanes()));
    let faults;
    (scene.art, faults) = read_art(pictures, skin);
    (view, faults)
}
