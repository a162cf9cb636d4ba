//! A chapter's street: things to look at, someone to talk to, the pedlar, a fight, and the way on.

use std::time::Instant;

use downbeat_synth::Sound;
use downbeat_view::{Pointing, Screen, Street as StreetView, Target, speaker_of};

use super::dialogue::Talk;
use super::party::PartyPage;
use super::shop::ShopPage;
use super::{purse, save};
use crate::context::Context;
use crate::pages::cursor::{BACK, CONFIRM, LEFT_RIGHT};
use crate::pages::{Next, Page, PageContent, PageView, PlayPage, Press, Reply};
use crate::request::Request;
use crate::settings::MenuKey;
use crate::story::{Chapter, Deed, Direction, Mark, Role, Scene, Spot, Staging};

/// In hundredths of the stage: from one spot to the next, where the chosen one is seen, and how far
/// short of it the leader stops and each other follows.
const PITCH: f32 = 64.0;
const SEEN_AT: f32 = StreetView::CHOSEN_AT;
const SHORT_OF: f32 = 22.0;
const BEHIND: f32 = 12.0;
const FOE_SIZE: f32 = 0.85;

pub(super) struct StreetPage {
    chapter: &'static Chapter,
    spot: usize,
    /// It has the stage, and a scene while something is being looked at.
    talk: Talk,
    is_passed: bool,
}

fn across(spot: usize) -> f32 {
    SEEN_AT + PITCH * spot as f32
}

impl StreetPage {
    pub fn new(chapter: &'static Chapter, now: Instant) -> Self {
        Self { chapter, spot: 0, talk: Talk::new(&chapter.scenery, now), is_passed: false }
    }

    fn spot(&self) -> &'static Spot {
        &self.chapter.street.spots[self.spot]
    }

    /// The leader first.
    fn party(&self, context: &Context) -> impl Iterator<Item = (Role, f32)> + use<> {
        let (party, front) = (save(context).in_file(self.chapter), across(self.spot) - SHORT_OF);
        let place = move |(who, behind)| {
            (Role(speaker_of(who).id(), 1), front - BEHIND * f32::from(behind))
        };
        party.into_iter().zip(0_u8..).map(place)
    }

    fn set_the_stage(&mut self, context: &Context) {
        let (street, now) = (&self.chapter.street, context.now);
        let mut staging = Staging::new(&self.chapter.scenery, now);
        let mut act = |role, deed| staging.follow(&Direction::Actor(role, deed), now);
        for (index, spot) in street.spots.iter().enumerate() {
            let (role, mut mark) = (spot.role(), Mark::at(across(index)));
            mark.size = if spot.fight { FOE_SIZE } else { 1.0 };
            mark.facing = if spot.is_a_person() { -1.0 } else { 1.0 };
            act(role, Deed::Put(mark));
            if spot.fight && save(context).has_won(&street.fight) {
                act(role, Deed::Keep("fall".into()));
            }
        }
        for (role, across) in self.party(context) {
            act(role, Deed::Put(Mark::at(across)));
        }
        staging.carried = save(context).carried_in(self.chapter);
        staging.cut_to(across(self.spot) - SEEN_AT);
        self.talk.staging = staging;
    }

    fn walk_to(&mut self, context: &mut Context, spot: usize) {
        if spot == self.spot || spot >= self.chapter.street.spots.len() {
            return;
        }
        self.spot = spot;
        context.audio.sound(Sound::MenuMove);
        self.talk.staging.next_line();
        for (role, across) in self.party(context) {
            let deed = Deed::Move(Mark::at(across));
            self.talk.staging.follow(&Direction::Actor(role, deed), context.now);
        }
        self.talk.staging.pan_to(across(spot) - SEEN_AT, context.now);
    }

    fn act(&mut self, context: &mut Context) -> Next {
        let (street, spot) = (&self.chapter.street, self.spot());
        context.audio.sound(Sound::MenuConfirm);
        if let Some(knot) = &spot.knot {
            let scene = Scene::open(knot, save(context).variables_in(self.chapter));
            let begun = scene.and_then(|scene| self.talk.begin(scene, context.now));
            context.tried(begun);
            Next::Stay
        } else if spot.shop {
            Next::Open(Box::new(ShopPage::new(self.chapter, self.backdrop(context))))
        } else if spot.fight {
            let request = Request::for_section(&street.fight, save(context));
            let playing = request.and_then(|request| PlayPage::new(context, request));
            Next::open(context, playing)
        } else {
            self.is_passed = true;
            context.change_campaign(|campaign| campaign.save.pass(&street.id));
            Next::Close
        }
    }

    /// With everyone where they are going.
    fn backdrop(&self, context: &Context) -> Screen {
        let theatre = self.talk.staging.theatre(context.now, None, true);
        Screen::Street(StreetView { theatre, ..self.view(context) })
    }

    fn view(&self, context: &Context) -> StreetView {
        let (street, spot, party) = (&self.chapter.street, self.spot(), save(context).party());
        let (deed, about) = match spot {
            Spot { knot: Some(_), .. } if spot.is_a_person() => ("Talk", String::new()),
            Spot { knot: Some(_), .. } => ("Look", String::new()),
            Spot { shop: true, .. } => ("Shop", "Charms, for grace notes.".into()),
            Spot { fight: true, .. } if save(context).has_won(&street.fight) => {
                ("Fight", "Beaten. It will go again for experience.".into())
            }
            Spot { fight: true, .. } => {
                ("Fight", format!("You can walk past. It has {} grace notes.", street.fight.bounty))
            }
            _ => ("Go on", "The story goes on from here.".into()),
        };
        StreetView {
            theatre: <_>::default(),
            caption: street.name.clone(),
            spots: street.spots.iter().map(|spot| spot.name.clone()).collect(),
            selected: self.spot,
            deed: deed.into(),
            about,
            purse: purse::line(&party),
        }
    }
}

