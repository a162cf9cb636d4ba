//! One stay in a room, as its host or as a guest. It goes on under whatever page is showing.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use downbeat_content::fighters::Fighter;
use downbeat_library::{Folders, Song};
use downbeat_link::{Errand, Invite, LinkEvent, random};
use downbeat_net::{Guest, Match, MemberId, News, Order, SongCheck, Stance, Terms};
use downbeat_sim::ReplayInfo;
use downbeat_text::capitalised;
use downbeat_view::Remark;

use super::finding::find;
use super::line::{Dial, Line};
use super::terms::{about, contest, fitting, seated, setups, terms_of};
use crate::job::Job;
use crate::request::Request;
use crate::settings::Settings;

const REMARKS_MAX: usize = 40;
/// A host that floods must not keep the game from its keys.
const EVENTS_PER_UPDATE: usize = 512;

/// Who comes to a room, and how.
pub struct Arrival {
    pub way: Way,
    /// By default, the one in the settings.
    pub name: Option<String>,
    pub fighter: Fighter,
}

pub enum Way {
    /// With what is to be played first.
    Host(Request),
    Join {
        invite: Invite,
        is_watching: bool,
    },
}

/// A match that has begun on this machine.
#[derive(Clone)]
pub(crate) struct Fixture {
    pub number: u32,
    /// With a duel's fighters and players.
    pub request: Request,
    /// `None` for a spectator.
    pub seat: Option<usize>,
}

/// A match that has ended, or been left.
pub(crate) struct Played {
    pub fixture: Fixture,
    pub bout: Box<Match>,
}

impl Fixture {
    pub fn about(&self, bout: &Match, seat: usize) -> ReplayInfo {
        about(&self.request, &bout.card, (seat, self.seat))
    }
}

impl Played {
    /// Whose play is kept: a player's own, or for a spectator the leader's.
    pub fn seat(&self) -> usize {
        self.fixture.seat.unwrap_or(self.bout.standings()[0])
    }

    /// Such as "Red won".
    pub fn verdict(&self) -> String {
        let (bout, name) = (&self.bout, |seat: usize| &self.bout.card.seats[seat].name);
        match bout.winner() {
            Some(seat) if bout.is_duel() && !bout.play(seat).sim().is_over() => {
                format!("{} won, as {} did not finish", name(seat), name(1 - seat))
            }
            Some(seat) => format!("{} won", name(seat)),
            None if bout.is_over() => "Nobody won".into(),
            None => "The match was cut short".into(),
        }
    }
}

pub(crate) struct Visit {
    line: Box<dyn Line>,
    pub guest: Guest,
    opened: Instant,
    /// The owner's, once the room is open.
    pub invite: Option<Invite>,
    /// Oldest first.
    pub remarks: VecDeque<Remark>,
    failure: Option<String>,
    /// The owner's choice, until the host can be told of it.
    offer: Option<Terms>,
    /// The room's song, with the fingerprint that it has here.
    found: Option<(u64, Request)>,
    sought: Option<u64>,
    search: Option<Job<Option<Request>>>,
    /// The latest to have begun.
    pub fixture: Option<Fixture>,
    /// Until they are stored.
    pub played: Vec<Played>,
    /// Those who have been announced.
    known: Vec<MemberId>,
}

impl Visit {
    pub fn open(
        Arrival { way, name, fighter }: Arrival,
        (dial, settings): (&Dial, &Settings),
        is_tap_only: bool,
        now: Instant,
    ) -> Result<Self> {
        let name = name.unwrap_or_else(|| settings.online.name.clone());
        let is_watching = matches!(way, Way::Join { is_watching: true, .. });
        let stance =
            Stance { is_watching, fighter: fighter.id().into(), is_tap_only, ..<_>::default() };
        let guest = |secret| anyhow::Ok(Guest::new(&name, stance, secret, random()?));
        let (guest, errand, offer) = match way {
            Way::Host(request) => {
                let request = contest(request.song, request.mode).settled(settings.judge);
                let offer = (terms_of(&request)?, request);
                (guest(None)?.owner(), Errand::Host { name }, Some(offer))
            }
            Way::Join { invite, .. } => (guest(invite.secret)?, Errand::Join(invite), None),
        };
        let line = dial.open(settings, errand)?;
        let (invite, remarks, failure, sought, search, fixture, played, known) = <_>::default();
        let found = offer.as_ref().map(|(terms, request)| (terms.fingerprint, request.clone()));
        let offer = offer.map(|(terms, _)| terms);
        Ok(Self {
            line,
            guest,
            opened: now,
            invite,
            remarks,
            failure,
            offer,
            found,
            sought,
            search,
            fixture,
            played,
            known,
        })
    }

    /// Why the stay has ended, once it has.
    pub fn ending(&self) -> Option<String> {
        self.failure.clone().or_else(|| self.guest.parting().map(ToString::to_string))
    }

