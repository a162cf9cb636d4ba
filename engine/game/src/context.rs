//! What every page can reach: the sound, the settings, the library and the player's ear.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use downbeat_audio::{Conductor, Cue, Music};
use downbeat_content::songs::TITLE_LOOP;
use downbeat_sim::{Rate, Time};

use crate::dressing::{Dressing, skin_path};
use crate::online::{Dial, Visit};
use crate::settings::{Control, MenuKey, Settings};
use crate::sound::{GameAudio, Tune};
use crate::story::{Campaign, Chapter};
use downbeat_handles::{ExitReport, Frontend};
use downbeat_library::{Folders, Output};
use downbeat_library::{Library, Song, SongPictures};
use downbeat_view::{Hint, Quality, View};

const NOTICE_TIME: Duration = Duration::from_secs(6);

/// Draws views as the window would, at a size and quality, and writes their rows of red, green, blue
/// and unused bytes. The game knows no GPU, so it is given this for its videos.
pub type DrawFrames = Arc<
    dyn Fn([u32; 2], Quality, &mut dyn Iterator<Item = View>, &mut dyn Write) -> anyhow::Result<()>
        + Send
        + Sync,
>;

pub(crate) struct Context {
    /// When the event being handled was noticed. Pages never read a clock themselves.
    pub now: Instant,
    /// All of the game's chance: bots, shuffles and the random song. Tests seed it.
    pub dice: fastrand::Rng,
    pub frontend: Frontend,
    pub folders: Folders,
    pub settings: Settings,
    pub library: Library,
    pub audio: GameAudio,
    /// The background and skin of the latest lane level.
    pub dressing: Dressing,
    /// Whether the last press came from a pad, so that hints name its buttons.
    pub on_pad: bool,
    /// Where the command line wants each play's replay, and whether one has been written there.
    pub record: Option<(Output, bool)>,
    /// The save slot that is being played.
    pub campaign: Option<Campaign>,
    /// The online room that the player is in.
    pub visit: Option<Visit>,
    pub dial: Dial,
    /// The line on screen, and when it goes.
    pub notice: Option<(String, Instant)>,
    pub exit_report: ExitReport,
    /// `None` in a build with no window.
    pub draw_frames: Option<DrawFrames>,
}

impl Context {
    pub fn new(
        folders: Folders,
        settings: Settings,
        frontend: Frontend,
        conductor: Conductor,
        now: Instant,
    ) -> Self {
        Self {
            now,
            dice: fastrand::Rng::with_seed(0),
            frontend,
            audio: GameAudio::new(conductor, &settings),
            library: Library::open(&folders),
            folders,
            settings,
            dressing: Default::default(),
            on_pad: false,
            record: None,
            campaign: None,
            visit: None,
            dial: Dial::none(),
            notice: None,
            exit_report: ExitReport::default(),
            draw_frames: None,
        }
    }

    pub fn has_window(&self) -> bool {
        self.frontend == Frontend::Window
    }

    pub fn is_tap_only(&self) -> bool {
        self.frontend == Frontend::Terminal { key_releases: false }
    }

    /// A play that has begun keeps its rules.
    pub fn learn_of_releases(&mut self, key_releases: bool) {
        self.frontend = Frontend::Terminal { key_releases };
        if !key_releases {
            self.tell("This terminal does not report key releases, so plays will be tap-only.");
        }
    }

    pub fn tell(&mut self, line: impl Into<String>) {
        self.notice = Some((line.into(), self.now + NOTICE_TIME));
    }

    /// Tells of something wrong with a file, which is said again on leaving.
    pub fn warn(&mut self, line: String) {
        self.exit_report.warnings.push(line.clone());
        self.tell(line);
    }

    pub fn tell_of_rescue(&mut self) {
        if let Some(line) = self.library.take_notice() {
            self.warn(line);
        }
    }

    /// Shows the error, if there is one.
    pub fn tried<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.tell(format!("{error:#}"))).ok()
    }

    /// The same for something that should have been stored, which is said again on leaving.
    pub fn tried_saving<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        let loss = result.as_ref().err().map(|error| format!("{error:#}"));
        let is_new = |loss: &String| !self.exit_report.losses.contains(loss);
        let loss = loss.filter(is_new);
        self.exit_report.losses.extend(loss);
        self.tried(result)
    }

    /// Applies a change at once, and returns whether it could be saved too.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> bool {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return true;
        }
        if self.settings.sound.device != before.sound.device {
            self.audio.conductor.switch_device(self.settings.sound.device());
        }
        self.audio.apply(&self.settings);
        self.tried_saving(self.settings.save(&before, &self.folders.settings())).is_some()
    }

    /// Starts reading what a lane level is drawn with.
    pub fn dress(&mut self, pictures: Option<SongPictures>, lanes: u8) {
        let skin = skin_path(&self.settings, &self.folders).map(|path| (path, lanes));
        self.dressing.want(pictures, skin, self.has_window());
    }

    pub fn play_title_loop(&mut self) {
        if !self.audio.is_playing(&Tune::Title) {
            self.play_under_menu(Tune::Title, Song::built_in(&TITLE_LOOP).on_repeat(), Time::ZERO);
        }
    }

    pub fn play_backing(&mut self, chapter: &Chapter) {
        let backing = chapter.backing();
        let tune = Tune::Backing(backing.id);
        if !self.audio.is_playing(&tune) {
            let song = Song::built_in(backing);
            let stems = self.tried(song.stems()).unwrap_or_default().sources;
            let music = Music { stems, tempo: song.endless_tempo() };
            self.audio.play_on_next_bar(tune, music, self.now, &self.settings);
        }
    }

    /// Changes the save, and stores it at once.
    pub fn change_campaign<T>(&mut self, change: impl FnOnce(&mut Campaign) -> T) -> Option<T> {
        let campaign = self.campaign.as_mut()?;
        let changed = change(campaign);
        let stored = campaign.store(&self.library);
        self.tried_saving(stored.context("the story was not saved"));
        Some(changed)
    }

    /// `chart` is one with audio of its own, such as a copy at another rate.
    pub fn play_preview(&mut self, song: &Song, chart: Option<usize>) -> anyhow::Result<()> {
        let tune = Tune::Preview(song.id.clone(), chart);
        if !self.audio.is_playing(&tune) {
            let (music, from) = song.preview(chart)?;
            self.play_under_menu(tune, music, from);
        }
        Ok(())
    }

    fn play_under_menu(&mut self, tune: Tune, music: Music, from: Time) {
        let cue = Cue { from, rate: Rate::NORMAL, fade_in: Duration::from_millis(300) };
        self.audio.play(tune, music, cue, &self.settings);
    }

    pub fn hint(&self, controls: &[Control], does: &str) -> Hint {
        self.settings.keys.hint(controls, does, self.on_pad)
    }

    /// One hint for each entry, whose keys are shown together.
    pub fn menu_hints(&self, entries: &[(&[MenuKey], &str)]) -> Vec<Hint> {
        self.settings.keys.menu_hints(entries, self.on_pad)
    }
}
