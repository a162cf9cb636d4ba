//! The whole game as a state machine: events and the time go in, and snapshots come out. It has no
//! thread and reads no clock, so tests can step it by hand.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_audio::{Conductor, DeviceChange};

use super::launch::{Launch, Prepared};
use super::snapshot::Snapshot;
use crate::context::Context;
use crate::online::{Dial, Way};
use crate::pages::{CalibrationPage, Next, Page, PageView, PlayPage, Press, TitlePage, WatchPage};
use crate::pages::{LoadingPage, RoomPage, SlotsPage, SongSelectPage, mouse, page_for};
use crate::play::keep_match;
use crate::settings::MenuKey;
use downbeat_handles::{Frontend, Interruption, Key, Message, Motion};
use downbeat_view::Target;

/// How often the Conductor is looked after under a menu.
const MENU_WAKE: Duration = Duration::from_millis(50);
/// Focus that is back within this has only flickered, as xterm's does when it is first given it.
const FOCUS_FLICKER: Duration = Duration::from_millis(80);
/// Keyboards repeat faster than this, and fingers do not.
const REPEAT_GAP: Duration = Duration::from_millis(45);

pub(crate) struct Flow {
    pub context: Context,
    /// The last is on screen. With none, the game has ended.
    pages: Vec<Box<dyn Page>>,
    opened: Instant,
    updated: Instant,
    last_key: Option<(Key, Instant)>,
    /// What the key that is about to come types.
    typed: Option<char>,
    /// When a loss of focus will count, unless it is back by then.
    unfocused_at: Option<Instant>,
    hovered: Option<Target>,
    anchor: Option<usize>,
    /// `None` when it must be made again.
    picture: Option<Arc<PageView>>,
}

impl Flow {
    pub fn new(
        game: Prepared,
        frontend: Frontend,
        (conductor, dial): (Conductor, Dial),
        now: Instant,
    ) -> Result<Self> {
        let Prepared { launch, stems, folders, settings, mistakes, record, draw_frames, dice } =
            game;
        let record = record.map(|output| (output, false));
        let mut context = Context {
            record,
            draw_frames,
            dial,
            dice,
            ..Context::new(folders, settings, frontend, conductor, now)
        };
        let silent =
            context.audio.why_silent().map(|why| format!("No audio, so playing silently: {why}"));
        let page: Box<dyn Page> = match launch {
            Launch::Title => Box::<TitlePage>::default(),
            Launch::Story | Launch::StoryShow { .. } => Box::<SlotsPage>::default(),
            Launch::Calibrate => Box::<CalibrationPage>::default(),
            Launch::Choose(song) => {
                context.library.remember(&song);
                Box::new(SongSelectPage::on(&context, &song))
            }
            Launch::Play(request) => {
                context.library.remember(&request.song);
                Box::new(PlayPage::prepared(&mut context, request, stems)?)
            }
            Launch::Online(arrival) => {
                if let Way::Host(request) = &arrival.way {
                    context.library.remember(&request.song);
                }
                Box::new(RoomPage::new(&mut context, arrival)?)
            }
            Launch::Watch(replay) => Box::new(WatchPage::new(&mut context, replay, None)),
        };
        if let Some(line) = context.library.problem.clone().or(silent) {
            context.tell(line);
        }
        mistakes.into_iter().for_each(|mistake| context.warn(mistake));
        context.tell_of_rescue();
        let mut flow = Self {
            context,
            pages: Vec::new(),
            opened: now,
            updated: now,
            last_key: None,
            typed: None,
            unfocused_at: None,
            hovered: None,
            anchor: None,
            picture: None,
        };
        flow.go(Next::Open(page));
        Ok(flow)
    }

    /// What is being played on screen.
    pub fn play(&self) -> Option<&downbeat_sim::Play> {
        self.pages.last()?.play()
    }

    pub fn is_busy(&self) -> bool {
        let Context { dressing, visit, .. } = &self.context;
        let is_working = dressing.is_busy() || visit.as_ref().is_some_and(|it| it.is_searching());
        self.pages.last().is_some_and(|page| page.is_busy() || is_working)
    }