    /// The room's song as it is here, or for the owner the latest that was chosen.
    pub fn request(&self) -> Option<&Request> {
        self.found.as_ref().map(|(_, request)| request)
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// For the owner.
    pub fn choose(&mut self, request: Request) -> Result<()> {
        let terms = terms_of(&request)?;
        (self.found, self.offer) = (Some((terms.fingerprint, request)), Some(terms));
        Ok(())
    }

    /// Returns whether this is the song that the room wants.
    pub fn try_song(&mut self, song: Arc<Song>) -> bool {
        let request = self.guest.room().terms.as_ref().and_then(|terms| fitting(song, terms));
        let is_found = request.is_some();
        if is_found {
            self.take_finding(request);
        }
        is_found
    }

    pub fn set_ready(&mut self, is_ready: bool) {
        let turn = self.guest.room().turn;
        self.guest.change_stance(|stance| stance.ready_for_turn = is_ready.then_some(turn));
    }

    /// The match with this number, while it is the latest.
    pub fn bout(&self, number: u32) -> Option<&Match> {
        self.guest.current().filter(|bout| bout.card.number == number && bout.has_begun())
    }

    /// Takes in what has arrived. Returns whether anything had.
    pub fn update(&mut self, now: Instant, folders: &Folders) -> bool {
        let events: Vec<_> =
            std::iter::from_fn(|| self.line.next_event()).take(EVENTS_PER_UPDATE).collect();
        let has_news = !events.is_empty() || self.is_searching();
        for event in events {
            self.hear(event);
            // Before a later packet can bring the next match.
            self.take_news();
            self.follow_terms(folders);
            self.begin_match();
        }
        if let Some(terms) = self.offer.take_if(|_| self.guest.is_connected()) {
            self.guest.order(Order::Choose(terms));
        }
        if let Some(found) = Job::finished(&mut self.search) {
            self.take_finding(found.ok().flatten());
        }
        self.begin_match();
        self.announce_newcomers();
        self.send(now);
        has_news
    }

    /// Sends what the guest has to say.
    pub fn send(&mut self, now: Instant) {
        let packets = self.guest.update(now.saturating_duration_since(self.opened));
        packets.into_iter().for_each(|packet| self.line.send(packet));
        self.take_news();
    }

    /// Returns the matches that have still to be stored.
    pub fn leave(mut self, now: Instant) -> Vec<Played> {
        self.guest.leave();
        self.send(now);
        self.played
    }

    fn hear(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Invite(invite) => self.invite = Some(invite),
            LinkEvent::Connected => self.guest.connected(),
            LinkEvent::Packet(packet) => self.guest.receive(&packet),
            LinkEvent::Disconnected => self.guest.disconnected(),
            LinkEvent::Parted(why) => self.guest.part(why),
            LinkEvent::Notice(line) => self.note(line),
            LinkEvent::Failed(why) => {
                self.guest.leave();
                self.failure = Some(why);
            }
            LinkEvent::Nearby(_) => {}
        }
    }

    fn take_news(&mut self) {
        for news in self.guest.take_news() {
            match news {
                News::Chat { name, text } => self.add_remark(Remark { name, text }),
                News::Gone { name, why } => self.note(&why.told_of(&name)),
                News::Played(bout) => {
                    let fixture = self.fixture.clone().filter(|it| it.number == bout.card.number);
                    let Some(played) = fixture.map(|fixture| Played { fixture, bout }) else {
                        continue;
                    };
                    self.note(&played.verdict());
                    self.played.push(played);
                }
            }
        }
    }

    fn note(&mut self, line: &str) {
        self.add_remark(Remark { name: String::new(), text: capitalised(line) });
    }

    fn add_remark(&mut self, remark: Remark) {
        self.remarks.push_back(remark);
        self.remarks.drain(..self.remarks.len().saturating_sub(REMARKS_MAX));
    }

    fn announce_newcomers(&mut self) {
        let members = &self.guest.room().members;
        let known = std::mem::replace(&mut self.known, members.iter().map(|it| it.id).collect());
        let is_new = |id| !known.is_empty() && !known.contains(id);
        let lines: Vec<_> = members
            .iter()
            .filter(|it| is_new(&it.id))
            .map(|it| format!("{} came in", it.name))
            .collect();
        lines.iter().for_each(|line| self.note(line));
    }

    fn follow_terms(&mut self, folders: &Folders) {
        let Some(terms) = &self.guest.room().terms else { return };
        if self.sought.replace(terms.fingerprint) == Some(terms.fingerprint) {
            return;
        }
        // Most changes are of the pace or the chart, and keep the song.
        match self.request().and_then(|known| fitting(known.song.clone(), terms)) {
            Some(request) => self.take_finding(Some(request)),
            None => {
                let (terms, folders) = (terms.clone(), folders.clone());
                self.search = Some(Job::start(move |progress| find(&terms, &folders, progress)));
            }
        }
    }

    fn take_finding(&mut self, request: Option<Request>) {
        let Some(fingerprint) = self.sought else { return };
        let check = SongCheck { fingerprint, is_found: request.is_some() };
        (self.found, self.search) = (request.map(|request| (fingerprint, request)), None);
        self.guest.change_stance(|stance| stance.song = Some(check));
    }

    fn begin_match(&mut self) {
        let bout = self.guest.current().filter(|bout| !bout.has_begun());
        let (Some(card), Some((fingerprint, request))) = (bout.map(|it| &it.card), &self.found)
        else {
            return;
        };
        let (number, seat) = (card.number, self.guest.seat());
        // A host could give a race's fingerprint to a duel.
        let is_alike = request.chart().is_none() == card.terms.is_duel();
        if *fingerprint == card.terms.fingerprint && is_alike {
            let request = seated(request, card, seat);
            if let Ok(setups) = setups(&request, card) {
                self.guest.begin(setups);
                self.fixture = Some(Fixture { number, request, seat });
            }
        }
    }
}
