//! Reading a scene: typed text, choices, the backlog, skip and auto-advance.

use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_synth::Sound;

use crate::context::Context;
use crate::pages::cursor::{BACK, CONFIRM, UP_DOWN, stepped};
use crate::pages::{Next, PageContent, PageView, Press};
use crate::settings::MenuKey;
use crate::story::{Scene, Spoken, Variables};
use downbeat_view::{Dialogue, Line, Portrait, Screen};

const PER_LETTER: Duration = Duration::from_millis(16);
/// Auto-advance waits this long, and so much for each letter: about 180 words a minute.
const AUTO_WAIT: (Duration, Duration) = (Duration::from_millis(900), Duration::from_millis(48));
const SKIP_WAIT: Duration = Duration::from_millis(70);
/// A press meant to hurry the line before must not also make a choice.
const CHOICE_GUARD: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    ByHand,
    Auto,
    Skip,
}

pub(super) struct Talk {
    /// `None` between scenes, when a line that cannot be hurried may stand.
    scene: Option<Scene>,
    finished: Option<Variables>,
    /// As a save keeps it.
    pub bookmark: Vec<usize>,
    /// The last is on screen.
    said: Vec<Line>,
    said_at: Instant,
    whole_at: Instant,
    /// Each with when they came on.
    cast: [Option<(Portrait, Instant)>; 2],
    choices: Vec<String>,
    choice: usize,
    pace: Pace,
    /// How many lines back the backlog is scrolled, while it is open.
    looking_back: Option<usize>,
}

impl Talk {
    pub fn new(now: Instant) -> Self {
        Self {
            scene: None,
            finished: None,
            bookmark: Vec::new(),
            said: Vec::new(),
            said_at: now,
            whole_at: now,
            cast: [None; 2],
            choices: Vec::new(),
            choice: 0,
            pace: Pace::ByHand,
            looking_back: None,
        }
    }

    pub fn begin(&mut self, scene: Scene, now: Instant) -> Result<()> {
        (self.scene, self.cast) = (Some(scene), [None; 2]);
        self.bookmark.clear();
        self.advance(now)
    }

    /// Reads the scene that has just begun as far as it was read before. Its lines may have changed since.
    pub fn catch_up(&mut self, bookmark: &[usize], now: Instant) -> Result<()> {
        bookmark.iter().try_for_each(|choice| {
            self.choice = (*choice).min(self.choices.len().saturating_sub(1));
            self.go_past(now)
        })
    }

    fn go_past(&mut self, now: Instant) -> Result<()> {
        self.bookmark.push(self.choice);
        self.advance(now)
    }

    /// Shows a line that is no part of a scene.
    pub fn announce(&mut self, text: &str, now: Instant) {
        self.say(Spoken::narration(text), now);
        self.whole_at = now;
        // Nobody wants the next scene skipped unseen.
        if self.pace == Pace::Skip {
            self.pace = Pace::ByHand;
        }
    }

    /// The variables that a scene has just ended on.
    pub fn take_finished(&mut self) -> Option<Variables> {
        self.finished.take()
    }

    fn advance(&mut self, now: Instant) -> Result<()> {
        let Some(scene) = &mut self.scene else { return Ok(()) };
        if !self.choices.is_empty() {
            scene.choose(self.choice)?;
            self.said
                .push(Line { speaker: None, text: format!("» {}", self.choices[self.choice]) });
        }
        let line = scene.next_line()?;
        (self.choices, self.choice) = (scene.choices(), 0);
        match line {
            Some(spoken) => self.say(spoken, now),
            None if self.choices.is_empty() => {
                self.finished = self.scene.take().map(|s| s.variables())
            }
            None => {}
        }
        Ok(())
    }

    fn say(&mut self, Spoken { line, mood }: Spoken, now: Instant) {
        if let Some(speaker) = line.speaker {
            let place_of = |wanted: &dyn Fn(Option<Portrait>) -> bool| {
                self.cast.iter().position(|place| wanted(place.map(|(portrait, _)| portrait)))
            };
            let own = place_of(&|portrait| portrait.is_some_and(|p| p.speaker == speaker));
            // A newcomer takes an empty place, or else that of whoever did not speak last.
            let last = self.said.iter().rev().find_map(|line| line.speaker);
            let free = place_of(&|portrait| portrait.is_none());
            let quiet = place_of(&|portrait| portrait.map(|p| p.speaker) != last);
            let since = own.and_then(|own| self.cast[own]).map_or(now, |(_, since)| since);
            let portrait = Portrait { speaker, mood, is_speaking: false, age: 0.0 };
            self.cast[own.or(free).or(quiet).unwrap_or(0)] = Some((portrait, since));
        }
        (self.said_at, self.whole_at) = (now, now + PER_LETTER * line.text.chars().count() as u32);
        self.said.push(line);
    }

