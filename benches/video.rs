//! The real binary making a video of a whole duel, at 640×360, 30 frames a second and low quality.

#[cfg(all(feature = "window", unix))]
#[path = "../tests/support/mod.rs"]
mod support;

fn main() {
    #[cfg(all(feature = "window", unix))]
    {
        use std::time::Instant;

        let home = support::Home::new();
        let words = |line: &'static str| line.split(' ').collect::<Vec<_>>();
        home.printed(&words("duel --p1 hard --p2 master --seed 1 --headless --record duel.dbr"));
        let began = Instant::now();
        home.printed(&words(
            "replay render duel.dbr -o duel.mp4 --size 640x360 --fps 30 --quality low",
        ));
        let took = began.elapsed().as_secs_f64();
        let mut probe = std::process::Command::new("ffprobe");
        probe
            .args(words("-v error -show_entries format=duration -of csv=p=0"))
            .arg(home.file("duel.mp4"));
        let length: f64 = support::command::printed(&mut probe).trim().parse().unwrap();
        println!(
            "{length:.1} s of a duel in {took:.1} s: {:.2} times as fast as it plays",
            length / took
        );
    }
}
