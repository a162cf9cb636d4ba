//! The commands that need the `window` feature, and what they say in a build without it.

#[cfg(not(feature = "window"))]
pub use absent::{bake, diagnose, render, run};
#[cfg(feature = "window")]
pub use {downbeat_gfx::diagnose, downbeat_gfx::run, present::bake, present::render};

#[cfg(feature = "window")]
mod present {
    use std::path::Path;

    use downbeat_game::replay_picture;
    use downbeat_gfx::crowd::Baked;
    use downbeat_gfx::{Offscreen, RenderOptions, Stats};
    use downbeat_library::{FileKind, Folders, Output, replays};

    use crate::arguments::{CameraName, Render};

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

    pub fn render(render: &Render) -> anyhow::Result<()> {
        let &Render { size, crowd, quality, stats, .. } = render;
        let camera = render.camera.map(|camera| match camera {
            CameraName::Fight => downbeat_gfx::Camera::Fight,
            CameraName::Wide => downbeat_gfx::Camera::Wide,
        });
        let (replay, folders) = (replays::read(&render.file)?, Folders::find()?);
        let (view, faults) = replay_picture(&replay, render.at, &folders);
        faults.iter().for_each(crate::complain);
        let models = folders.fighters();
        let inputs = models.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let output =
            Output::new(&render.output, PNG, inputs.chain([render.file.clone()]).collect())?;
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

    pub fn bake(_: &Path, _: &Path) -> Result<()> {
        bail!("this build has no window, and so no crowd to bake; build with default features")
    }

    pub fn diagnose() -> Vec<(String, String)> {
        vec![("GPU".into(), WHY.into())]
    }
}