    fn go_on(&mut self, context: &mut Context) {
        let advanced = self.go_past(context.now);
        context.tried(advanced);
    }

    pub fn is_choosing(&self, now: Instant) -> bool {
        !self.choices.is_empty() && now >= self.whole_at && self.looking_back.is_none()
    }

    pub fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let toggle = |pace| if self.pace == pace { Pace::ByHand } else { pace };
        let is_choosing = self.is_choosing(context.now);
        self.choice = press.row.filter(|row| *row < self.choices.len()).unwrap_or(self.choice);
        let Some(key) = press.menu else { return Next::Stay };
        match (key, self.looking_back) {
            (MenuKey::Up, Some(back)) => {
                self.looking_back = Some((back + 1).min(self.said.len().saturating_sub(1)));
            }
            (MenuKey::Down, Some(back)) => self.looking_back = back.checked_sub(1),
            (_, Some(_)) => (self.looking_back, self.said_at) = (None, context.now),
            (MenuKey::Back, _) => return Next::Close,
            (MenuKey::Up | MenuKey::Down, _) if is_choosing => {
                let step = if key == MenuKey::Up { -1 } else { 1 };
                self.choice = stepped(self.choice, step, self.choices.len());
                context.audio.sound(Sound::MenuMove);
            }
            (MenuKey::Up | MenuKey::Left, _) => self.looking_back = Some(0),
            (MenuKey::Right, _) if press.motion == downbeat_handles::Motion::Down => {
                self.pace = toggle(Pace::Skip)
            }
            (MenuKey::More, _) => self.pace = toggle(Pace::Auto),
            (MenuKey::Confirm, _) if context.now < self.whole_at => self.whole_at = context.now,
            (MenuKey::Confirm, _) if is_choosing && context.now < self.whole_at + CHOICE_GUARD => {}
            (MenuKey::Confirm, _) if !press.is_rapid => {
                context.audio.sound(if is_choosing { Sound::MenuConfirm } else { Sound::MenuMove });
                self.go_on(context);
            }
            _ => {}
        }
        Next::Stay
    }

    /// When the line goes by itself.
    pub fn next_wake(&self) -> Option<Instant> {
        let waits = self.scene.is_none() || !self.choices.is_empty() || self.looking_back.is_some();
        let letters = self.said.last().map_or(0, |line| line.text.chars().count()) as u32;
        match self.pace {
            Pace::Auto if !waits => Some(self.said_at + AUTO_WAIT.0 + AUTO_WAIT.1 * letters),
            Pace::Skip if !waits => Some(self.said_at + SKIP_WAIT),
            _ => None,
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        if self.next_wake().is_some_and(|due| due <= context.now) {
            self.go_on(context);
        }
    }

    pub fn picture(&self, context: &Context, scenery: &str, caption: String) -> PageView {
        let line = self.said.last().cloned().unwrap_or_default();
        let mode = if self.scene.is_none() {
            "Get ready"
        } else {
            ["", "AUTO", "SKIP"][self.pace as usize]
        };
        let still = Dialogue {
            scenery: scenery.into(),
            caption,
            cast: [None; 2],
            typed: line.text.chars().count(),
            line,
            choices: self.choices.clone(),
            choice: self.choice,
            mode: mode.into(),
            backlog: self.looking_back.map(|back| self.said[..self.said.len() - back].to_vec()),
        };
        let (cast, whole_at) = (self.cast, self.whole_at);
        let painter = move |_: &downbeat_audio::Clock, at: Instant| {
            let mut talk = still.clone();
            let untyped = (whole_at - at).div_duration_f32(PER_LETTER).ceil() as usize;
            talk.typed = talk.typed.saturating_sub(untyped);
            talk.choices.retain(|_| untyped == 0);
            talk.cast = cast.map(|place| {
                let (portrait, since) = place?;
                let is_speaking = talk.line.speaker == Some(portrait.speaker);
                Some(Portrait { is_speaking, age: (at - since).as_secs_f32(), ..portrait })
            });
            Screen::Dialogue(talk)
        };
        let backlog = (&[MenuKey::Left][..], "backlog");
        let hints = context.menu_hints(&match (self.looking_back, self.choices.is_empty()) {
            (Some(_), _) => vec![(UP_DOWN, "scroll"), (BACK, "close")],
            (None, false) => vec![(UP_DOWN, "choose"), (CONFIRM, "decide"), backlog],
            (None, true) => {
                let (auto, skip) =
                    ((&[MenuKey::More][..], "auto"), (&[MenuKey::Right][..], "skip"));
                vec![(CONFIRM, "next"), auto, skip, backlog, (BACK, "map")]
            }
        });
        PageView::of(PageContent::Moving(Box::new(painter)), hints)
    }
}
