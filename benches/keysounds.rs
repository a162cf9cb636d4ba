//! How soon the real binary starts a song of 1,000 samples, and in how much memory. The Ogg files
//! are made with ffmpeg.

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    for extension in ["wav", "ogg"] {
        linux::measure(extension);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::process::Command;
    use std::time::Instant;

    use crate::support::Home;
    use crate::support::ear::SoundServer;
    use crate::support::keysound_song::{hit_object, virtual_map, write_sample};
    use crate::support::pty::downbeat;

    const SAMPLES: usize = 1_000;
    /// The files are copies of this many, which last from 0.2 s to 2 s.
    const KINDS: usize = 10;
    const RATE: u32 = 44_100;
    const RUNS: usize = 3;

    /// A struck note with some noise, different in each ear.
    fn sound(kind: usize) -> impl Iterator<Item = [i16; 2]> {
        let frames = RATE * (kind as u32 + 1) / 5;
        (0..frames).map(move |frame| {
            let noise =
                (frame.wrapping_mul(frame).wrapping_mul(2_654_435_761) >> 24) as f32 / 128.0;
            let level = 3_000.0 * (1.0 - frame as f32 / frames as f32);
            let tone = |step: f32| (frame as f32 * step * (kind + 4) as f32).sin();
            [0.01, 0.015].map(|step| ((tone(step) + 0.2 * (noise - 1.0)) * level) as i16)
        })
    }

    /// Two minutes, in which each sample is played twice: by a note, or in the background.
    fn write_song(home: &Home, extension: &str) -> String {
        for kind in 0..KINDS {
            let [wav, encoded] =
                ["wav", extension].map(|it| home.file(&format!("kind{kind}.{it}")));
            write_sample(wav.as_ref(), RATE, sound(kind));
            let encode = ["-v", "error", "-i", &wav, "-q:a", "5", &encoded];
            assert!(
                wav == encoded || Command::new("ffmpeg").args(encode).status().unwrap().success()
            );
            for sample in (kind..SAMPLES).step_by(KINDS) {
                fs::copy(&encoded, home.file(&format!("{sample}.{extension}"))).unwrap();
            }
        }
        let (mut events, mut objects) = (String::new(), String::new());
        for start in 0..2 * SAMPLES {
            let (millis, file) = (60 * start, format!("{}.wav", start % SAMPLES));
            match start % 2 {
                0 => events += &format!("Sample,{millis},0,\"{file}\",100\n"),
                _ => objects += &hit_object(start / 2 % 4, millis, &file),
            }
        }
        fs::write(home.file("song.osu"), virtual_map(&events, &objects)).unwrap();
        home.file("song.osu")
    }

    pub fn measure(extension: &str) {
        let (home, sound) = (Home::new(), SoundServer::start());
        let song = write_song(&home, extension);
        for _ in 0..RUNS {
            let launched = Instant::now();
            let game = sound.serve(downbeat(["play", &song, "--auto"]).home(home.path())).spawn();
            game.wait_for("pause");
            let (wait, facts) = (launched.elapsed(), |it| format!("/proc/{}/{it}", game.pid()));
            let [stat, status] =
                ["stat", "status"].map(|it| fs::read_to_string(facts(it)).unwrap());
            let ticks = stat.split(' ').skip(13).take(2).map(|it| it.parse::<f64>().unwrap());
            let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
            println!(
                "{extension}: the play is on screen after {wait:.2?} ({:.2} s of processor), in {} MB",
                ticks.sum::<f64>() / 100.0,
                peak.unwrap().parse::<u64>().unwrap() * 1_024 / 1_000_000,
            );
        }
    }
}
