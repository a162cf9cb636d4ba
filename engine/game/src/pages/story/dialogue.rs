//! Reading a scene: its directions, typed text, choices, the backlog, skip and auto-advance.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_synth::Sound;

use super::knocking::Knocking;
use crate::context::Context;
use crate::pages::cursor::{BACK, CONFIRM, UP_DOWN, stepped};
use crate::pages::{Next, PageContent, PageView, Press};
use crate::settings::MenuKey;
use crate::story::{Direction, Scene, Spoken, Staging, Variables};
use downbeat_handles::Motion;
use downbeat_view::{Dialogue, Line, Portrait, Screen};

const PER_LETTER: Duration = Duration::from_millis(16);
/// Auto-advance waits this long, and so much for each letter: about 180 words a minute.
const AUTO_WAIT: (Duration, Duration) = (Duration::from_millis(900), Duration::from_millis(48));
const SKIP_WAIT: Duration = Duration::from_millis(70);
/// A press meant to hurry the line before must not also make a choice.
const CHOICE_GUARD: Duration = Duration::from_millis(250);

/// The mouth opens or shuts each time that this many characters have been typed.
const SYLLABLE: usize = 5;
const KNOCK_PROMPT: &str = "Five notes, and then a gap. The last two are yours: knock twice.";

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
    pub staging: Staging,
    /// With when they began to speak.
    portrait: Option<(Portrait, Instant)>,
    /// What is left of a line that waits for the player's knocks.
    withheld: Option<(Knocking, VecDeque<Direction>, Spoken)>,
    /// What the directions have asked to be heard, until the next update.
    sounds: Vec<(Sound, f32)>,
    is_hushed: bool,
    /// Where in `said` the credits begin.
    credits: Option<usize>,
    choices: Vec<String>,
    choice: usize,
    pace: Pace,
    /// How many lines back the backlog is scrolled, while it is open.
    looking_back: Option<usize>,
}

impl Talk {
    pub fn new(scenery: &str, now: Instant) -> Self {
        Self {
            scene: None,
            finished: None,
            bookmark: Vec::new(),
            said: Vec::new(),
            said_at: now,
            whole_at: now,
            staging: Staging::new(scenery, now),
            portrait: None,
            withheld: None,
            sounds: Vec::new(),
            is_hushed: false,
            credits: None,
            choices: Vec::new(),
            choice: 0,
            pace: Pace::ByHand,
            looking_back: None,
        }
    }

    pub fn begin(&mut self, scene: Scene, now: Instant) -> Result<()> {
        self.scene = Some(scene);
        self.bookmark.clear();
        self.advance(now)
    }

    /// Reads the scene that has just begun as far as it was read before. Its lines may have changed since.
    pub fn catch_up(&mut self, bookmark: &[usize], now: Instant) -> Result<()> {
        bookmark.iter().try_for_each(|choice| {
            while let Some((knocking, rest, spoken)) = self.withheld.take() {
                self.direct(knocking, rest, spoken, now);
            }
            self.sounds.clear();
            self.choice = (*choice).min(self.choices.len().saturating_sub(1));
            self.go_past(now)
        })
    }

    pub fn is_in_a_scene(&self) -> bool {
        self.scene.is_some()
    }

    /// Leaves the scene, wherever it has got to, with nobody stuck in a gesture.
    pub fn break_off(&mut self) {
        self.scene = None;
        self.staging.next_line();
        self.stop_skipping();
    }

    /// Nobody wants the next scene skipped unseen.
    fn stop_skipping(&mut self) {
        if self.pace == Pace::Skip {
            self.pace = Pace::ByHand;
        }
    }

    fn go_past(&mut self, now: Instant) -> Result<()> {
        self.bookmark.push(self.choice);
        self.advance(now)
    }

