//! A chapter being told: its scenes, and the way into and out of its sections.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::dialogue::Talk;
use super::save;
use super::street::StreetPage;
use crate::context::Context;
use crate::pages::{Next, Page, PageView, PlayPage, Press, Reply};
use crate::request::Request;
use crate::story::{Chapter, Scene, Staging, Step, Variables, steps};
use downbeat_handles::Interruption;
use downbeat_view::Pointing;

/// How often to look whether the next bar has come.
const BAR_WATCH: Duration = Duration::from_millis(10);

enum ChapterStage {
    /// About to begin the first of the steps that are left.
    Between,
    Talking,
    /// About to open the street.
    Walking,
    /// The section's music enters on the next bar.
    Entering(Box<PlayPage>),
    /// The section's pages, or the street's, are above this one.
    Away {
        is_passed: bool,
    },
}

pub(super) struct ChapterPage {
    chapter: &'static Chapter,
    /// Of `steps()`.
    left: Range<usize>,
    stage: ChapterStage,
    talk: Talk,
    /// Its own copy, so that choices in a chapter played again do not rewrite the past.
    variables: Variables,
    /// Since the last key. A section that then starts is paused for it.
    interruption: Option<Interruption>,
}

impl ChapterPage {
    pub fn new(left: Range<usize>, context: &Context) -> Self {
        let chapter = steps()[left.start].0;
        let variables = save(context).variables_at(left.start);
        let talk = Talk::new(&chapter.scenery, context.now);
        Self { chapter, left, stage: ChapterStage::Between, talk, variables, interruption: None }
    }

    fn step(&self) -> Step {
        steps()[self.left.start].1
    }

    /// Whether this step is new to the party, and not one that is being played again.
    fn is_at_the_front(&self, context: &Context) -> bool {
        self.left.start == save(context).progress()
    }

    fn begin_step(&mut self, context: &mut Context) -> Result<ChapterStage> {
        match self.step() {
            Step::Scene(knot) => {
                self.clear_stage(context.now);
                self.talk.begin(Scene::open(knot, &self.variables)?, context.now)?;
                if self.is_at_the_front(context) {
                    self.talk.catch_up(&save(context).bookmark, context.now)?;
                }
                Ok(ChapterStage::Talking)
            }
            Step::Street(_) => Ok(ChapterStage::Walking),
            Step::Section(section) => {
                self.talk.announce(&section.title, context.now);
                self.talk.staging.face_off(section, context.now);
                let request = Request::for_section(section, save(context))?;
                Ok(ChapterStage::Entering(Box::new(PlayPage::on_next_bar(context, request)?)))
            }
        }
    }

    fn enter(&mut self, context: &mut Context) -> Next {
        let ChapterStage::Entering(mut playing) =
            std::mem::replace(&mut self.stage, ChapterStage::Away { is_passed: false })
        else {
            return Next::Stay;
        };
        if let Some(why) = self.interruption.take() {
            playing.interrupt(context, why);
        }
        Next::Open(playing)
    }

    fn end_scene(&mut self, context: &mut Context, variables: Variables) {
        self.variables.extend(variables);
        let (id, variables) = (self.step().id(), &self.variables);
        context.change_campaign(|campaign| {
            campaign.save.pass_scene(id, variables);
        });
        self.move_on();
    }

    fn clear_stage(&mut self, now: Instant) {
        self.talk.staging = Staging::new(&self.chapter.scenery, now);
    }

    fn move_on(&mut self) {
        self.left.start += 1;
        self.stage = ChapterStage::Between;
    }
}

impl Page for ChapterPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_backing(self.chapter);
        if let ChapterStage::Away { is_passed: true } = self.stage {
            self.clear_stage(context.now);
            self.move_on();
        }
    }

    fn answered(&mut self, reply: Reply) {
        if let (ChapterStage::Away { is_passed }, Reply::Section { is_won }) =
            (&mut self.stage, reply)
        {
            *is_passed |= is_won;
        }
    }

    fn point(&mut self, context: &mut Context, _: Pointing) -> Next {
        self.talk.click(context)
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        self.interruption = None;
        self.talk.key(context, press)
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        context.audio.hush(false);
        let is_reading =
            matches!(self.stage, ChapterStage::Talking) && self.is_at_the_front(context);
        if is_reading && self.talk.bookmark != save(context).bookmark {
            context
                .change_campaign(|campaign| campaign.save.bookmark.clone_from(&self.talk.bookmark));
        }
        None
    }

    fn interrupt(&mut self, _: &mut Context, why: Interruption) {
        self.interruption = Some(why);
    }

    fn sound_is_back(&mut self, _: &mut Context) {
        self.interruption.take_if(|why| *why == Interruption::SoundLost);
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.talk.update(context);
        if let Some(variables) = self.talk.take_finished() {
            self.end_scene(context, variables);
        }
        match &self.stage {
            // The chapter is over, or its section was lost, or that or the street was left.
            ChapterStage::Away { .. } => Next::Close,
            ChapterStage::Between if self.left.is_empty() => Next::Close,
            // A section waits for the loop that it is to come in on.
            ChapterStage::Between
                if matches!(self.step(), Step::Section(_))
                    && context.audio.is_waiting_for_bar() =>
            {
                Next::Stay
            }
            ChapterStage::Between => {
                let begun = self.begin_step(context);
                context.tried(begun).map_or(Next::Close, |stage| {
                    self.stage = stage;
                    Next::Stay
                })
            }
            ChapterStage::Entering(_) if !context.audio.is_waiting_for_bar() => self.enter(context),
            ChapterStage::Walking => {
                self.stage = ChapterStage::Away { is_passed: false };
                Next::Open(Box::new(StreetPage::new(self.chapter, context.now)))
            }
            ChapterStage::Talking | ChapterStage::Entering(_) => Next::Stay,
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        match self.stage {
            ChapterStage::Talking => self.talk.next_wake(),
            _ => Some(context.now + BAR_WATCH),
        }
    }

    fn picture(&self, context: &Context) -> PageView {
        let is_last = self.left.start + 1 >= steps().len();
        let caption = if is_last { "Credits".into() } else { self.chapter.caption() };
        self.talk.picture(context, caption)
    }
}
