//! `songs sync`, and a tempo given on the command line.

use std::fs;

use serde_json::json;

use crate::support::Home;

/// Twelve seconds of sound, whose loudness at each millisecond `gain` gives.
fn put_audio(home: &Home, gain: impl Fn(u32) -> f32) {
    let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels: 1, sample_rate: 16_000, bits_per_sample, sample_format };
    let mut wav = hound::WavWriter::create(home.file("a.wav"), spec).unwrap();
    let sample = |frame: u32| ((frame as f32).sin() * gain(frame / 16) * 9_000.0) as i16;
    (0..12 * 16_000).for_each(|frame| wav.write_sample(sample(frame)).unwrap());
    wav.finalize().unwrap();
}

#[test]
fn sync_gives_the_measurement_or_the_usual_figure_or_the_players_own() {
    let home = Home::new();
    let notes: String = (1..22).map(|beat| format!("64,192,{},1,0\n", 500 * beat)).collect();
    let head = "osu file format v14\n[General]\nAudioFilename: a.wav\nMode: 3\n[Metadata]\nTitle:Map\n\
                [Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500\n[HitObjects]\n";
    fs::write(home.file("map.osu"), format!("{head}{notes}")).unwrap();
    let sync = |song| home.json(&["songs", "sync", song]);
    let said = String::from_utf8(home.run(&["songs", "sync", "map.osu"]).stderr).unwrap();
    assert!(said.contains("a.wav"), "{said}");

    put_audio(&home, |_| 0.0);
    assert_eq!(sync("map.osu"), json!({"offset_ms": 20.0, "measured": false, "source": "usual"}));
    put_audio(&home, |milli| f32::from((33..53).contains(&(milli % 500))));
    let found = sync("map.osu");
    assert_eq!(found["measured"], true);
    assert!((found["offset_ms"].as_f64().unwrap() - 33.0).abs() < 3.0, "{found}");
    assert_eq!(home.json(&["chart", "show", "map.osu"])["charts"][0]["notes"][0][0], 500.0);

    home.printed(&["songs", "add", "."]);
    let id = home.json(&["songs", "--search", "map"])[0]["id"].clone();
    fs::write(home.file("settings.toml"), format!("[song_offsets_ms]\n{id} = -12.5")).unwrap();
    let id = id.as_str().unwrap();
    assert_eq!(sync(id), json!({"offset_ms": -12.5, "measured": false, "source": "yours"}));
    assert!(home.printed(&["songs", "sync", id]).starts_with("Map: -12.5 ms. You set it"));
    for song in ["first-light", "a.wav"] {
        assert_eq!(sync(song), json!({"offset_ms": 0.0, "measured": false, "source": "exact"}));
    }
}

#[test]
fn sound_with_no_beat_is_refused_with_the_way_to_give_it_one() {
    let home = Home::new();
    put_audio(&home, |_| 1.0);
    let refusal = home.refusal(&["play", "a.wav", "--auto", "--headless"]);
    assert!(refusal.contains("no steady beat") && refusal.contains("--bpm"), "{refusal}");
    let beats = home.printed(&["beats", "a.wav", "--bpm", "75"]);
    assert_eq!(beats.lines().take(2).collect::<Vec<_>>(), ["0.0000", "0.8000"]);
    assert_eq!(home.printed(&["beats", "a.wav"]), beats);
    assert!(home.refusal(&["beats", "a.wav", "--bpm", "auto"]).contains("no steady beat"));
    assert_eq!(home.run(&["beats", "a.wav", "--bpm", "5"]).status.code(), Some(2));
}
