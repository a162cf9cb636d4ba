//! What `songs` lists, and what it says of the rest.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use crate::support::Home;
use crate::support::command::printed;

impl Home {
    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn put_chart(&self, name: &str, tags: &str, row: &str) {
        self.put(name, format!("{tags}#BPMS:0=120;\n#NOTES:dance-single::Hard:1::\n{row}\n;"));
    }

    /// Each has a sound of its own.
    fn put_audio(&self, name: &str, seconds: u32) {
        let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
        let spec =
            hound::WavSpec { channels: 1, sample_rate: 8_000, bits_per_sample, sample_format };
        self.put(name, "");
        let mut wav = hound::WavWriter::create(self.file(name), spec).unwrap();
        let samples = name.bytes().cycle().take(8_000 * seconds as usize);
        samples.for_each(|sample| wav.write_sample(i16::from(sample)).unwrap());
        wav.finalize().unwrap();
    }

    /// The titles that adding `pack` brings, and what is said of the rest.
    fn add_pack(&self) -> (Vec<String>, String) {
        let said = String::from_utf8(self.run(&["songs", "add", "pack"]).stderr).unwrap();
        let songs = self.json(&["songs"]);
        let own = songs.as_array().unwrap().iter().filter(|song| song["artist"] != "Downbeat");
        (own.map(|song| song["title"].as_str().unwrap().into()).collect(), said)
    }
}

#[test]
fn a_chart_hides_its_own_audio_and_no_other_track() {
    let home = Home::new();
    ["one", "two", "Three", "four"]
        .iter()
        .for_each(|it| home.put_audio(&format!("pack/{it}.wav"), 26));
    home.put_chart("pack/steps.sm", "#TITLE:Steps;#MUSIC:three.mp3;", "1000");
    home.put_chart("pack/far/steps.sm", "#TITLE:Far;#MUSIC:../four.wav;", "0100");
    home.put_chart("pack/lone/steps.sm", "#TITLE:Lone;", "0010");
    home.put_audio("pack/lone/whatever.wav", 26);
    let (titles, said) = home.add_pack();
    assert_eq!(
        (titles, &*said),
        (["Far", "Lone", "one", "Steps", "two"].map(String::from).into(), "")
    );
}

#[test]
fn charts_that_differ_in_any_way_are_not_copies_and_a_copy_is_named() {
    let home = Home::new();
    let charts = [("a", "", "1000"), ("b", "", "0100"), ("c", "#OFFSET:0.009;", "1000")];
    for (folder, tags, row) in
        charts.into_iter().chain([("d", "#SUBTITLE:Live;", "1000"), ("e", "", "1000")])
    {
        home.put_chart(&format!("pack/{folder}/twin.sm"), &format!("#TITLE:Twin;{tags}"), row);
    }
    let (titles, said) = home.add_pack();
    assert_eq!((titles.len(), said.lines().count()), (4, 1), "{said}");
    assert!(said.contains("e/twin.sm is a copy of") && said.contains("a/twin.sm"), "{said}");
}

#[test]
fn a_clone_hero_folder_is_one_song_or_one_refusal() {
    let home = Home::new();
    home.put("pack/wire/notes.chart", "[Song]\n{\n}\n");
    home.put("pack/wire/song.ini", "[song]\nname = Copper Wire\n");
    for stem in ["song", "guitar", "bass", "drums_1", "vocals", "preview"] {
        home.put_audio(&format!("pack/wire/{stem}.wav"), 26);
    }
    let (titles, said) = home.add_pack();
    assert_eq!((titles.len(), said.matches("wire/").count()), (0, 1), "{said}");
    home.put("pack/wire/notes.chart", "[ExpertSingle]\n{\n192 = N 0 0\n}\n");
    assert_eq!(home.add_pack(), (vec!["Copper Wire".into()], String::new()));
}

