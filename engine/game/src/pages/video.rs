//! Saving a play as a video: the choices, the progress, and where it went.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result};
use downbeat_library::{Song, replays};
use downbeat_sim::Replay;
use downbeat_synth::Sound;
use downbeat_text::{capitalised, clock, shown};
use downbeat_view::{Menu, Screen, Value};

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, choice, cycle, row};
use super::job::Job;
use super::{Next, Page, PageView, Press, Reply};
use crate::context::Context;
use crate::video::{SavedVideo, Video, VideoFormat, VideoOptions};

const SIZES: [[u32; 2]; 4] = [[640, 360], [1280, 720], [1920, 1080], [2560, 1440]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum VideoRow {
    Save,
    Format,
    Size,
    Fps,
}

const ROWS: [VideoRow; 4] = [VideoRow::Save, VideoRow::Format, VideoRow::Size, VideoRow::Fps];

enum Stage {
    /// With why the last try failed, if it did.
    Choosing(Option<String>),
    /// Since when.
    Saving(Instant),
    Saved(SavedVideo),
}

pub(super) struct VideoPage {
    replay: Arc<Replay>,
    song: Option<Arc<Song>>,
    options: VideoOptions,
    stage: Stage,
    job: Option<Job<SavedVideo>>,
    cursor: Cursor,
}

impl VideoPage {
    /// With no `song`, it is looked up.
    pub fn new(context: &Context, replay: Arc<Replay>, song: Option<Arc<Song>>) -> Self {
        let quality = context.settings.picture.quality;
        let options = VideoOptions { quality, ..VideoFormat::Mp4.into() };
        Self { replay, song, options, stage: Stage::Choosing(None), job: None, cursor: Cursor(0) }
    }

    fn start(&self, context: &Context) -> Result<Job<SavedVideo>> {
        let draw = context.draw_frames.clone().context("this build cannot draw a video")?;
        let (folders, folder) = (context.folders.clone(), context.folders.videos());
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", shown(&folder)))?;
        let (now, extension) = (jiff::Timestamp::now(), self.options.format.extension());
        let path = folder.join(replays::dated_name(&self.replay, now, extension));
        let video = Video::new(self.replay.clone(), self.options, &path, Vec::new())?;
        let video = video.of_song(self.song.clone());
        Ok(Job::start(move |progress| video.save(&folders, &draw, progress)))
    }

    fn change(&mut self, line: VideoRow, step: i64) {
        let options = &mut self.options;
        match line {
            VideoRow::Save => {}
            VideoRow::Format => {
                cycle(&mut options.format, step, &VideoFormat::ALL);
                *options = VideoOptions { quality: options.quality, ..options.format.into() };
            }
            VideoRow::Size => cycle(&mut options.size, step, &SIZES),
            VideoRow::Fps => {
                let usual = options.format.usual_fps();
                cycle(&mut options.fps, step, &[usual / 2, usual, usual * 2]);
            }
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.stage = Stage::Choosing(Some(format!("{}.", capitalised(&format!("{error:#}")))));
    }

    fn choices(&self, context: &Context) -> Menu {
        let VideoOptions { format, size: [width, height], fps, .. } = self.options;
        let line = |line| match line {
            VideoRow::Save => button("Save"),
            VideoRow::Format => row("Format", choice(["MP4", "WebM", "GIF"][format as usize])),
            VideoRow::Size => row("Size", choice(format!("{width}×{height}"))),
            VideoRow::Fps => row("Frames", choice(format!("{fps} a second"))),
        };
        let help = match ROWS[self.cursor.0] {
            VideoRow::Save => format!("It goes into {}", shown(&context.folders.videos())),
            VideoRow::Format => {
                "MP4 plays nearly everywhere. A GIF is large, and has no sound.".into()
            }
            VideoRow::Size | VideoRow::Fps => "Less is quicker to make, and a smaller file.".into(),
        };
        Menu { rows: ROWS.map(line).into(), selected: self.cursor.0, help, ..Menu::default() }
    }
}

/// Such as "42% · 0:31 left", once there is enough to go by.
fn how_far(share: f32, seconds_gone: f64) -> String {
    let left = || format!(" · {} left", clock(seconds_gone * f64::from((1.0 - share) / share)));
    let left = (share > 0.02 && seconds_gone > 3.0).then(left).unwrap_or_default();
    format!("{:.0}%{left}", (share * 100.0).floor())
}

impl Page for VideoPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let is_choosing = matches!(self.stage, Stage::Choosing(_));
        match (
            self.cursor.key(context, press, if is_choosing { ROWS.len() } else { 1 }),
            &self.stage,
        ) {
            (Some(Ask::Back), _) | (Some(Ask::Confirm), Stage::Saved(_)) => return Next::Close,
            (Some(Ask::Confirm), Stage::Choosing(_)) => match self.start(context) {
                Ok(job) => {
                    (self.job, self.stage, self.cursor) =
                        (Some(job), Stage::Saving(context.now), Cursor(0))
                }
                Err(error) => self.fail(&error),
            },
            (Some(Ask::Change(step)), Stage::Choosing(_)) => self.change(ROWS[self.cursor.0], step),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        match Job::finished(&mut self.job) {
            Some(Ok(saved)) => {
                context.exit_report.lines.push(format!("Video: {}", shown(&saved.path)));
                context.audio.sound(Sound::MenuConfirm);
                self.stage = Stage::Saved(saved);
            }
            Some(Err(error)) => self.fail(&error),
            None => {}
        }
        Next::Stay
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Job::next_wake(&self.job, context)
    }

    /// The game may be ending, so this waits for ffmpeg and its files to be gone.
    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        match self.job.take()?.stop_and_wait() {
            Ok(saved) => context.tell(format!("Saved as {}", shown(&saved.path))),
            Err(_) => context.tell("Stopped, so no video was saved."),
        }
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let alone = |row, text| Menu { text, rows: vec![row], ..Menu::default() };
        let what = format!("{}, as the window shows it.", self.replay.about.title);
        let (menu, hints): (_, &[_]) = match &self.stage {
            Stage::Choosing(failure) => (
                Menu { text: failure.clone().unwrap_or(what), ..self.choices(context) },
                &[(CONFIRM, "save"), (UP_DOWN, "choose"), (LEFT_RIGHT, "change"), (BACK, "back")],
            ),
            Stage::Saving(since) => {
                let share = self.job.as_ref().map_or(1.0, |job| job.progress.share());
                let words = how_far(share, (context.now - *since).as_secs_f64());
                (alone(row("Saving", Value::Progress(words, share)), what), &[(BACK, "cancel")])
            }
            Stage::Saved(SavedVideo { path, warnings, .. }) => {
                let text = [&warnings[..], &[format!("Saved as {}", shown(path))]].concat();
                (alone(button("Done"), text.join(" ")), &[(CONFIRM, "done")])
            }
        };
        let menu = Menu { title: "Save video".into(), ..menu };
        PageView::still(Screen::Menu(menu), context.menu_hints(hints))
    }
}
