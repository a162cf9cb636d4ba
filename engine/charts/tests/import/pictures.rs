//! Finding a song's background, banner and cover.

use std::fs;

use downbeat_charts::{PictureKind, SongPictures, read, read_folder};

use crate::files::folder;
use crate::osu::{TAP, map};
use crate::osz::zipped;
use crate::{BEATS, clone_hero, ssc_chart};

/// The name of each kind's file, `-` for none, or `!` for one that is missing.
fn found(pictures: &SongPictures) -> [String; 3] {
    PictureKind::ALL.map(|kind| match pictures.open(kind) {
        Ok(Some(file)) => file.name.file_name().unwrap().to_string_lossy().into(),
        Ok(None) => "-".into(),
        Err(_) => "!".into(),
    })
}

fn simfile(tags: &str, files: &[&str]) -> [String; 3] {
    let dir = folder(&files.iter().chain(&["song/a.ogg"]).map(|it| (*it, 1)).collect::<Vec<_>>());
    let chart = dir.path().join("song/a.ssc");
    fs::write(&chart, format!("{tags}#BPMS:0=60;{}", ssc_chart("", BEATS))).unwrap();
    found(&read(&chart).unwrap().pictures(None))
}

#[test]
fn a_simfile_has_the_pictures_that_it_names_or_else_those_whose_names_say_so() {
    let files = ["song/Art/Sky.PNG", "pack.png", "song/sleeve.jpg", "song/a-bg.png"];
    let tags = r"#BACKGROUND:art\sky.png;#BANNER:../pack.png;#JACKET:sleeve.png;";
    assert_eq!(simfile(tags, &files), ["Sky.PNG", "pack.png", "sleeve.jpg"]);
    let hinted = ["song/a-bg.png", "song/a bn.jpg", "song/album.png", "song/abnormal.png"];
    assert_eq!(simfile("#BACKGROUND:gone.png;", &hinted), ["a-bg.png", "a bn.jpg", "album.png"]);
    assert_eq!(simfile("#BANNER:gone.png;#JACKET:;", &["song/abnormal.png"]), ["-", "!", "-"]);
}

#[test]
fn each_osu_difficulty_has_its_own_background_in_a_folder_or_an_archive() {
    let with = |name, events: &str| map(3, name, "0,500", TAP) + "[Events]\n" + events;
    let files = [
        ("a.osu", with("a", "Video,0,\"film.avi\"\n//0,0,\"no.png\"\n0,0,\"Day, 1.JPG\",0,0")),
        ("b.osu", with("b", "Background,0,sb\\night.png\nSprite,Background,Centre,\"bg.png\"")),
        ("c.osu", with("c", "")),
        ("day, 1.jpg", "?".into()),
        ("sb/night.png", "?".into()),
        ("banner.png", "?".into()),
    ];
    let dir = folder(&[("song/sb/x", 0)]);
    files
        .iter()
        .for_each(|(name, text)| fs::write(dir.path().join("song").join(name), text).unwrap());
    fs::write(dir.path().join("a.osz"), zipped(files)).unwrap();
    let loose = read_folder(&dir.path().join("song")).unwrap().unwrap();
    for song in [loose, read(&dir.path().join("a.osz")).unwrap()] {
        let of = |name| song.charts.iter().position(|chart| chart.name == name);
        assert_eq!(found(&song.pictures(of("a"))), ["day, 1.jpg", "-", "-"]);
        assert_eq!(found(&song.pictures(of("b")))[0], "night.png");
        assert_eq!(found(&song.pictures(of("c"))), found(&song.pictures(None)));
    }
}

#[test]
fn the_other_games_name_theirs_too() {
    let dir = folder(&[("a.png", 1), ("b.png", 1), ("album.png", 1)]);
    let notes = clone_hero::text("", "[ExpertSingle]|0 = N 0 0");
    let sng = clone_hero::sng(&[], &[("notes.chart", notes.as_bytes()), ("album.jpg", b"x")]);
    let cases = [
        ("a.bms", &b"#STAGEFILE a.bmp\n#BANNER b.png\n#00111:01"[..], ["a.png", "b.png", "-"]),
        ("a.qua", b"BannerFile: a.png\nHitObjects: [Lane: 1]", ["-", "a.png", "album.png"]),
        ("a.tja", b"PREIMAGE:b.png\n#START\n1,", ["-", "-", "b.png"]),
        ("a.sng", &sng, ["-", "-", "album.jpg"]),
    ];
    for (name, bytes, wanted) in cases {
        fs::write(dir.path().join(name), bytes).unwrap();
        assert_eq!(found(&read(&dir.path().join(name)).unwrap().pictures(Some(0))), wanted);
    }
}