#[test]
fn a_folder_of_bms_or_quaver_files_is_one_song() {
    let home = Home::new();
    for (file, title, lane) in [("a_h.bme", "Tide hyper ver.", 8), ("a_n.bms", "Tide [N]", 1)] {
        let text = format!("#TITLE {title}\n#WAV01 long.wav\n#0011{lane}:01");
        home.put(&format!("pack/tide/{}", file.replace("_n", "")), text);
    }
    home.put_audio("pack/tide/long.wav", 26);
    home.put_audio("pack/tide/more/longer.wav", 26);
    for lane in [1, 2] {
        let names = format!("Title: Ebb\nAudioFile: a.wav\nDifficultyName: Lane {lane}");
        home.put(&format!("pack/ebb/{lane}.qua"), format!("{names}\nHitObjects: [Lane: {lane}]"));
    }
    home.put_audio("pack/ebb/a.wav", 26);
    assert_eq!(home.add_pack(), (["Ebb", "Tide"].map(String::from).into(), String::new()));
    for search in ["ebb quaver", "tide bms"] {
        let id = home.json(&["songs", "--search", search])[0]["id"].as_str().unwrap().to_owned();
        assert_eq!(home.json(&["chart", "show", &id])["charts"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn the_songs_of_a_zipped_pack_are_listed_and_keep_their_ids_when_it_is_unpacked() {
    let home = Home::new();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (title, row) in [("Ebb", "1000"), ("Tide", "0100")] {
        home.put_chart(&format!("loose/{title}/a.sm"), &format!("#TITLE:{title};"), row);
        home.put_audio(&format!("loose/{title}/a.wav"), 1);
        for file in ["a.sm", "a.wav"].map(|file| format!("{title}/{file}")) {
            zip.start_file(&file, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&fs::read(home.path().join("loose").join(file)).unwrap()).unwrap();
        }
    }
    home.put("pack/a.smzip", zip.finish().unwrap().into_inner());
    assert_eq!(home.add_pack(), (["Ebb", "Tide"].map(String::from).into(), String::new()));
    let id = || home.json(&["songs", "--search", "tide stepmania"])[0]["id"].clone();
    let zipped = id();
    home.printed(&["songs", "export", zipped.as_str().unwrap(), "-o", "tide.wav"]);
    assert!(home.refusal(&["chart", "show", "pack/a.smzip"]).contains("holds 2 songs"));
    fs::remove_dir_all(home.file("pack")).unwrap();
    fs::rename(home.file("loose"), home.file("pack")).unwrap();
    assert_eq!(id(), zipped);
}

#[test]
fn whatever_is_left_out_is_listed_with_its_reason() {
    let home = Home::new();
    home.put_chart("pack/fine/a.sm", "#TITLE:Fine;#NOTES:dance-double::Empty:1::00000000;", "1000");
    home.put("pack/tune.wv", b"wvpk");
    home.put("pack/more.zip", "PK");
    home.put("pack/more.rar", "Rar!");
    home.put_audio("pack/jingle.wav", 10);
    (0..5).for_each(|n| home.put_audio(&format!("pack/kit/{n}.wav"), 1));
    home.put_chart("pack/.secret/a.sm", "#TITLE:Hidden;", "0100");
    symlink("nowhere", home.file("pack/drive")).unwrap();
    symlink("circle", home.file("pack/circle")).unwrap();
    let (titles, said) = home.add_pack();
    assert_eq!(titles, ["Fine"]);
    let again = String::from_utf8(home.run(&["songs"]).stderr).unwrap();
    for wanted in [
        "a.sm plays in part",
        "tune.wv",
        "more.zip is not a zip archive",
        "more.rar is an archive",
        "jingle.wav is under 25 s",
        "kit has 5 sounds",
        ".secret is a hidden folder",
        "drive is not there",
        "circle cannot be read",
    ] {
        assert!(said.contains(wanted) && again.contains(wanted), "{wanted}: {said}");
    }
}

#[test]
fn folders_that_all_link_to_each_other_are_each_walked_once() {
    let home = Home::new();
    // Walking every path through these would take thousands of years.
    for from in 0..20 {
        home.put_chart(&format!("pack/{from}/a.sm"), &format!("#TITLE:Song {from};"), "1000");
        for to in 0..20 {
            symlink(format!("../{to}"), home.file(&format!("pack/{from}/to {to}"))).unwrap();
        }
    }
    home.put_chart("beside/a.sm", "#TITLE:Not added;", "1000");
    home.put_chart("linked/a.sm", "#TITLE:Linked;", "1000");
    symlink("..", home.file("pack/up")).unwrap();
    symlink("../linked", home.file("pack/out")).unwrap();
    let (titles, said) = home.add_pack();
    assert_eq!((titles.len(), &*titles[0], &*said), (21, "Linked", ""));
}

#[test]
fn scores_from_the_last_release_are_listed_best_first_with_their_replays() {
    let home = Home::copy_of("version-2-namesakes");
    let all = home.json(&["scores"]);
    let field =
        |name: &str| all.as_array().unwrap().iter().map(|it| it[name].clone()).collect::<Vec<_>>();
    assert!(field("score").iter().map(|score| score.as_i64()).rev().is_sorted());
    assert_eq!([field("title"), field("chart")], [["Twin"; 3], ["Hard"; 3]]);
    assert_eq!(field("judge"), ["downbeat"; 3]);
    for score in all.as_array().unwrap() {
        let replay = home.json(&["replay", "show", score["replay"].as_str().unwrap()]);
        assert_eq!((&replay["song"], &replay["rate"]), (&score["song"], &score["rate"]));
        assert!(["score", "accuracy", "rank"].iter().all(|it| replay["result"][it] == score[it]));
    }
    assert_eq!(home.json(&["scores", "songs/a/twin.sm"]).as_array().unwrap().len(), 2);
    assert_eq!(home.printed(&["scores", "twin-79f3bd"]).lines().count(), 1);
    assert!(home.printed(&["scores", "first-light"]).starts_with("No scores yet"));
    assert!(home.refusal(&["scores", "no-such-song"]).contains("no-such-song"));

    let chart = fs::read_to_string(home.file("songs/z/twin.sm")).unwrap();
    home.put("songs/z/twin.sm", chart.replacen("1000", "0001", 1));
    assert!(home.printed(&["scores", "twin-79f3bd"]).contains("earlier version"));
    assert_eq!(home.printed(&["scores"]).matches("earlier version").count(), 1);
}

#[test]
fn lazers_store_is_found_and_explained_and_its_exports_are_listed() {
    let home = Home::new();
    home.put("pack/client.realm", "");
    home.put_chart("pack/files/1/1a/a.sm", "#TITLE:Not to be walked;", "1000");
    home.put_chart("pack/exports/a.sm", "#TITLE:Exported;", "1000");
    let (titles, said) = home.add_pack();
    assert_eq!((titles, said.lines().count()), (vec!["Exported".into()], 1));
    assert!(said.contains("osu!lazer's store") && said.contains("File, Export"), "{said}");
    assert!(home.refusal(&["chart", "show", "pack"]).contains("File, Export"));

    home.put(
        "Library/Application Support/osu/storage.ini",
        format!("FullPath = {}", home.file("pack")),
    );
    let found = printed(home.command(&["songs", "find", "--json"]).env("HOME", home.path()));
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    let is_store = |it: &&serde_json::Value| it["folder"] == home.file("pack");
    assert_eq!(found.as_array().unwrap().iter().find(is_store).unwrap()["game"], "osu!lazer");
}
