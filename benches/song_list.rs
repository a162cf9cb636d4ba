//! The real binary in a window, scrolling through 50,000 songs that each have a picture.
//!
//! `cargo bench --bench song_list -- 5000` sets the number of songs.

#[cfg(all(feature = "window", target_os = "linux"))]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(all(feature = "window", target_os = "linux"))]
    x11::measure();
}

#[cfg(all(feature = "window", target_os = "linux"))]
mod x11 {
    use std::fs;
    use std::path::Path;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use x11rb::protocol::xproto::{self, ConnectionExt, EventMask, ImageFormat, KeyPressEvent};

    use super::support::desktop::{Desktop, Window};

    const KEY_DOWN: u8 = 116;
    /// Faster than the frames that are aimed at, so that each has a new row to show.
    const KEY_GAP: Duration = Duration::from_micros(12_500);
    const SCROLLING: Duration = Duration::from_secs(8);
    const PICTURES: usize = 16;

    /// In packs of 200, with five charts and a 1280×720 JPEG each.
    fn write_songs(folder: &Path, count: usize) {
        fs::create_dir(folder).unwrap();
        let picture = |number: usize| folder.join(format!("{number}.jpg"));
        for number in 0..PICTURES {
            let wave =
                |along: u32, length: f32| (128.0 + 120.0 * (along as f32 / length).sin()) as u8;
            let pixel =
                |x, y| image::Rgb([wave(x, 90.0), wave(x + y, 9.0 + number as f32), wave(y, 40.0)]);
            image::RgbImage::from_fn(1280, 720, pixel).save(picture(number)).unwrap();
        }
        let chart = |(meter, name): (usize, &str)| {
            let measures = vec!["1000\n0100\n0010\n0001\n".repeat(meter); 4].join(",");
            format!("#NOTES:dance-single::{name}:{meter}::\n{measures};")
        };
        let charts: String =
            (1..).zip(["Beginner", "Easy", "Medium", "Hard", "Challenge"]).map(chart).collect();
        for song in 0..count {
            let own = folder.join(format!("Pack number {}/A song called {song}", song / 200));
            let bpm = 100.0 + song as f64 / 1e3;
            let tags =
                format!("#TITLE:A song called {song};#ARTIST:Artist {};#BPMS:0={bpm};", song % 900);
            fs::create_dir_all(&own).unwrap();
            fs::write(own.join("steps.sm"), tags + &charts).unwrap();
            fs::hard_link(picture(song % PICTURES), own.join("bg.jpg")).unwrap();
        }
    }

    pub fn measure() {
        let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(50_000);
        let desktop = Desktop::new();
        write_songs(&desktop.file("library"), count);
        assert!(desktop.downbeat("songs add library").status().unwrap().success());
        let mut window = desktop.open("--window");
        window.resize(960, 540);
        window.wait_to_show("the title at 960x540");
        sleep(Duration::from_secs(2));
        println!("on the title screen: {} MB", window.peak_megabytes());

        let began = Instant::now();
        desktop.xdotool("key Return");
        window.wait_to_show("the songs");
        println!("the list of {count} songs is on screen after {:.2?}", began.elapsed());
        desktop.xdotool("key Next Next Next");
        sleep(Duration::from_secs(3));
        println!("scrolling: {:.1} frames a second", scroll(&desktop, &window));
        println!("at most {} MB", window.peak_megabytes());
    }

    /// Counts a frame whenever the list's place, which is written above it, has changed on screen.
    fn scroll(desktop: &Desktop, window: &Window) -> f64 {
        let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
        let (id, began) = (window.id.parse().unwrap(), Instant::now());
        let (mut keys, mut frames, mut seen) = (0, 0, Vec::new());
        while began.elapsed() < SCROLLING {
            if began.elapsed() >= KEY_GAP * keys {
                for response_type in [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT] {
                    let event = KeyPressEvent {
                        response_type,
                        detail: KEY_DOWN,
                        event: id,
                        ..<_>::default()
                    };
                    server.send_event(false, id, EventMask::NO_EVENT, event).unwrap();
                }
                keys += 1;
            }
            let place =
                server.get_image(ImageFormat::Z_PIXMAP, id, 48, 91, 44, 14, u32::MAX).unwrap();
            let place = place.reply().unwrap().data;
            frames += u32::from(std::mem::replace(&mut seen, place) != seen);
            sleep(Duration::from_millis(2));
        }
        f64::from(frames) / SCROLLING.as_secs_f64()
    }
}
