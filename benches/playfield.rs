//! What a frame of the flat playfield costs at 960×540, at the densest moment of each chart in
//! `DOWNBEAT_TEST_DATA/plays`, or else of a built-in song. `docs/contributing/performance.md` has the target.

fn main() {
    #[cfg(feature = "window")]
    window::measure().expect("a GPU to draw with, and charts to read");
}

#[cfg(feature = "window")]
mod window {
    use std::path::Path;

    use downbeat_game::{LaneOptions, Mode, Request, replay_view};
    use downbeat_gfx::{Offscreen, RenderOptions};
    use downbeat_library::{Song, built_in};
    use downbeat_sim::Time;
    use downbeat_view::{NoteStyle, Picture, Quality, Screen, View};

    /// How long a note is on screen at the usual speed.
    const IN_SIGHT: Time = Time::from_millis(1_100);

    pub fn measure() -> anyhow::Result<()> {
        let plays = std::env::var_os("DOWNBEAT_TEST_DATA").map(|it| Path::new(&it).join("plays"));
        let folders = plays.iter().flat_map(|it| it.read_dir().into_iter().flatten().flatten());
        let mut songs: Vec<_> = folders.filter_map(|it| Song::read(&it.path()).ok()).collect();
        songs.extend(built_in("first-light").filter(|_| songs.is_empty()));
        let options =
            RenderOptions { size: [960, 540], crowd: None, quality: Quality::Low, camera: None };
        let mut screen = Offscreen::new(&options)?;
        let noise = (0..1920 * 1080 * 4_u32).map(|it| (it.wrapping_mul(2_654_435_761) >> 24) as u8);
        let (background, mut worst) = (Picture::new([1920, 1080], noise.collect()), 0.0_f64);
        for song in songs {
            let mut view = densest(song)?;
            let Screen::Lanes(scene) = &mut view.screen else { continue };
            scene.art.background = Some(background.clone());
            print!("{:3} notes of {:24.24}", scene.notes.len(), scene.title);
            for style in [NoteStyle::Bars, NoteStyle::Circles, NoteStyle::Arrows] {
                view.look.playfield.notes = style;
                let frame_ms = screen.measure(&view)?.frame_ms;
                worst = worst.max(frame_ms);
                print!("  {style:?} {frame_ms:.2} ms");
            }
            println!();
        }
        println!("at worst {:.0} frames a second", 1e3 / worst);
        Ok(())
    }

    fn densest(song: Song) -> anyhow::Result<View> {
        let chart = song.charts.len() - 1;
        let notes = song.charts[chart].chart.notes();
        let count = |first: &usize| {
            notes.partition_point(|it| it.time < notes[*first].time + IN_SIGHT) - first
        };
        let moment = notes[(0..notes.len()).max_by_key(count).unwrap_or(0)].time;
        let mode = Mode::Lanes(LaneOptions { chart, auto: true, ..<_>::default() });
        let request = Request { song: song.into(), mode };
        let replay = request.play(false)?.run_out().replay(request.about());
        Ok(replay_view(&replay, downbeat_text::seconds(moment) - 0.01))
    }
}
