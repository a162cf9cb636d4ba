//! Online play between real binaries, over the bad line of `scripts/networks`, which must be what runs
//! this. `docs/contributing/performance.md` gives the method. Words after `--` choose the measures.

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    match std::env::var_os("DOWNBEAT_IN_NETWORKS") {
        Some(_) => linux::measure(),
        None => println!("Skipped: run `scripts/networks cargo bench --bench online`."),
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::thread::{self, sleep};
    use std::time::{Duration, Instant};

    use crate::support::ear::{SoundServer, click_song, wait_until};
    use crate::support::measure::{NOTES_BY_EAR, by_ear, cpu_seconds, millis_between, percentile};
    use crate::support::pty::{Pty, PtySetup, program};
    use crate::support::{BINARY, Home};

    const PRESSES_MAX: usize = 240;
    const WATCH: Duration = Duration::from_secs(20);

    pub fn measure() {
        let words: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
        let measures: [(&str, fn()); 3] = [("race", race), ("duel", duel), ("room", room)];
        for (name, measure) in measures {
            if words.is_empty() || words.iter().any(|word| name == word) {
                measure();
            }
        }
    }

    fn on(host: &str, home: &Home, arguments: &[&str]) -> PtySetup {
        let game = program("ip", [&["netns", "exec", host, BINARY], arguments].concat());
        game.size(80, 24).home(home.path()).env("DOWNBEAT_NETWORK", "local")
    }

    /// Leaves the cursor on Ready.
    fn invite_of(host: &Pty) -> String {
        host.wait_until("an invite", |it| {
            it.text().contains("Copy invite") && !it.text().contains("a moment")
        });
        host.tap("\r");
        host.wait_for("Done");
        let raw = String::from_utf8_lossy(&host.raw()).into_owned();
        let copied = raw.split_once("\x1b]52;c;").unwrap().1.split('\x1b').next().unwrap();
        host.tap("\r↓");
        String::from_utf8(data_encoding::BASE64.decode(copied.as_bytes()).unwrap()).unwrap()
    }

    fn get_ready(host: &Pty, guests: &[Pty]) {
        for guest in guests {
            guest.wait_for("▸ Ready");
            guest.tap("\r");
        }
        sleep(Duration::from_secs(1));
        host.tap("\r");
    }

    /// The title's music, which a room plays, would pass for clicks.
    fn await_count_in(player: &Pty) {
        player.wait_for("give up");
        player.wait_until("the count-in", |it| !it.text().contains("Waiting"));
        sleep(Duration::from_millis(2_100));
    }

    /// A host and a guest, as their match begins.
    fn pair(song: impl Fn(&Home) -> String, mode: &str) -> [(Home, SoundServer, Pty); 2] {
        let [(hosts, chart), (guests, _)] = [(); 2].map(|()| {
            let home = Home::new();
            let chart = song(&home);
            home.printed(&["songs", "add", "."]);
            (home, chart)
        });
        let sounds = [(); 2].map(|()| SoundServer::start());
        let arguments = ["host", &chart, "--mode", mode, "--record", &hosts.file("r")];
        let host = sounds[0].serve(on("near", &hosts, &arguments)).spawn();
        let arguments = ["join", &invite_of(&host), "--record", &guests.file("r")];
        let guest = [sounds[1].serve(on("far", &guests, &arguments)).spawn()];
        get_ready(&host, &guest);
        await_count_in(&guest[0]);
        let ([one, two], [guest]) = (sounds, guest);
        [(hosts, one, host), (guests, two, guest)]
    }

    fn race() {
        println!("a race, by ear");
        let [_host, (home, sound, guest)] = pair(|home| click_song(home, NOTES_BY_EAR + 4), "race");
        by_ear(&guest, &sound.listen(), &home, "Continue");
    }

    /// Both press on every beat, within 30 ms of it.
    fn duel() {
        println!("a duel, by ear");
        let song = |home: &Home| {
            // The crowd would pass for clicks.
            fs::write(home.file("settings.toml"), "[sound]\neffects_volume = 0").unwrap();
            let chart = click_song(home, 600);
            let head = "#TITLE:Clicks;#MUSIC:clicks.wav;#BPMS:0=120;";
            let notes = vec!["1000\n".repeat(4); 149].join(",\n");
            fs::write(&chart, format!("{head}\n#NOTES:dance-single::Hard:1::\n{notes};")).unwrap();
            chart
        };
        let players = pair(song, "duel").map(|player| thread::spawn(move || fight(player)));
        for (player, name) in players.into_iter().zip(["host", "guest"]) {
            let (wrong, late) = player.join().unwrap();
            let [p5, bias, p95] = [5, 50, 95].map(|percent| percentile(&wrong, percent));
            println!(
                "  {name}: judged less true error: bias {bias:+.2} ms, 90% from {p5:+.2} to {p95:+.2}"
            );
            let [p50, p90, most] = [50, 90, 100].map(|percent| percentile(&late, percent));
            let count = late.len();
            println!(
                "  {name}: {count} blows later than offline by {p50:.0} ms, p90 {p90:.0}, at most {most:.0}"
            );
        }
    }

    /// Returns how wrongly each move was judged, and how late each blow was shown.
    fn fight((home, sound, mut game): (Home, SoundServer, Pty)) -> (Vec<f64>, Vec<f64>) {
        let (ear, mut true_errors) = (sound.listen(), Vec::new());
        for count in (u64::from(game.pid())..).take(PRESSES_MAX) {
            let (beat, late) = (ear.next_note(), Duration::from_micros(count * 7_919 % 60_000));
            wait_until(beat - Duration::from_millis(30) + late);
            true_errors.push(millis_between(beat, Instant::now()));
            game.tap(["a", "s", "d"][(count * count / 7 % 3) as usize]);
            if fs::exists(home.file("r")).unwrap() {
                break;
            }
        }
        game.signal("TERM");
        game.finish();
        let (replay, log) = (home.json(&["replay", "show", "r"]), home.file("cache/downbeat.log"));
        let late = fs::read_to_string(log).unwrap();
        let late = late.lines().filter_map(|line| {
            line.split_once("a blow was late by ")?.1.strip_suffix(" ms")?.parse().ok()
        });
        (misjudged(&replay, &true_errors), late.collect())
    }

    /// Of the side whose presses these are: there is one in the replay for each, in order.
    fn misjudged(replay: &serde_json::Value, true_errors: &[f64]) -> Vec<f64> {
        let of_side = |side: u64| {
            let inputs = replay["inputs"].as_array().unwrap().iter();
            let times =
                inputs.filter(|it| it["player"] == side).map(|it| it["time_ms"].as_f64().unwrap());
            let errors = times.map(|time| time - (time / 500.0).round() * 500.0);
            Vec::from_iter(errors.zip(true_errors).map(|(judged, truth)| judged - truth))
        };
        let worst = |wrong: &Vec<f64>| wrong.iter().map(|it| it.abs()).sum::<f64>();
        [1, 2].map(of_side).into_iter().min_by(|a, b| worst(a).total_cmp(&worst(b))).unwrap()
    }

    /// The share of a core that the first takes, while each presses ten keys a second.
    fn cost_of_playing(players: &[&Pty]) -> f64 {
        let (began, worked) = (Instant::now(), cpu_seconds(players[0]));
        for key in ["d", "j", "f", "k"].into_iter().cycle().take_while(|_| began.elapsed() < WATCH)
        {
            players.iter().for_each(|player| player.tap(key));
            sleep(Duration::from_millis(100));
        }
        (cpu_seconds(players[0]) - worked) / began.elapsed().as_secs_f64() * 100.0
    }

    /// Both ways, with every header.
    fn bytes_at(game: &Pty) -> f64 {
        let devices = fs::read_to_string(format!("/proc/{}/net/dev", game.pid())).unwrap();
        let counts = devices.split_once("out:").unwrap().1.split_whitespace();
        counts.step_by(8).take(2).map(|count| count.parse::<f64>().unwrap()).sum()
    }

    fn room() {
        println!("a room of 8 racers and 32 spectators");
        let homes: Vec<_> = (0..40).map(|_| Home::new()).collect();
        let level = ["first-light", "--chart", "Expert"];
        let alone = on("near", &homes[0], &[&["play", "--no-fail"], &level[..]].concat()).spawn();
        alone.wait_for("pause");
        let offline = cost_of_playing(&[&alone]);
        drop(alone);

        let host =
            on("near", &homes[0], &[&["host", "--mode", "race"], &level[..]].concat()).spawn();
        let invite = invite_of(&host);
        let join = |place: usize| {
            let watching: &[_] = if place < 8 { &[] } else { &["--watch", "--headless"] };
            let arguments = [&["join", &invite], watching].concat();
            // All but the one that is measured are on the router.
            let game = match place {
                1 => on("far", &homes[place], &arguments),
                _ => program(BINARY, arguments).size(80, 24).env("DOWNBEAT_NETWORK", "local"),
            };
            game.spawn()
        };
        let guests: Vec<_> = (1..40).map(join).collect();
        host.wait_for("32 watching");
        get_ready(&host, &guests[..7]);
        // Their pictures would only compete for the cores.
        guests[1..].iter().for_each(|guest| guest.withhold_receipts(true));
        await_count_in(&host);
        let (began, before) = (Instant::now(), [&host, &guests[0]].map(bytes_at));
        let online = cost_of_playing(&Vec::from_iter([&host].into_iter().chain(&guests[..7])));
        let rate = |game, before| (bytes_at(game) - before) / began.elapsed().as_secs_f64() / 1e3;
        println!("  the host takes {online:.1}% of a core, and {offline:.1}% playing alone");
        println!(
            "  a guest's traffic is {:.1} kB/s, the host's {:.0}",
            rate(&guests[0], before[1]),
            rate(&host, before[0])
        );
    }
}
