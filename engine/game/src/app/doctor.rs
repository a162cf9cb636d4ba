//! What `downbeat doctor` says about sound, pads and files.

use std::time::{Duration, Instant};

use downbeat_audio::{Conductor, SoundOutput};
use downbeat_charts::plain_text;

use super::hardware::Hardware;
use crate::settings::Settings;
use downbeat_library::Folders;
use downbeat_library::Library;
use downbeat_text::shown;

/// Long enough for the device to report its latency.
const LISTEN_TIME: Duration = Duration::from_millis(400);
const SLOW_LATENCY: Duration = Duration::from_millis(40);

/// Each subject, with its state and what to do about it.
pub fn diagnose(folders: &Folders) -> Vec<(String, String)> {
    let (settings, mistakes) = Settings::load(&folders.settings());
    let mut lines = sound(&settings, &Hardware::load(folders));
    lines.push((
        "Pads",
        match super::pads::names() {
            Ok(names) if names.is_empty() => "none; plug one in at any time".into(),
            Ok(names) => names.join(", "),
            Err(why) => format!("unavailable ({}); the keyboard still works", plain_text(&why)),
        },
    ));
    let library = Library::open(folders);
    let settings = [shown(&folders.settings())].into_iter().chain(mistakes);
    let scores = [library.problem.clone().unwrap_or(shown(&folders.database()))];
    lines.extend(settings.map(|line| ("Settings", line)));
    lines.extend(scores.into_iter().chain(library.take_notice()).map(|line| ("Scores", line)));
    lines.extend([
        ("Replays", shown(&folders.replays())),
        ("Songs", format!("{}; put scores and song folders here", shown(&folders.songs()))),
        ("Log", shown(&folders.log())),
    ]);
    lines.into_iter().map(|(subject, state)| (subject.into(), state)).collect()
}

fn sound(settings: &Settings, hardware: &Hardware) -> Vec<(&'static str, String)> {
    let mut conductor = Conductor::open(settings.sound.device(), hardware.buffer_sizes());
    let until = Instant::now() + LISTEN_TIME;
    while matches!(conductor.output(), SoundOutput::Device { .. }) && Instant::now() < until {
        std::thread::sleep(Duration::from_millis(10));
        conductor.poll(Instant::now());
    }
    let (name, device, buffer, latency) = match conductor.output() {
        SoundOutput::Silent { why } => {
            let fix = "the game plays silently. Plug in a device or start the sound server";
            return vec![("Audio device", format!("none ({why}); {fix}"))];
        }
        SoundOutput::Device { name, host, sample_rate, buffer_frames, latency, .. } => {
            let device = format!("{} ({host}, {sample_rate} Hz)", plain_text(name));
            (name, device, buffer_frames, latency)
        }
    };
    let advice = match *latency > SLOW_LATENCY {
        true => "slow; use a wired device, or set hit sounds to \"On the note\"",
        false => "judging allows for it",
    };
    let offsets = settings.offsets.get(name).map_or_else(
        || "not calibrated for this device; run `downbeat calibrate`".into(),
        |offsets| format!("audio {}, visual {}", offsets.audio_ms, offsets.visual_ms),
    );
    vec![
        ("Audio device", device),
        (
            "Audio buffer",
            format!("{buffer} frames; it shrinks and grows by itself, to what the device holds"),
        ),
        ("Audio latency", format!("{:.1} ms; {advice}", latency.as_secs_f64() * 1e3)),
        ("Offsets", offsets),
    ]
}
