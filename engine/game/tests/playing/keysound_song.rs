//! An osu! map that is made of samples. The tests of the real binary share this file.

use std::fs;
use std::path::{Path, PathBuf};

/// The background ticks on every second from zero, in the left ear.
pub const TICK_LEVEL: i16 = 16_000;
/// Each note comes this long after a tick, from the second one on.
pub const NOTE_AFTER_TICK_MS: usize = 237;

/// Each note's sample is a click of its own loudness, in the right ear.
pub fn note_level(note: usize) -> i16 {
    2_000 * (note as i16 + 2)
}

pub fn write_sample(path: &Path, sample_rate: u32, frames: impl IntoIterator<Item = [i16; 2]>) {
    let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels: 2, sample_rate, bits_per_sample, sample_format };
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    frames.into_iter().flatten().for_each(|value| wav.write_sample(value).unwrap());
    wav.finalize().unwrap();
}

/// A four-lane map with these lines of `[Events]` and `[HitObjects]`, and no music.
pub fn virtual_map(events: &str, objects: &str) -> String {
    format!(
        "osu file format v14\n[General]\nAudioFilename: virtual\nPreviewTime: 1500\nMode: 3\n\
         [Metadata]\nTitle:Glass Steps\nVersion:Keys\n[Difficulty]\nCircleSize:4\n\
         [Events]\n{events}[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n{objects}"
    )
}

pub fn hit_object(lane: usize, millis: usize, file: &str) -> String {
    format!("{},192,{millis},1,0,0:0:0:0:{file}\n", 64 + 128 * lane)
}

/// Writes it into `folder`, and returns its chart. The notes go through the lanes from the left.
pub fn keysound_song(folder: &Path, notes: usize, sample_rate: u32) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    write_sample(&folder.join("tick.wav"), sample_rate, [[TICK_LEVEL, 0]]);
    let ticks = (0..=notes + 1).map(|second| format!("Sample,{second}000,0,\"tick.wav\",100\n"));
    let note = |note: usize| {
        write_sample(&folder.join(format!("{note}.wav")), sample_rate, [[0, note_level(note)]]);
        hit_object(note % 4, 1_000 * (note + 1) + NOTE_AFTER_TICK_MS, &format!("{note}.ogg"))
    };
    let objects: String = (0..notes).map(note).collect();
    let chart = folder.join("keys.osu");
    fs::write(&chart, virtual_map(&ticks.collect::<String>(), &objects)).unwrap();
    chart
}
