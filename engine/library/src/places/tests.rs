//! Made-up computers of each kind.

use std::fs;

use super::machine::Machine;
use super::{distinct, games};

/// A file's `=` starts its text, in which `TOP` is the top of the computer. The home is `home/ann`.
fn computer(files: &[&str]) -> (tempfile::TempDir, Machine) {
    let top = tempfile::tempdir().unwrap();
    for file in files {
        let (name, text) = file.split_once('=').unwrap_or((file, ""));
        let path = top.path().join(name.replace('~', "home/ann"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("TOP", &top.path().to_str().unwrap().replace('\\', "/")))
            .unwrap();
    }
    let (home, tops) = (Some(top.path().join("home/ann")), vec![top.path().into()]);
    (top, Machine { home, tops, ..Machine::default() })
}

fn libraries(files: &[&str]) -> Vec<String> {
    let (top, machine) = computer(files);
    let shown = |place: super::Place| {
        let path = place.folder.strip_prefix(top.path()).unwrap().to_str().unwrap();
        format!("{}: {}", place.name, path.replace('\\', "/").replace("home/ann", "~"))
    };
    distinct(games::libraries(&machine)).into_iter().map(shown).collect()
}

#[test]
fn each_game_is_found_where_each_system_has_it() {
    let places = [
        "osu!: ~/AppData/Local/osu!/Songs",
        "osu!: ~/.local/share/osu-wine/osu!/Songs",
        "osu!: ~/.wine/drive_c/users/ann/AppData/Local/osu!/Songs",
        "osu!: run/media/ann/Windows/Users/Ann/AppData/Local/osu!/Songs",
        "StepMania: ~/.stepmania-5.1/Songs",
        "StepMania: ~/AppData/Roaming/StepMania 5/Songs",
        "ITGmania: ~/Library/Application Support/ITGmania/Songs",
        "ITGmania: ~/.itgmania/Songs",
        "Etterna: Games/Etterna/Songs",
        "OutFox: ~/.project-outfox/Songs",
        "Quaver: Program Files (x86)/Steam/steamapps/common/Quaver/Songs",
        "Quaver: ~/.var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Quaver/Songs",
        "Quaver: mnt/ssd/SteamLibrary/steamapps/common/Quaver/Songs",
        "Clone Hero: ~/Documents/Clone Hero/Songs",
        "Clone Hero: ~/.clonehero/Songs",
        "Clone Hero: ~/Clone Hero/songs",
        "Frets on Fire: usr/share/games/fretsonfire/data/songs",
        "BMS: media/ann/Stick/BMS",
        "Taiko: Volumes/Disk/Games/TJAPlayer3-5.2/Songs",
    ];
    for place in places {
        let song = format!("{}/a/song", place.split_once(": ").unwrap().1);
        assert_eq!(libraries(&[&song]), [place]);
    }
}

#[test]
fn folders_that_the_games_own_settings_name_are_found() {
    let cases = [
        ("osu!", "~/AppData/Local/osu!/osu!.Ann.cfg=Volume = 3\r\nBeatmapDirectory = TOP/far\r\n"),
        ("Etterna", "~/.etterna/Save/Preferences.ini=AdditionalSongFolders=TOP/gone,TOP/far"),
        ("Clone Hero", "~/.clonehero/settings.ini=[directories]\npath0 = TOP/far\npath1 ="),
        (
            "YARG",
            r#"~/.config/unity3d/YARC/YARG/release/settings.json={"SongFolders":["TOP/far"]}"#,
        ),
        ("BMS", r#"~/Desktop/beatoraja0.8/config_sys.json={"bmsroot":["TOP/far", 3]}"#),
    ];
    for (game, settings) in cases {
        assert_eq!(libraries(&[settings, "far/a/song"]), [format!("{game}: far")]);
    }
    let steam =
        "~/.steam/steam/steamapps/libraryfolders.vdf=\"0\"\n{\n\t\"path\"\t\t\"TOP/a/b\"\n}";
    let found = libraries(&[steam, "a/b/steamapps/common/Quaver/Songs/1/a.qua"]);
    assert_eq!(found, ["Quaver: a/b/steamapps/common/Quaver/Songs"]);
}

#[test]
fn lazer_is_found_where_it_was_moved_to() {
    let store = ["~/.local/share/osu/client.realm", "~/.local/share/osu/files/1/1a/1a"];
    assert_eq!(libraries(&store), ["osu!lazer: ~/.local/share/osu"]);
    let moved =
        ["~/AppData/Roaming/osu/storage.ini=FullPath = TOP/a", "a/client.realm", "a/files/1"];
    assert_eq!(libraries(&moved), ["osu!lazer: a"]);
}

#[test]
fn other_peoples_songs_and_games_with_none_are_not_offered() {
    let files =
        ["Users/bob/.clonehero/Songs/a", "~/.etterna/Songs", "~/Quaver/quaver.cfg=SongDirectory="];
    assert_eq!(libraries(&files), [""; 0]);
}

#[test]
fn drives_are_those_with_something_on_them() {
    let (top, machine) = computer(&["media/ann/Stick/a", "mnt/ssd/a", "mnt/readme"]);
    fs::create_dir(top.path().join("media/cdrom")).unwrap();
    assert_eq!(machine.drives(), ["", "mnt/ssd", "media/ann/Stick"].map(|it| top.path().join(it)));
}
