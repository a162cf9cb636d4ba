//! Measures a score, says what `gain` brings it to -14 LUFS, and can write it as a WAV file.
//!
//!     cargo run -p downbeat-synth --example master -- SONG.score [OUT.wav] [--duel=sax,guitar]

use std::error::Error;
use std::time::Instant;

use downbeat_sim::NoteKind;
use downbeat_synth::{Part, SAMPLE_RATE, Score};
use ebur128::{EbuR128, Mode};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let (options, arguments): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let mut arguments = arguments.into_iter();
    let path = arguments.next().ok_or("name a score")?;
    let mut score =
        Score::parse(&std::fs::read_to_string(&path)?).map_err(|e| format!("{path}: {e}"))?;
    for option in options {
        let pair = option.strip_prefix("--duel=").and_then(|pair| pair.split_once(','));
        let (left, right) = pair.ok_or("the only option is --duel=PART,PART")?;
        score = score.duet([Part::named(left)?, Part::named(right)?]);
    }
    let started = Instant::now();
    let mix = score.render();
    let seconds = mix.len() as f64 / f64::from(SAMPLE_RATE);
    println!(
        "{}: {seconds:.1} s at {:.0}× real time",
        score.title(),
        seconds / started.elapsed().as_secs_f64()
    );
    if let Some(path) = arguments.next() {
        write(&path, &mix)?;
    }
    let loudness = lufs(&mix)?;
    println!("mix {loudness:.1} LUFS: change the gain by {:+.1}", -14.0 - loudness);
    for name in score.track_names() {
        println!("track {name} {:.1} LUFS", lufs(&score.solo(name).render())?);
    }
    for (name, chart) in score.charts() {
        let count =
            |kind: &str| chart.notes().iter().filter(|note| note.kind.name() == kind).count();
        let graded =
            chart.notes().iter().map(|note| note.kind).filter(|k| NoteKind::is_graded(*k)).count();
        let kinds =
            ["hold", "roll", "obstacle", "collectible"].map(|k| format!("{} {k}s", count(k)));
        println!(
            "chart {name}: {graded} notes, {:.1} a second; {}",
            graded as f64 / seconds,
            kinds.join(", ")
        );
    }
    Ok(())
}

fn lufs(frames: &[[f32; 2]]) -> Outcome<f64> {
    let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::I)?;
    meter.add_frames_f32(frames.as_flattened())?;
    Ok(meter.loudness_global()?)
}

fn write(path: &str, frames: &[[f32; 2]]) -> Outcome<()> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format,
    };
    let mut file = hound::WavWriter::create(path, spec)?;
    frames.as_flattened().iter().try_for_each(|&sample| file.write_sample(sample))?;
    Ok(file.finalize()?)
}
