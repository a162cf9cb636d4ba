//! The real binary in a window on a private X display: start-up, frame rate, and how late keys are
//! stamped while it draws flat out. `docs/contributing/frontends.md` gives the method.

#[cfg(all(feature = "window", target_os = "linux"))]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(all(feature = "window", target_os = "linux"))]
    x11::measure();
}

#[cfg(all(feature = "window", target_os = "linux"))]
mod x11 {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use downbeat_content::fighters::Stage;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{self, ConnectionExt, EventMask, KeyPressEvent};

    use super::support::desktop::{Desktop, Window};
    use super::support::measure::boss_replays;

    const KEY_EVENTS: u64 = 1000;
    const KEY_F: u8 = 41;

    pub fn measure() {
        for stage in Stage::ALL.map(Stage::id) {
            let desktop = Desktop::new();
            let duel = format!("duel --window --p1 hard --p2 master --seed 1 --stage {stage}");
            let window = desktop.open(&duel);
            sleep(Duration::from_secs(10));
            report(&format!("duel, {stage}"), &desktop, window);
        }

        let (_home, bosses) = boss_replays();
        for boss in bosses {
            let desktop = Desktop::new();
            let window = desktop.open(&format!("replay watch --window {}", boss.display()));
            sleep(Duration::from_secs(30));
            report(&boss.file_name().unwrap().to_string_lossy(), &desktop, window);
        }

        let desktop = Desktop::new();
        std::fs::write(desktop.file("settings.toml"), "[playfield]\nview = \"road\"").unwrap();
        let window = desktop.open("play first-light --window --no-fail --record keys.dbr");
        let sent_ms = send_keys(&desktop, &window);
        report("road", &desktop, window);
        let replay = desktop.replay("keys.dbr");
        let stamps = replay["inputs"].as_array().unwrap();
        assert_eq!(stamps.len(), sent_ms.len(), "every key is recorded");
        // With no audio device the song runs on the system clock, so the two differ by a constant.
        let lag =
            |(stamp, sent): (&serde_json::Value, f64)| stamp["time_ms"].as_f64().unwrap() - sent;
        let mut lags: Vec<f64> = stamps.iter().zip(sent_ms).map(lag).collect();
        lags.sort_by(f64::total_cmp);
        let [p50, p99, most] = [50, 99, 100].map(|p| lags[(lags.len() - 1) * p / 100] - lags[0]);
        println!("key stamp delay: p50 {p50:.2} ms, p99 {p99:.2} ms, most {most:.2} ms");
    }

    fn report(name: &str, desktop: &Desktop, window: Window) {
        let start_up = window.start_up;
        window.terminate();
        let log = desktop.log();
        let rate = log.lines().find_map(|line| line.split_once("drew ")).expect("a frame count").1;
        println!("{name}: on screen after {start_up:.2?}, drew {rate}");
    }

    /// Presses and releases F at gaps that fall anywhere in a frame. Gives the time of each event.
    fn send_keys(desktop: &Desktop, window: &Window) -> Vec<f64> {
        let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
        let (id, began) = (window.id.parse().unwrap(), Instant::now());
        let kinds = [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT];
        let send = |count: u64| {
            sleep(Duration::from_micros(3_000 + count * 7919 % 10_000));
            let response_type = kinds[count as usize % 2];
            let event = KeyPressEvent { response_type, detail: KEY_F, event: id, ..<_>::default() };
            server.send_event(false, id, EventMask::NO_EVENT, event).unwrap();
            let sent = began.elapsed();
            server.flush().unwrap();
            sent.as_secs_f64() * 1000.0
        };
        sleep(Duration::from_secs(1));
        let sent = (0..KEY_EVENTS).map(send).collect();
        sleep(Duration::from_secs(1));
        sent
    }
}
