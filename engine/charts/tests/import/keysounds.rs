//! Keysounds: those of osu! maps, and finding their files.

use std::fs;

use downbeat_charts::{Imported, TimedSample, read};

use crate::bad_input::check_refused;
use crate::files::folder;
use crate::import;
use crate::osz::zipped;

fn map(audio: &str, events: &str, objects: &str) -> String {
    format!(
        "osu file format v14\n[General]\nAudioFilename: {audio}\nSampleSet: Soft\nMode: 3\n\
         [Difficulty]\nCircleSize:4\n[Events]\n{events}\n\
         [TimingPoints]\n0,500,4,0,0,80,1,0\n3000,-100,4,3,2,40,0,0\n[HitObjects]\n{objects}"
    )
}

/// Each as `lane@millis:file:volume`, with a dash for the background.
fn listed(song: &Imported) -> String {
    let Some(all) = song.keysounds(Some(0)) else { return "none".into() };
    let show = |lane: String, it: &TimedSample| {
        format!("{lane}@{}:{}:{}", it.time.micros() / 1_000, all.files[it.file], it.volume_percent)
    };
    let keys = all.keys.iter().map(|key| show(key.lane.to_string(), &key.sample));
    keys.chain(all.background.iter().map(|it| show("-".into(), it))).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_map_with_no_music_is_made_of_its_hit_samples_and_its_storyboard() {
    let events = "Sample,700,0,\"b, c.ogg\",60\n5,200,3,a.wav\nSample,300,1,\"failed.wav\",100";
    let objects = "448,0,2000,128,0,2500:0:0:0:0:held.wav\n64,0,1000,1,8,0:0:0:55:a.wav\n\
                   64,0,1500,1,0,0:0:0:0:\n64,0,1700,1,0,0:0:1:0:\n\
                   192,0,2997,1,0\n320,0,4000,1,10,0:1:7:0:";
    assert_eq!(
        listed(&import("a.osu", map("virtual", events, objects)).unwrap()),
        "0@1000:a.wav:55 0@1700:soft-hitnormal.wav:80 3@2000:held.wav:80 \
         1@2997:drum-hitnormal2.wav:40 2@4000:normal-hitwhistle7.wav:40 \
         2@4000:normal-hitclap7.wav:40 -@200:a.wav:100 -@700:b, c.ogg:60"
    );
}

#[test]
fn a_map_with_music_has_keysounds_only_if_half_of_its_notes_name_a_file() {
    let (named, plain) = ("64,0,1000,1,0,0:0:0:0:a.wav\n", "64,0,4000,1,0,0:0:0:0:\n");
    let of =
        |objects: &[&str]| listed(&import("a.osu", map("a.mp3", "", &objects.concat())).unwrap());
    assert_eq!(of(&[named, plain]), "0@1000:a.wav:80");
    assert_eq!(of(&[named, plain, plain]), "none");
}

#[test]
fn the_storyboard_that_a_set_shares_adds_to_each_map_that_is_made_of_samples() {
    let shared =
        "\u{feff}[Events]\r\nSample,300,0,\"shared.wav\",70\r\nSample,900,0,\"own.wav\"\r\n";
    let cases = [
        (
            map("virtual", "5,500,0,own.wav", "64,0,0,1,0"),
            "-@300:shared.wav:70 -@500:own.wav:100 -@900:own.wav:100",
        ),
        (map("virtual", "", "64,0,0,1,0"), "-@300:shared.wav:70 -@900:own.wav:100"),
        (map("a.mp3", "", "64,0,0,1,0"), "none"),
    ];
    for (text, expected) in cases {
        let (dir, entries) = (folder(&[]), [("a.osu", text.as_str()), ("Set.OSB", shared)]);
        entries.iter().for_each(|(name, holds)| fs::write(dir.path().join(name), holds).unwrap());
        fs::write(dir.path().join("a.osz"), zipped(entries)).unwrap();
        for chart in ["a.osu", "a.osz"] {
            assert_eq!(listed(&read(&dir.path().join(chart)).unwrap()), expected, "{chart}");
        }
    }
}

#[test]
fn samples_are_found_in_any_case_format_and_folder_on_disk_and_in_an_archive() {
    let files =
        ["Kick.OGG", "kick.bmp", "hat.ogg", "hat.wav", "Keys/c4.flac", "v1.2.wav", "音.ogg"];
    let names = ["kick.wav", "HAT.wav", "keys\\C4.wav", "v1.2", "C:\\mine\\音.wav", "gone.wav"];
    let expected = ["Kick.OGG", "hat.wav", "Keys/c4.flac", "v1.2.wav", "音.ogg", ""];
    let events: String = names.iter().map(|name| format!("Sample,0,0,\"{name}\"\n")).collect();
    let text = map("virtual", &events, "64,0,1000,1,0");
    let dir = folder(&[("set/Keys/other.txt", 0)]);
    let entries = files.map(|name| (name, name)).into_iter().chain([("a.osu", text.as_str())]);
    let entries: Vec<_> = entries.map(|(name, holds)| (format!("set/{name}"), holds)).collect();
    entries.iter().for_each(|(name, holds)| fs::write(dir.path().join(name), holds).unwrap());
    fs::write(dir.path().join("a.osz"), zipped(entries)).unwrap();
    for chart in ["set/a.osu", "a.osz"] {
        let song = read(&dir.path().join(chart)).unwrap();
        assert!(song.open_audio(Some(0)).unwrap().is_empty());
        let found = song.find_samples(Some(0)).unwrap().into_iter();
        let held: Vec<_> = found.map(|it| it.map_or(Vec::new(), |it| it.read().unwrap())).collect();
        assert_eq!(held, expected.map(str::as_bytes), "{chart}");
    }
}

#[test]
fn a_song_with_none_of_its_samples_or_too_many_is_refused() {
    let dir = folder(&[]);
    fs::write(dir.path().join("a.osu"), map("virtual", "", "64,0,0,1,0,0:0:0:0:c4.wav")).unwrap();
    let found = read(&dir.path().join("a.osu")).unwrap().find_samples(None);
    check_refused(found, "a.osu", "put \"c4.wav\" and its other samples in its folder");
    let events: String = (0..10_001).map(|file| format!("5,0,0,{file}.wav\n")).collect();
    let many = import("a.osu", map("virtual", &events, "64,0,0,1,0"));
    check_refused(many, "a.osu", "more than 10000 sample files");
}
