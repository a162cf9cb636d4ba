//! What 100,000 spectators cost, as ratios within one run. `docs/contributing/stage.md` gives the targets.

fn main() {
    #[cfg(feature = "window")]
    measure().expect("a GPU to draw with");
}

#[cfg(feature = "window")]
fn measure() -> anyhow::Result<()> {
    use downbeat_gfx::stage::{Preset, StageOptions, time_crowd};
    use downbeat_gfx::{Camera, Offscreen, RenderOptions};
    use downbeat_view::Quality;

    let (size, camera, quality) = ([1280, 720], Some(Camera::Wide), Quality::Medium);
    let view = &downbeat_samples::named("duel");
    let stats = |crowd| {
        let options = RenderOptions { size, crowd: Some(crowd), quality, camera };
        Offscreen::new(&options)?.measure(view).inspect(|stats| println!("{stats:.2?}"))
    };
    let (few, many) = (stats(1_000)?, stats(100_000)?);
    println!("encoding, 100,000 against 1,000: {:.2}×", many.encode_ms / few.encode_ms);
    println!("whole frame, 100,000 against 1,000: {:.2}×", many.frame_ms / few.frame_ms);

    let options = StageOptions { preset: Preset::Medium, crowd: Some(100_000), camera };
    let [drawn, in_full] = time_crowd(view, options, size)?;
    let ratio = in_full.div_duration_f64(drawn);
    println!("crowd pass: {drawn:.1?}, and {in_full:.1?} at full detail: {ratio:.1}× faster");
    Ok(())
}
