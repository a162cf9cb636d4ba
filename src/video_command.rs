//! `replay render` for a video.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use downbeat_game::{DrawFrames, Video, VideoFormat, VideoOptions};
use downbeat_library::{Folders, replays};
use downbeat_text::{clock, shown};

use crate::arguments::Render;
use crate::{complain, progress, say};

pub fn run(
    render: &Render,
    format: VideoFormat,
    inputs: Vec<PathBuf>,
    draw: &DrawFrames,
) -> Result<()> {
    ensure!(render.at.is_none(), "--at is for a .png; choose a video's part with --from and --to");
    ensure!(!render.stats, "--stats is for a .png");
    let usual = VideoOptions::from(format);
    let options = VideoOptions {
        size: render.size.unwrap_or(usual.size),
        fps: render.fps.unwrap_or(usual.fps),
        quality: render.quality.unwrap_or(usual.quality),
        from: render.from,
        to: render.to,
        format,
    };
    let (replay, folders) = (Arc::new(replays::read(&render.file)?), Folders::find()?);
    let video = Video::new(replay, options, &render.output, inputs)?;
    let saved = progress::showing("Rendering", |progress| {
        progress::stop_on_signals(progress)?;
        video.save(&folders, draw, progress)
    })?;
    saved.warnings.iter().for_each(complain);
    say(format_args!("Saved {}, {} long", shown(&saved.path), clock(saved.seconds.round())))
}
