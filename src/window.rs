//! The commands that need the `window` feature, and what they say in a build without it.

#[cfg(not(feature = "window"))]
pub use absent::{bake, diagnose, draw_frames, render, run};
#[cfg(feature = "window")]
pub use {
    downbeat_gfx::diagnose,
    downbeat_gfx::run,
    present::{bake, draw_frames, render},
};

#[cfg(feature = "window")]
mod present {
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    use anyhow::{Context, ensure};
    use downbeat_charts::has_extension;
    use downbeat_game::{DrawFrames, VideoFormat, replay_picture};
    use downbeat_gfx::crowd::Baked;
    use downbeat_gfx::{Camera, Offscreen, RenderOptions, Stats};
    use downbeat_library::{FileKind, Folders, Output, replays};
    use downbeat_view::Quality;

    use crate::arguments::{CameraName, Render};
    use crate::video_command;

    const PICTURE_SIZE: [u32; 2] = [1280, 720];
    const CROWD: FileKind =
        FileKind { name: "a baked crowd", is_one: |_, start| start.starts_with(Baked::MAGIC) };
    const PNG: FileKind =
        FileKind { name: "a PNG picture", is_one: |_, start| start.starts_with(b"\x89PNG") };

    pub fn bake(model: &Path, output: &Path) -> anyhow::Result<()> {
        let file = Output::new(output, CROWD, vec![model.into()])?;
        let baked = Baked::from_gltf(model)?;
        file.write(&baked.encode())?;
        let [full, reduced] =
            [&baked.builds[0].full, &baked.builds[0].reduced].map(|it| it.len() / 3);
        crate::say(format_args!(
            "Baked {}: {full} triangles near, {reduced} further off, and {} frames a clip",
            downbeat_text::shown(output),
            baked.frames,
        ))
    }

    /// For the results screen's videos.
    pub fn draw_frames(folders: &Folders) -> Option<DrawFrames> {
        Some(frame_drawer(folders.fighters(), None, None))
    }

    fn frame_drawer(models: PathBuf, crowd: Option<u32>, camera: Option<Camera>) -> DrawFrames {
        Arc::new(move |size, quality, views, out| {
            let mut offscreen = Offscreen::new(&RenderOptions { size, crowd, quality, camera })?;
            offscreen.load_models(&models)?;
            offscreen.stream(views, out)
        })
    }

    /// Of a picture. A name with no extension, such as a pipe's, takes one too.
    fn moment(Render { output, at, from, to, fps, .. }: &Render) -> anyhow::Result<f64> {
        let (name, is_png) = (downbeat_text::shown(output), has_extension(output, "png"));
        ensure!(
            is_png || output.extension().is_none() && at.is_some(),
            "{name}: end the name in .mp4, .webm or .gif for a video, or in .png for a picture"
        );
        ensure!(
            from.or(*to).is_none() && fps.is_none(),
            "--from, --to and --fps are for a video; end the name in .mp4, .webm or .gif"
        );
        at.context("a picture needs its moment, such as --at 12.5")
    }

    pub fn render(render: &Render) -> anyhow::Result<()> {
        let &Render { crowd, stats, output: ref path, .. } = render;
        let camera = render.camera.map(|camera| match camera {
            CameraName::Fight => Camera::Fight,
            CameraName::Wide => Camera::Wide,
        });
        let folders = Folders::find()?;
        let models = folders.fighters();
        let inputs = models.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let inputs = inputs.chain([render.file.clone()]).collect();
        if let Some(format) = VideoFormat::of(path) {
            return video_command::run(
                render,
                format,
                inputs,
                &frame_drawer(models, crowd, camera),
            );
        }
        let output = Output::new(path, PNG, inputs)?;
        let (view, faults) =
            replay_picture(&replays::read(&render.file)?, moment(render)?, &folders);
        faults.iter().for_each(crate::complain);
        let (size, quality) =
            (render.size.unwrap_or(PICTURE_SIZE), render.quality.unwrap_or(Quality::High));
        let mut offscreen = Offscreen::new(&RenderOptions { size, crowd, quality, camera })?;
        offscreen.load_models(&models)?;
        output.write(&offscreen.png(&view)?)?;
        if !stats {
            return Ok(());
        }
        let Stats { spectators, visible, crowd_draws, encode_ms, frame_ms } =
            offscreen.measure(&view)?;
        crate::say(serde_json::json!({
            "spectators": spectators,
            "visible": visible,
            "crowd_draws": crowd_draws,
            "encode_ms": encode_ms,
            "frame_ms": frame_ms,
        }))
    }
}

#[cfg(not(feature = "window"))]
mod absent {
    use std::path::Path;

    use anyhow::{Result, bail};
    use downbeat_handles::{ExitReport, Game};

    const WHY: &str =
        "this build has no window; play in the terminal, or build with default features";

    pub fn run(_: Game) -> Result<ExitReport> {
        bail!(WHY)
    }

    pub fn render(_: &crate::arguments::Render) -> Result<()> {
        bail!(WHY)
    }

    pub fn draw_frames(_: &downbeat_library::Folders) -> Option<downbeat_game::DrawFrames> {
        None
    }

    pub fn bake(_: &Path, _: &Path) -> Result<()> {
        bail!("this build has no window, and so no crowd to bake; build with default features")
    }

    pub fn diagnose() -> Vec<(String, String)> {
        vec![("GPU".into(), WHY.into())]
    }
}