    /// Shows a line that is no part of a scene.
    pub fn announce(&mut self, text: &str, now: Instant) {
        self.say(Spoken::narration(text), now);
        self.whole_at = now;
        self.stop_skipping();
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
            Some(mut spoken) => {
                self.staging.next_line();
                self.staging.carried = scene.carried();
                let directions = std::mem::take(&mut spoken.directions).into();
                self.direct(Knocking::new(now), directions, spoken, now);
            }
            None if self.choices.is_empty() => {
                self.finished = self.scene.take().map(|s| s.variables())
            }
            None => {}
        }
        Ok(())
    }

    /// Follows a line's directions as far as the next knock, or to their end, and then says it.
    fn direct(
        &mut self,
        tune: Knocking,
        mut rest: VecDeque<Direction>,
        spoken: Spoken,
        now: Instant,
    ) {
        while let Some(direction) = rest.pop_front() {
            match direction {
                Direction::Knock => {
                    self.withheld = Some((tune, rest, spoken));
                    return;
                }
                Direction::Sound(sound, gain) => self.sounds.push((sound, gain)),
                Direction::Music(is_on) => self.is_hushed = !is_on,
                Direction::Credits => self.credits = Some(self.said.len()),
                _ => _ = self.staging.follow(&direction, now),
            }
        }
        self.say(spoken, now);
    }

    fn say(&mut self, Spoken { line, mood, .. }: Spoken, now: Instant) {
        let last = self.portrait.filter(|(last, _)| Some(last.speaker) == line.speaker);
        self.portrait = line.speaker.map(|speaker| {
            self.staging.set_mood(speaker, mood);
            let is_bareheaded = self.staging.is_bareheaded(speaker);
            let portrait =
                Portrait { speaker, mood, is_mouth_open: false, is_bareheaded, age: 0.0 };
            (portrait, last.map_or(now, |(_, since)| since))
        });
        (self.said_at, self.whole_at) = (now, now + PER_LETTER * line.text.chars().count() as u32);
        self.said.push(line);
    }

    fn go_on(&mut self, context: &mut Context) {
        let advanced = self.go_past(context.now);
        context.tried(advanced);
    }

    /// A click anywhere goes on, but makes no choice.
    pub fn click(&mut self, context: &mut Context) -> Next {
        let press = Press::of_mouse(context.now, None, Some(MenuKey::Confirm));
        if self.is_choosing(context.now) { Next::Stay } else { self.key(context, press) }
    }

    /// Any key knocks, but for the one that leaves.
    fn knock(&mut self, now: Instant, press: Press) -> Next {
        if press.menu == Some(MenuKey::Back) {
            return Next::Close;
        }
        let is_knock = press.motion == Motion::Down && !press.is_rapid;
        if let Some((tune, rest, spoken)) = self.withheld.take_if(|it| is_knock && it.0.knock(now))
        {
            self.stop_skipping();
            self.direct(tune, rest, spoken, now);
        }
        Next::Stay
    }

    fn is_choosing(&self, now: Instant) -> bool {
        !self.choices.is_empty() && now >= self.whole_at && self.looking_back.is_none()
    }

    pub fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if self.withheld.is_some() {
            return self.knock(context.now, press);
        }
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
            (MenuKey::Right, _) if press.motion == Motion::Down => self.pace = toggle(Pace::Skip),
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
        let waits = self.scene.is_none()
            || !self.choices.is_empty()
            || self.looking_back.is_some()
            || self.withheld.is_some();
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
        for (sound, gain) in self.sounds.drain(..).filter(|_| self.pace != Pace::Skip) {
            context.audio.sound_at(sound, gain, None);
        }
        self.is_hushed &= self.scene.is_some();
        context.audio.hush(self.is_hushed);
    }

    pub fn picture(&self, context: &Context, caption: String) -> PageView {
        let tune = self.withheld.as_ref().map(|(tune, ..)| tune.clone());
        let line = match tune {
            Some(_) => Line { speaker: None, text: KNOCK_PROMPT.into() },
            None => self.said.last().cloned().unwrap_or_default(),
        };
        let before = self.said.len().saturating_sub(tune.is_none().into());
        let credits = self.credits.map(|from| &self.said[from.min(before)..before]);
        let mode = if self.scene.is_none() {
            "Get ready"
        } else {
            ["", "AUTO", "SKIP"][self.pace as usize]
        };
        let still = Dialogue {
            theatre: <_>::default(),
            caption,
            portrait: None,
            knock: None,
            credits: credits.map(|lines| lines.iter().map(|line| line.text.clone()).collect()),
            typed: line.text.chars().count(),
            line,
            choices: self.choices.clone(),
            choice: self.choice,
            mode: mode.into(),
            backlog: self.looking_back.map(|back| self.said[..self.said.len() - back].to_vec()),
        };
        let is_knocking = tune.is_some();
        let portrait = self.portrait.filter(|_| !is_knocking);
        let whole_at = if is_knocking { self.said_at } else { self.whole_at };
        let (staging, is_calm) = (self.staging.clone(), context.settings.look().reduced_motion);
        let painter = move |_: &downbeat_audio::Clock, at: Instant| {
            let mut talk = still.clone();
            let untyped = (whole_at - at).div_duration_f32(PER_LETTER).ceil() as usize;
            talk.typed = talk.typed.saturating_sub(untyped);
            talk.choices.retain(|_| untyped == 0 && !is_knocking);
            let is_mouth_open = untyped > 0 && talk.typed / SYLLABLE % 2 == 1 && !is_calm;
            talk.portrait = portrait.map(|(portrait, since)| Portrait {
                is_mouth_open,
                age: (at - since).as_secs_f32(),
                ..portrait
            });
            talk.knock = tune.as_ref().map(|tune| tune.view(at));
            talk.theatre =
                staging.theatre(at, talk.line.speaker.filter(|_| is_mouth_open), is_calm);
            talk.theatre.is_busy |= is_knocking;
            Screen::Dialogue(talk)
        };
        let backlog = (&[MenuKey::Left][..], "backlog");
        let hints = context.menu_hints(&match (self.looking_back, self.choices.is_empty()) {
            _ if is_knocking => vec![(CONFIRM, "knock"), (BACK, "map")],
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
