//! How well automatic sync finds a planted lag, how often it claims one for the wrong audio, and
//! what it adds to a song's first start.
//!
//! It needs `DOWNBEAT_TEST_DATA`, and Debian's `fretsonfire-songs-muldjord` and
//! `fretsonfire-songs-sectoid`. Give `time` as a filter to skip all but the last.

#[path = "support/recordings.rs"]
mod recordings;

use std::path::Path;
use std::time::Instant;

use downbeat_analysis::{Accents, measure_lag};
use downbeat_audio::{AudioError, Frame, Mp3Start, SILENCE, SoundClip, Source};
use downbeat_sim::{Chart, Position, Time};
use downbeat_synth::{SAMPLE_RATE, Score};
use downbeat_text::{millis, seconds, time_of_seconds};
use recordings::{downbeat, references, run};

const SHIFTS_MS: [f64; 9] = [-60.0, -47.3, -31.0, -12.6, 0.0, 9.0, 24.4, 43.0, 60.0];

struct Song {
    name: String,
    stems: Vec<SoundClip>,
    charts: Vec<Chart>,
    lag_ms: f64,
}

/// A stem that comes some frames later.
struct Shifted(SoundClip, i64);

impl Source for Shifted {
    fn sample_rate(&self) -> u32 {
        self.0.sample_rate()
    }

    fn frames(&self) -> Option<u64> {
        None
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.0.seek(frame.saturating_add_signed(-self.1))
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        self.0.read(out)
    }
}

/// A second of silence goes first, so that a shift either way has sound to move into.
fn padded(mut source: Box<dyn Source>) -> SoundClip {
    let (mut frames, mut block) = (vec![SILENCE; source.sample_rate() as usize], [SILENCE; 4_096]);
    while let count @ 1.. = source.read(&mut block).unwrap() {
        frames.extend_from_slice(&block[..count]);
    }
    SoundClip::new(frames, source.sample_rate())
}

impl Song {
    fn imported(name: &str, folder: &Path, beats: &[f64]) -> Self {
        let song = downbeat_charts::read_folder(folder).unwrap().unwrap();
        let open = |audio: downbeat_charts::AudioFile| {
            padded(downbeat_audio::open(&audio.name, audio.file, Mp3Start::Gapless).unwrap())
        };
        // The reference beats are the chart's own, moved by its known lag.
        let heard = time_of_seconds(beats[beats.len() / 2]);
        let beat = (song.tempo.position_at(heard) + Position(Position::PULSES_PER_BEAT / 2)).beat();
        Self {
            name: name.into(),
            stems: song.open_audio(None).unwrap().into_iter().map(open).collect(),
            lag_ms: millis(heard - song.tempo.time_at(Position::from_beats(beat))),
            charts: song.charts.into_iter().map(|named| named.chart).collect(),
        }
    }

    fn built_in(song: &downbeat_content::songs::BuiltIn) -> Self {
        let score = Score::parse(song.score).unwrap();
        let stems = vec![padded(Box::new(SoundClip::new(score.render(), SAMPLE_RATE)))];
        let charts = score.charts().iter().map(|(_, chart)| chart.clone()).collect();
        Self { name: song.id.into(), stems, charts, lag_ms: 0.0 }
    }

    fn measured(&self, accents: &Accents, shift_ms: f64) -> Option<f64> {
        let shifted = |stem: &SoundClip| {
            let frames = (shift_ms / 1e3 - 1.0) * f64::from(stem.sample_rate());
            Box::new(Shifted(stem.clone(), frames.round() as i64)) as Box<dyn Source>
        };
        let stems = self.stems.iter().map(shifted).collect();
        measure_lag(stems, accents, Time::ZERO).unwrap().map(millis)
    }

    fn bpm(&self) -> f64 {
        60.0 / seconds(self.charts[0].tempo().tempo_at(Time::from_seconds(30)).beat.time())
    }
}

/// `choose` gives the charts to go by.
fn report_planted(what: &str, songs: &[Song], choose: impl Fn(&[Chart]) -> Vec<&Chart>) {
    let mut errors = Vec::new();
    for song in songs {
        let accents = Accents::of_charts(choose(&song.charts));
        let error = |shift| song.measured(&accents, shift).map(|it| it - shift - song.lag_ms);
        let own = SHIFTS_MS.map(error);
        let shown = own.map(|error| error.map_or(format!("{:>7}", "-"), |it| format!("{it:7.1}")));
        println!("{:24}{:5.0}{}", song.name, song.lag_ms, shown.concat());
        errors.extend(own);
    }
    let claimed: Vec<_> = errors.iter().flatten().map(|error| error.abs()).collect();
    let near = claimed.iter().filter(|error| **error <= 3.0).count();
    let (worst, unclaimed) =
        (claimed.iter().fold(0.0, |a, b| b.max(a)), errors.len() - claimed.len());
    let all = errors.len();
    println!("{what}: {near} of {all} within 3 ms, {unclaimed} not claimed, worst {worst:.1} ms\n");
}

fn report_wrong_audio(songs: &[Song]) {
    let mut claims = 0;
    for charted in songs {
        let accents = Accents::of_charts(&charted.charts);
        for heard in songs.iter().filter(|heard| heard.name != charted.name) {
            let Some(lag) = heard.measured(&accents, 0.0) else { continue };
            let [chart, audio] =
                [charted, heard].map(|it| format!("{} ({:.0} BPM)", it.name, it.bpm()));
            println!("{chart} to {audio}: {lag} ms");
            claims += 1;
        }
    }
    println!("Wrong audio: {claims} of {} claimed\n", songs.len() * (songs.len() - 1));
}

/// The least of three tries, of a first run less a second.
fn added_seconds(folder: &Path) -> f64 {
    let added = |_| {
        let home = tempfile::tempdir().unwrap();
        run(downbeat(home.path()).arg("songs"));
        let [first, second] = [(); 2].map(|()| {
            let start = Instant::now();
            run(downbeat(home.path()).args(["songs", "sync"]).arg(folder));
            start.elapsed().as_secs_f64()
        });
        first - second
    };
    (0..3).map(added).fold(f64::MAX, f64::min)
}

fn main() {
    let Some(data) = std::env::var_os("DOWNBEAT_TEST_DATA") else {
        return println!("This needs DOWNBEAT_TEST_DATA.");
    };
    let references = references(&Path::new(&data).join("songs"));
    if !std::env::args().any(|word| word == "time") {
        let real: Vec<_> = references
            .iter()
            .map(|(name, folder, beats)| Song::imported(name, folder, beats))
            .collect();
        let own: Vec<_> = downbeat_content::songs::SONGS.iter().map(Song::built_in).collect();
        for (set, songs) in [("References", &real), ("Built-in", &own)] {
            report_planted(set, songs, |charts| charts.iter().collect());
            report_planted(&format!("{set}, by the hardest chart alone"), songs, |charts| {
                Vec::from_iter(charts.iter().max_by_key(|chart| chart.notes().len()))
            });
        }
        report_wrong_audio(&real);
    }
    for (name, folder, _) in &references {
        println!("{name:24} adds {:.3} s", added_seconds(folder));
    }
}