    pub fn has_ended(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn handle(&mut self, message: Message, now: Instant) {
        let (context, Some(page)) = (&mut self.context, self.pages.last_mut()) else { return };
        context.now = now;
        self.picture = None;
        match message {
            Message::Key { at, key, motion, place } => {
                if let (Some(place), Key::Char(typed)) = (place, key) {
                    context.settings.keys.layout.learn(place, typed);
                }
                (context.on_pad, self.hovered, self.anchor) = (key.is_pad(), None, None);
                let menu = context.settings.keys.menu_key(key).filter(|key| match motion {
                    Motion::Down => true,
                    Motion::Repeat => *key <= MenuKey::Right,
                    Motion::Up => false,
                });
                let previous = self.last_key.replace((key, at));
                let gap = previous.filter(|(last, _)| *last == key).map(|(_, then)| at - then);
                let may_repeat = context.is_tap_only() && !key.is_pad();
                let is_rapid = may_repeat && gap.is_some_and(|gap| gap < REPEAT_GAP);
                let (typed, row) = (self.typed.take(), None);
                let next = page.key(context, Press { at, key, motion, menu, is_rapid, typed, row });
                self.go(next);
            }
            Message::Interrupt(Interruption::FocusLost) if !context.has_window() => {
                self.unfocused_at = Some(now + FOCUS_FLICKER)
            }
            Message::Typed(character) => self.typed = Some(character).filter(|it| !it.is_control()),
            Message::KeyReleases(key_releases) => context.learn_of_releases(key_releases),
            Message::Pasted(text) => page.paste(&text),
            Message::Wake => {}
            Message::FocusGained => self.unfocused_at = None,
            Message::Interrupt(why) => page.interrupt(context, why),
            Message::Point(pointing) => {
                (context.on_pad, self.hovered) = (false, pointing.target);
                self.anchor = mouse::anchor(self.anchor, &**page, context, pointing);
                let next = mouse::point(&mut **page, context, pointing);
                self.go(next);
            }
            Message::Open(_)
                if page.play().is_some()
                    || context.campaign.is_some()
                    || context.visit.is_some() =>
            {
                context.tell("Go back to the menus to open that.")
            }
            Message::Open(path) => {
                let page = page_for(context, &path);
                let next = context.tried(page).map_or(Next::Stay, Next::Open);
                self.go(next);
            }
            Message::Notice(line) => context.tell(line),
            Message::Quit => {
                // Each hears from the one above, which may have ended a fight that sets a record.
                self.pages.drain(..).rev().fold(None, |reply, mut page| {
                    reply.into_iter().for_each(|reply| page.answered(reply));
                    page.closed(context)
                });
            }
        }
    }

    /// Call after each batch of messages, and at `next_wake`.
    pub fn update(&mut self, now: Instant) {
        // If the whole process was stopped, so was the music, and the clock must hear of it first.
        if now > std::mem::replace(&mut self.updated, now) + 2 * MENU_WAKE {
            self.context.now = now;
            self.look_after_sound();
        }
        let (context, Some(page)) = (&mut self.context, self.pages.last_mut()) else { return };
        context.now = now;
        let has_news = context.visit.as_mut().is_some_and(|it| it.update(now, &context.folders));
        if has_news || page.next_wake(context).is_some() {
            self.picture = None;
        }
        if self.unfocused_at.take_if(|at| *at <= now).is_some() {
            page.interrupt(context, Interruption::FocusLost);
        }
        // First, so that nothing comes between a key and its sound.
        let next = page.update(context);
        self.go(next);
        self.look_after_sound();
        let played = self.context.visit.as_mut().map(|visit| std::mem::take(&mut visit.played));
        played.into_iter().flatten().for_each(|played| keep_match(&mut self.context, &played));
        if let Some(line) = self.context.dressing.look_in() {
            self.context.tell(line);
        }
        self.context.notice.take_if(|(_, until)| *until <= now);
    }

    fn look_after_sound(&mut self) {
        let (context, Some(page)) = (&mut self.context, self.pages.last_mut()) else { return };
        let change = context.audio.conductor.poll(context.now);
        context.audio.follow_entry();
        if context.audio.has_changed_device() || change.is_some() {
            context.audio.apply(&context.settings);
            self.picture = None;
        }
        match change {
            Some(DeviceChange::Lost) => {
                context.tell("The audio device was lost. Waiting for it to come back.");
                page.interrupt(context, Interruption::SoundLost);
            }
            Some(DeviceChange::Back) => {
                context.tell("The sound is back.");
                page.sound_is_back(context);
            }
            None => {}
        }
        if let Some(error) = context.audio.conductor.take_error() {
            context.tell(error.to_string());
        }
    }

    fn go(&mut self, next: Next) {
        let (closes, opens) = match next {
            Next::Stay => return,
            Next::Open(page) => (false, Some(page)),
            Next::Replace(page) => (true, Some(page)),
            Next::Close => (true, None),
        };
        let closed = self.pages.pop_if(|_| closes);
        let reply = closed.and_then(|mut page| page.closed(&mut self.context));
        if let Some((page, reply)) = self.pages.last_mut().zip(reply) {
            page.answered(reply);
        }
        self.pages.extend(opens.map(|page| LoadingPage::before(&mut self.context, page)));
        if let Some(page) = self.pages.last_mut() {
            page.shown(&mut self.context);
        }
        (self.opened, self.picture, self.hovered, self.anchor) =
            (self.context.now, None, None, None);
    }

    pub fn next_wake(&self) -> Instant {
        let idle = self.context.now + MENU_WAKE;
        let wanted = self.pages.last().and_then(|page| page.next_wake(&self.context));
        wanted.map_or(idle, |wanted| wanted.min(idle))
    }

    /// `None` once the game has ended.
    pub fn snapshot(&mut self) -> Option<Snapshot> {
        let (context, page) = (&self.context, self.pages.last()?);
        let picture = self.picture.get_or_insert_with(|| Arc::new(page.picture(context)));
        Some(Snapshot {
            picture: picture.clone(),
            clock: Some(context.audio.conductor.clock()),
            tempo: context.audio.tempo.clone(),
            notice: context.notice.as_ref().map(|(line, _)| line.clone()),
            hovered: self.hovered,
            anchor: self.anchor,
            look: context.settings.look(),
            art: context.dressing.art(),
            opened: self.opened,
        })
    }
}
