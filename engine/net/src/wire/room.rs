//! A room as its host describes it.

use serde::{Deserialize, Serialize};

use super::parting::Misconduct;
use super::text::{NAME_CHARS_MAX, TITLE_CHARS_MAX, at_most, check};

pub const PLAYERS_MAX: usize = 8;
pub const WATCHERS_MAX: usize = 32;
const ID_CHARS_MAX: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberId(pub u32);

impl MemberId {
    /// The host's own player, who chooses what is played and referees it.
    pub const OWNER: Self = Self(0);
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// Rises whenever everyone has to say again that they are ready.
    pub turn: u32,
    pub terms: Option<Terms>,
    /// In the order in which they get to duel.
    pub members: Vec<Member>,
    /// Only the owner is told of these.
    pub knocks: Vec<Knock>,
    pub is_locked: bool,
    /// The match under way, or the last one.
    pub card: Option<MatchCard>,
}

/// What is to be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub contest: Contest,
    /// The host's id for the song, which is only a hint: the fingerprint decides.
    pub song: String,
    pub title: String,
    pub artist: String,
    /// Of the notes, the tempo map and the rules.
    pub fingerprint: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contest {
    Duel { is_relaxed: bool },
    Race { chart: String, judge: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub stance: Stance,
    /// To the host.
    pub round_trip_ms: u16,
    /// The connection is lost, and may still come back.
    pub is_away: bool,
    pub wins: u32,
}

/// What a member says of themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub is_watching: bool,
    pub fighter: String,
    /// Their terminal reports no releases.
    pub is_tap_only: bool,
    pub song: Option<SongCheck>,
    pub ready_for_turn: Option<u32>,
}

/// What came of looking for a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SongCheck {
    pub fingerprint: u64,
    pub is_found: bool,
}

/// Someone with no invite, who found the room on the local network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    pub id: MemberId,
    pub name: String,
}

/// Who plays what in one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchCard {
    pub number: u32,
    pub terms: Terms,
    pub seats: Vec<Seat>,
    pub go: Go,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub member: MemberId,
    pub name: String,
    pub fighter: String,
    pub is_tap_only: bool,
}

/// The host's word that everyone is waiting, and that the music goes on after a count-in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Go {
    /// How many there have been. It answers each player's `Wait` of the same count.
    pub count: u32,
    /// The earliest place at which anyone is waiting.
    pub micros: i64,
}

impl Room {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_playing(&self) -> bool {
        self.card.as_ref().is_some_and(|card| !card.is_over)
    }

    /// `None` while they are still looking.
    pub fn has_song(&self, member: &Member) -> Option<bool> {
        let (check, terms) = member.stance.song.zip(self.terms.as_ref())?;
        (check.fingerprint == terms.fingerprint).then_some(check.is_found)
    }

    pub fn is_ready(&self, member: &Member) -> bool {
        member.stance.ready_for_turn == Some(self.turn) && self.has_song(member) == Some(true)
    }

    /// Who would play if a match began now.
    pub fn next_players(&self) -> Vec<&Member> {
        let is_duel = self.terms.as_ref().is_some_and(Terms::is_duel);
        let can_play = |member: &&Member| {
            !member.stance.is_watching && !member.is_away && self.has_song(member) != Some(false)
        };
        self.members.iter().filter(can_play).take(if is_duel { 2 } else { PLAYERS_MAX }).collect()
    }

    pub(super) fn check(&self) -> Result<(), Misconduct> {
        at_most(self.members.len(), PLAYERS_MAX + WATCHERS_MAX)?;
        at_most(self.knocks.len(), WATCHERS_MAX)?;
        for member in &self.members {
            check(&member.name, NAME_CHARS_MAX)?;
            member.stance.check()?;
        }
        self.knocks.iter().try_for_each(|knock| check(&knock.name, NAME_CHARS_MAX))?;
        self.terms.iter().try_for_each(Terms::check)?;
        self.card.iter().try_for_each(MatchCard::check)
    }
}

impl Terms {
    pub fn is_duel(&self) -> bool {
        matches!(self.contest, Contest::Duel { .. })
    }

    pub(super) fn check(&self) -> Result<(), Misconduct> {
        if let Contest::Race { chart, judge } = &self.contest {
            check(chart, TITLE_CHARS_MAX)?;
            check(judge, ID_CHARS_MAX)?;
        }
        let names = [&self.song, &self.title, &self.artist];
        names.into_iter().try_for_each(|name| check(name, TITLE_CHARS_MAX))
    }
}

impl Stance {
    pub(super) fn check(&self) -> Result<(), Misconduct> {
        check(&self.fighter, ID_CHARS_MAX)
    }
}

impl MatchCard {
    pub fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.member == member)
    }

    fn check(&self) -> Result<(), Misconduct> {
        let most = if self.terms.is_duel() { 2 } else { PLAYERS_MAX };
        if !(2..=most).contains(&self.seats.len()) {
            return Err(Misconduct::Garbled);
        }
        for seat in &self.seats {
            check(&seat.name, NAME_CHARS_MAX)?;
            check(&seat.fighter, ID_CHARS_MAX)?;
        }
        self.terms.check()
    }
}
