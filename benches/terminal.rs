//! The real binary on a pseudo-terminal with a private sound server: judging by ear, key to sound,
//! and the cost of each screen. Run it on an idle machine; `docs/contributing/performance.md` gives the method.
//! Words after `--` choose the measures whose names contain them.

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    linux::measure();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::io::Read;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::support::Home;
    use crate::support::ear::{Daemon, SoundServer, click_song};
    use crate::support::measure::{
        NOTES_BY_EAR, boss_replays, buffers, by_ear, cpu_seconds, millis_between, percentile,
    };
    use crate::support::pty::downbeat;

    const WATCH: Duration = Duration::from_secs(15);

    pub fn measure() {
        let words: Vec<_> =
            std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        let measures: [(&str, fn()); 11] = [
            ("by ear, PulseAudio", || clicks(Daemon::PulseAudio)),
            ("by ear, PipeWire", || clicks(Daemon::PipeWire)),
            ("crackle, PulseAudio", || crackle(Daemon::PulseAudio)),
            ("crackle, PipeWire", || crackle(Daemon::PipeWire)),
            ("highway", highway),
            ("scene", || screen(&["play", "first-light", "--chart", "Expert", "--auto"], None)),
            ("slow scene", || {
                screen(&["play", "first-light", "--chart", "Expert", "--auto"], Some(700_000))
            }),
            ("duel", || screen(&["duel", "--p1", "hard", "--p2", "hard", "--seed", "1"], None)),
            ("bosses", bosses),
            ("title", || screen(&[], None)),
            ("start", start),
        ];
        for (name, measure) in measures {
            if words.is_empty() || words.iter().any(|word| name.contains(word)) {
                println!("{name}");
                measure();
            }
        }
    }

    fn clicks(daemon: Daemon) {
        let (home, sound) = (Home::new(), SoundServer::of(daemon));
        let (song, ear) = (click_song(&home, NOTES_BY_EAR), sound.listen());
        let arguments = ["play", &song, "--no-fail", "--record", &home.file("r")];
        let game = sound.serve(downbeat(arguments).home(home.path())).spawn();
        by_ear(&game, &ear, &home, "Watch replay");
    }

    /// A steady tone, on a device that is new to the game. Each sample of a sine follows from the two
    /// before it, so any that does not is a break.
    fn crackle(daemon: Daemon) {
        const STEP: f64 = std::f64::consts::TAU * 440.0 / 48_000.0;
        const FRAMES: usize = 48_000 * 36;
        let (home, sound) = (Home::new(), SoundServer::of(daemon));
        let song = click_song(&home, 80);
        let spec = hound::WavReader::open(home.file("clicks.wav")).unwrap().spec();
        let mut wav = hound::WavWriter::create(home.file("clicks.wav"), spec).unwrap();
        for sample in (0..48_000 * 40).map(|at| ((f64::from(at) * STEP).sin() * 8e3) as i16) {
            [sample, -sample].into_iter().for_each(|sample| wav.write_sample(sample).unwrap());
        }
        wav.finalize().unwrap();
        let mut recorder = sound.record();
        let _game = sound.serve(downbeat(["play", &song, "--auto"]).home(home.path())).spawn();
        let mut bytes = vec![0; 4 * FRAMES];
        recorder.stdout.take().unwrap().read_exact(&mut bytes).unwrap();
        _ = (recorder.kill(), recorder.wait());
        let level = |bytes: &[u8]| f64::from(i16::from_le_bytes([bytes[0], bytes[1]]));
        let song = bytes.chunks(4).map(|frame| level(frame) - level(&frame[2..]));
        let tone: Vec<_> = song.skip_while(|level| level.abs() < 600.0).skip(4_800).collect();
        let is_broken =
            |at: &usize| (tone[*at] - 2.0 * STEP.cos() * tone[at - 1] + tone[at - 2]).abs() > 60.0;
        let mut breaks: Vec<_> = (2..tone.len()).filter(is_broken).map(|at| at / 4_800).collect();
        breaks.dedup();
        let seconds = tone.len() / 48_000;
        println!(
            "  {} breaks in {seconds} s, at these tenths of a second: {breaks:?}",
            breaks.len()
        );
        println!("  buffers in turn: {:?}", buffers(&home));
    }

    fn bosses() {
        let (_home, replays) = boss_replays();
        replays.iter().for_each(|it| screen(&["replay", "watch", it.to_str().unwrap()], None));
    }

    /// Sixteenths at 150 BPM.
    fn highway() {
        let home = Home::new();
        let song = click_song(&home, 80);
        let rows = vec!["1000\n0010\n0100\n0001\n".repeat(4); 25].join(",\n");
        let head = "#TITLE:Ten a second;#MUSIC:clicks.wav;#BPMS:0=150;";
        fs::write(&song, format!("{head}\n#NOTES:dance-single::Hard:1::\n{rows};")).unwrap();
        screen(&["play", &song, "--auto"], None);
    }

    /// At 120×40 on default settings, read at no more than `bytes_a_second`.
    fn screen(arguments: &[&str], bytes_a_second: Option<u32>) {
        let (home, sound) = (Home::new(), SoundServer::start());
        let game = sound.serve(downbeat(arguments).home(home.path())).spawn();
        game.throttle(bytes_a_second);
        sleep(Duration::from_secs(if arguments.contains(&"first-light") { 25 } else { 6 }));
        let (before, worked) = (game.traffic(), cpu_seconds(&game));
        sleep(WATCH);
        let (after, seconds) = (game.traffic(), WATCH.as_secs_f64());
        let status = fs::read_to_string(format!("/proc/{}/status", game.pid())).unwrap();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
        println!(
            "  {:.1} frames/s, {:.0} kB/s, {:.1}% of a core, at most {memory}",
            (after.frames - before.frames) as f64 / seconds,
            (after.bytes - before.bytes) as f64 / seconds / 1e3,
            (cpu_seconds(&game) - worked) / seconds * 100.0,
        );
        println!("  buffers in turn: {:?}", buffers(&home));
    }

    fn start() {
        let sound = SoundServer::start();
        let first_frame = |arguments: &[&str]| {
            let (game, began) = (sound.serve(downbeat(arguments)), Instant::now());
            let game = game.spawn();
            game.wait_until("a frame", |game| game.traffic().frames > 0);
            millis_between(began, game.frame_times()[0])
        };
        let titles: Vec<_> = (0..11).map(|_| first_frame(&[])).collect();
        println!("  the title's first frame: median {:.0} ms", percentile(&titles, 50));
        let songs = Home::new().json(&["songs"]);
        let ids = songs.as_array().unwrap().iter().map(|song| song["id"].as_str().unwrap());
        let heard = |id| {
            let (ear, began) = (sound.listen(), Instant::now());
            let _game = sound.serve(downbeat(["play", id])).spawn();
            millis_between(began, ear.hits.recv().unwrap())
        };
        let slowest = percentile(&ids.map(heard).collect::<Vec<_>>(), 100);
        println!(
            "  from launch to the first sound of a song, lead-in included: at most {slowest:.0} ms"
        );
    }
}
