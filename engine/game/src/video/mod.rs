//! A replay as a video file.
//!
//! A `Screening` plays it on a stand-in sound card, which gives the views and the sound from one
//! clock. Another thread draws the views and pipes the frames to ffmpeg. A second run of ffmpeg then
//! adds the sound.

mod ffmpeg;
mod format;
mod screening;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result, anyhow, ensure};
use downbeat_library::{Folders, Output, Progress, Song};
use downbeat_sim::Replay;
use downbeat_view::Quality;
use ffmpeg::Ffmpeg;
pub use format::VideoFormat;
use format::{FINISHED, Passes};
use screening::{SAMPLE_RATE, Screening};

use crate::context::DrawFrames;

/// Enough to keep the drawing busy while a block of music is made.
const VIEWS_AHEAD: usize = 8;
/// The units of progress in a frame, when it is drawn.
const DRAWING_UNITS: u64 = 20;
const SOUND: &str = "sound";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoOptions {
    pub format: VideoFormat,
    pub size: [u32; 2],
    pub fps: u32,
    pub quality: Quality,
    /// In seconds of the play. By default, and at most, it is from the lead-in to the ending.
    pub from: Option<f64>,
    pub to: Option<f64>,
}

impl From<VideoFormat> for VideoOptions {
    fn from(format: VideoFormat) -> Self {
        let (size, fps) = (format.usual_size(), format.usual_fps());
        Self { format, size, fps, quality: Quality::Auto, from: None, to: None }
    }
}

/// A video that is ready to be made.
pub struct Video {
    replay: Arc<Replay>,
    /// What was just played. Otherwise the song is looked up.
    song: Option<Arc<Song>>,
    options: VideoOptions,
    output: Output,
}

pub struct SavedVideo {
    pub path: PathBuf,
    pub seconds: f64,
    /// What is missing from it, such as its music.
    pub warnings: Vec<String>,
}

impl Video {
    /// `inputs` are the files that `path` may not replace, whatever they hold.
    pub fn new(
        replay: Arc<Replay>,
        options: VideoOptions,
        path: &Path,
        inputs: Vec<PathBuf>,
    ) -> Result<Self> {
        let VideoOptions { format, fps, from, to, .. } = options;
        let (fps_max, extension) = (format.fps_max(), format.extension());
        ensure!((1..=fps_max).contains(&fps), "a .{extension} has 1 to {fps_max} frames a second");
        ensure!(
            from.zip(to).is_none_or(|(from, to)| from < to),
            "the video must end after it starts"
        );
        Ok(Self {
            replay,
            song: None,
            options,
            output: Output::new(path, format.file_kind(), inputs)?,
        })
    }

    pub(crate) fn of_song(self, song: Option<Arc<Song>>) -> Self {
        Self { song, ..self }
    }

    /// If it fails or is stopped, no file is changed and none is left behind.
    pub fn save(
        self,
        folders: &Folders,
        draw: &DrawFrames,
        progress: &Progress,
    ) -> Result<SavedVideo> {
        let VideoOptions { from, to, fps, .. } = self.options;
        let encoders = ffmpeg::encoders()?;
        let Passes { picture, finish } =
            self.options.format.passes(|name| encoders.iter().any(|own| own == name))?;
        let mut screening = Screening::new(
            folders,
            self.replay.clone(),
            self.song.clone(),
            [from, to],
            fps,
            progress,
        )?;
        let work = tempfile::Builder::new().prefix("downbeat-video-").tempdir();
        let work = work.context("cannot make a temporary folder for the video")?;
        // A GIF's second run dithers every frame, where the others' only copies them.
        let finishing_units = if self.options.format.has_sound() { 1 } else { DRAWING_UNITS / 2 };
        progress.expect(screening.frames() * (DRAWING_UNITS + finishing_units));

        self.film(&mut screening, (work.path(), &picture), draw, progress)?;
        let sound = format!("-f s16le -ar {SAMPLE_RATE} -ac 2 -i {SOUND}");
        let sound = if self.options.format.has_sound() { &sound } else { "" };
        let mut run = Ffmpeg::start(work.path(), &format!("-progress pipe:1 {sound} {finish}"))?;
        let mut counted = 0;
        for done in run.reports() {
            check(progress)?;
            let frames = ((done.as_secs_f64() * f64::from(fps)) as u64).max(counted);
            progress.advance((frames - std::mem::replace(&mut counted, frames)) * finishing_units);
        }
        run.finish()?;
        check(progress)?;
        self.output.fill(|draft| {
            Ok(io::copy(&mut File::open(work.path().join(FINISHED))?, draft).map(drop)?)
        })?;
        let seconds = screening.frames() as f64 / f64::from(fps);
        Ok(SavedVideo { path: self.output.path().into(), seconds, warnings: screening.warnings() })
    }

    /// The first run, which leaves the picture and the sound in `folder`.
    fn film(
        &self,
        screening: &mut Screening,
        (folder, arguments): (&Path, &str),
        draw: &DrawFrames,
        progress: &Progress,
    ) -> Result<()> {
        let VideoOptions { size: size @ [width, height], fps, quality, .. } = self.options;
        let frames =
            format!("-f rawvideo -pix_fmt rgb0 -s {width}x{height} -framerate {fps} -i pipe:0");
        let mut sound = BufWriter::new(File::create(folder.join(SOUND))?);
        let mut run = Ffmpeg::start(folder, &format!("{frames} {arguments}"))?;
        let mut pipe = run.input();
        let (views, to_draw) = mpsc::sync_channel(VIEWS_AHEAD);
        let (screened, drawn) = std::thread::scope(|scope| {
            let drawing = scope.spawn(move || {
                let wanted = to_draw.into_iter().take_while(|_| !progress.is_stopped());
                draw(
                    size,
                    quality,
                    &mut wanted.inspect(|_| progress.advance(DRAWING_UNITS)),
                    &mut pipe,
                )
            });
            let screened = screening.run(&mut sound, move |view| views.send(view).is_ok());
            (screened, drawing.join().unwrap_or_else(|_| Err(anyhow!("drawing failed"))))
        });
        check(progress)?;
        screened.and_then(|()| sound.flush()).context("cannot keep the video's sound")?;
        match drawn {
            // The pipe breaks when ffmpeg gives up, and only ffmpeg knows why.
            Err(error) if error.is::<io::Error>() => {
                run.finish().and(Err(anyhow!("ffmpeg stopped taking frames: {error}")))
            }
            drawn => drawn.and_then(|()| run.finish()),
        }
    }
}

fn check(progress: &Progress) -> Result<()> {
    ensure!(!progress.is_stopped(), "stopped, so no video was saved");
    Ok(())
}