impl Page for StreetPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_backing(self.chapter);
        self.set_the_stage(context);
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if self.talk.is_in_a_scene() {
            if let Next::Close = self.talk.key(context, press) {
                self.talk.break_off();
            }
            return Next::Stay;
        }
        match press.menu {
            Some(MenuKey::Left) => self.walk_to(context, self.spot.saturating_sub(1)),
            Some(MenuKey::Right) => self.walk_to(context, self.spot + 1),
            Some(MenuKey::Confirm) if !press.is_rapid => return self.act(context),
            Some(MenuKey::More) => {
                return Next::Open(Box::new(PartyPage::new(self.backdrop(context))));
            }
            Some(MenuKey::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, pointing: Pointing) -> Next {
        match pointing.target {
            _ if self.talk.is_in_a_scene() => return self.talk.click(context),
            Some(Target::Place(spot)) if spot == self.spot => return self.act(context),
            Some(Target::Place(spot)) => self.walk_to(context, spot),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.talk.update(context);
        if self.talk.take_finished().is_some() {
            self.talk.break_off();
        }
        Next::Stay
    }

    fn next_wake(&self, _: &Context) -> Option<Instant> {
        self.talk.next_wake()
    }

    fn closed(&mut self, _: &mut Context) -> Option<Reply> {
        Some(Reply::Section { is_won: self.is_passed })
    }

    fn picture(&self, context: &Context) -> PageView {
        if self.talk.is_in_a_scene() {
            return self.talk.picture(context, self.chapter.street.name.clone());
        }
        let (view, staging) = (self.view(context), self.talk.staging.clone());
        let deed = view.deed.to_lowercase();
        let party = (&[MenuKey::More][..], "party");
        let hints =
            context.menu_hints(&[(LEFT_RIGHT, "walk"), (CONFIRM, &deed), party, (BACK, "map")]);
        let is_calm = context.settings.look().reduced_motion;
        let painter = move |_: &downbeat_audio::Clock, at: Instant| {
            Screen::Street(StreetView {
                theatre: staging.theatre(at, None, is_calm),
                ..view.clone()
            })
        };
        PageView::of(PageContent::Moving(Box::new(painter)), hints)
    }
}
