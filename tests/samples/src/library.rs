//! The screens of a player who has songs of their own.

use std::fs;
use std::path::Path;

use downbeat_audio::FakeDevice;
use downbeat_game::{HeadlessGame, Launch};
use downbeat_handles::Named::{Down, End, Enter};
use downbeat_handles::{Frontend, Key, Motion};
use downbeat_library::Folders;
use downbeat_view::{Screen, View};

use crate::bitmap::bitmap;
use crate::{Samples, after};

const TITLES: [&str; 6] = ["Afterglow", "Blue Hour", "Comet Tail", "Daybreak", "Ember", "Far Side"];

/// A sun over hills, in colours that differ by song.
fn write_picture(file: &Path, size: [u32; 2], song: usize) {
    let aspect = size[0] as f32 / size[1] as f32;
    let picture = bitmap(size, |across, down| {
        let mut colour = match (((across - 0.5) * aspect).hypot(down - 0.5), (across * 9.0).sin()) {
            (_, hill) if down > 0.72 + 0.08 * hill => [30, 20, 60],
            (..0.28, _) => [255, 230, 140],
            _ => [250, (40.0 + 150.0 * down) as u8, 110],
        };
        colour.rotate_left(song % 3);
        colour
    });
    fs::write(file, picture).expect("room for a picture");
}

fn write_songs(folder: &Path) {
    for (song, title) in TITLES.into_iter().enumerate() {
        let folder = folder.join(["Skylines", "Night Drive"][song / 4]).join(title);
        fs::create_dir_all(&folder).expect("room for a song");
        let chart = |style: &str, name: &str, meter: usize, rows: &str| {
            let measure = |at: usize| rows.repeat(1 + (at / 4 + song) % meter.min(4));
            format!(
                "#NOTES:dance-{style}::{name}:{meter}::\n{};",
                Vec::from_iter((0..40).map(measure)).join(",")
            )
        };
        let text = [
            format!(
                "#TITLE:{title};#ARTIST:The Commuters;#MUSIC:a.wav;#BPMS:0={};",
                120 + 10 * song
            ),
            chart("single", "Easy", 2, "1000\n0010\n0100\n0001\n"),
            chart("single", "Hard", 9, "1001\n0010\n0100\n0010\n"),
            chart("double", "Hard", 10, "10000001\n00100000\n00001000\n00000100\n"),
        ];
        fs::write(folder.join("a.sm"), text.concat()).expect("room for a chart");
        write_picture(&folder.join("bg.bmp"), [160, 90], song);
        write_picture(&folder.join("bn.bmp"), [256, 80], song);
    }
}

pub fn covers() -> Samples {
    let home = tempfile::tempdir().expect("a scratch folder");
    write_songs(&Folders::under(home.path()).songs());
    let game = HeadlessGame::new(
        Launch::Title,
        Frontend::Window,
        FakeDevice::without_device(),
        home.path(),
    );
    let game = &mut game.expect("the title opens");
    after(game, &[Enter], 7_000);
    game.key(Key::Function(5), Motion::Down);
    let mut browse = after(game, &[End], 1_500);
    if let Screen::Songs(select) = &mut browse.screen {
        select.cards.iter_mut().for_each(|card| card.artist = "~/Songs".into());
    }
    after(game, &[Enter, Down], 0);
    game.key(Key::Function(6), Motion::Down);
    // The charts are shown until the preview finds that there is no audio.
    let Screen::Songs(early) = after(game, &[], 0).screen else { panic!("not the songs") };
    let mut songs: View = after(game, &[], 1_500);
    if let Screen::Songs(select) = &mut songs.screen {
        select.status = early.status;
    }
    vec![songs, browse]
}
