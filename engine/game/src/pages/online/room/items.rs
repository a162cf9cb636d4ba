//! The rows of a room's menu: which there are, and what each says.

use downbeat_content::fighters::Fighter;
use downbeat_net::{Member, MemberId};
use downbeat_view::{Row, Value};

use crate::online::Visit;
use crate::pages::cursor::{button, choice, row};
use crate::request::Mode;

/// Past this round trip between duellists, a blow lands too late to read an opening at full pace.
const SLOW_MS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomItem {
    Knock(MemberId),
    Invite,
    Watch,
    FindSong,
    Ready,
    Fighter,
    Mode,
    Song,
    Pace,
    Chart,
    Judge,
    Role,
    Chat,
    Remove,
    Door,
    Leave,
}

pub(super) fn is_ready(visit: &Visit) -> bool {
    visit.guest.stance().ready_for_turn == Some(visit.guest.room().turn)
}

pub(super) fn fighter(visit: &Visit) -> Fighter {
    Fighter::with_id(&visit.guest.stance().fighter).unwrap_or(Fighter::default_pair()[0])
}

pub(super) fn others(visit: &Visit) -> impl Iterator<Item = &Member> {
    visit.guest.room().members.iter().filter(|member| member.id != MemberId::OWNER)
}

/// The one with this `id` while they are there, and otherwise the first guest.
pub(super) fn singled_out(visit: &Visit, id: Option<MemberId>) -> Option<&Member> {
    others(visit).find(|member| Some(member.id) == id).or(others(visit).next())
}

fn is_slow(visit: &Visit) -> bool {
    let players = visit.guest.room().next_players();
    players.iter().map(|it| u32::from(it.round_trip_ms)).sum::<u32>() > SLOW_MS
}

impl RoomItem {
    pub fn all(visit: &Visit) -> Vec<Self> {
        use RoomItem::*;
        let (guest, room) = (&visit.guest, visit.guest.room());
        let (Some(terms), Some(own), None) = (&room.terms, guest.own(), visit.ending()) else {
            return vec![Leave];
        };
        let (is_owner, is_duel, has_song) = (guest.is_owner(), terms.is_duel(), room.has_song(own));
        let (plays, chooses) = (!own.stance.is_watching, is_owner && !room.is_playing());
        let applies = |item: &Self| match item {
            Watch => room.is_playing() && has_song == Some(true) && guest.seat().is_none(),
            FindSong => has_song == Some(false),
            Ready => plays && has_song != Some(false),
            Fighter => plays && is_duel,
            Mode | Song => chooses,
            Pace => chooses && is_duel,
            Chart | Judge => chooses && !is_duel,
            Invite | Door => is_owner,
            Remove => is_owner && room.members.len() > 1,
            Knock(_) | Role | Chat | Leave => true,
        };
        let rest = [Invite, Watch, FindSong, Ready, Fighter, Mode, Song, Pace, Chart, Judge];
        let knocks = room.knocks.iter().map(|knock| Knock(knock.id));
        knocks.chain(rest).chain([Role, Chat, Remove, Door, Leave]).filter(applies).collect()
    }

    pub fn row(self, visit: &Visit, chosen: Option<MemberId>) -> Row {
        let (room, request) = (visit.guest.room(), visit.request());
        let either = |is_first: bool, words: [&str; 2]| choice(words[usize::from(!is_first)]);
        let alerted = |row: Row, alert: Option<&str>| Row { alert: alert.map(Into::into), ..row };
        match (self, request.map(|request| (&request.song, request.mode))) {
            (Self::Knock(id), _) => {
                let name = room.knocks.iter().find(|it| it.id == id).map_or("", |it| &it.name);
                alerted(button(format!("Let in {name}")), Some("knocks"))
            }
            (Self::Invite, _) => {
                alerted(button("Copy invite"), visit.invite.is_none().then_some("a moment"))
            }
            (Self::Watch, _) => button("Watch the match"),
            (Self::FindSong, _) => alerted(button("Find the song"), Some("missing")),
            (Self::Ready, _) => {
                let has_played = visit.fixture.as_ref().is_some_and(|it| it.seat.is_some());
                row(
                    if has_played { "Rematch" } else { "Ready" },
                    either(is_ready(visit), ["Yes", "No"]),
                )
            }
            (Self::Fighter, _) => row("Fighter", choice(fighter(visit).name())),
            (Self::Mode, mode) => {
                row("Mode", either(matches!(mode, Some((_, Mode::Lanes(_)))), ["Race", "Duel"]))
            }
            (Self::Song, song) => {
                row("Song", Value::Text(song.map(|it| it.0.title.clone()).unwrap_or_default()))
            }
            (Self::Pace, Some((_, Mode::Duel(options)))) => {
                let pace = row("Pace", either(options.is_relaxed(), ["Relaxed", "Full"]));
                alerted(pace, (is_slow(visit) && !options.is_relaxed()).then_some("relax it"))
            }
            (Self::Chart, Some((song, Mode::Lanes(it)))) => {
                row("Chart", choice(&song.charts[it.chart].name))
            }
            (Self::Judge, Some((_, Mode::Lanes(it)))) => {
                row("Judge", choice(it.judge.unwrap_or_default().title()))
            }
            // For the moment that a new choice takes to reach the room.
            (Self::Pace | Self::Chart | Self::Judge, _) => button(format!("{self:?}")),
            (Self::Role, _) => {
                row("You", either(visit.guest.stance().is_watching, ["Watch", "Play"]))
            }
            (Self::Chat, _) => button("Chat"),
            (Self::Remove, _) => {
                row("Remove", choice(singled_out(visit, chosen).map_or("", |it| &it.name)))
            }
            (Self::Door, _) => row("Door", either(room.is_locked, ["Locked", "Open"])),
            (Self::Leave, _) if visit.guest.own().is_none() || visit.ending().is_some() => {
                button("Back")
            }
            (Self::Leave, _) => button("Leave"),
        }
    }

    pub fn help(self, visit: &Visit) -> String {
        match self {
            Self::Knock(_) => "They found your room on this network. Backspace turns them away.",
            Self::Invite => "Anyone who has it can come in, until you lock the door.",
            Self::FindSong => "No song in your library has these notes. Add it, and pick it here.",
            Self::Ready => "The match starts when all who are next to play are ready.",
            Self::Fighter => return format!("{}.", fighter(visit).strength),
            Self::Mode => "Two duel, and the winner stays on. Up to eight race.",
            Self::Song => "Everyone needs their own copy. No file is sent.",
            Self::Pace if is_slow(visit) => {
                "This link is too slow to read an opening at full pace."
            }
            Self::Pace => "Relaxed doubles the time between exchanges.",
            Self::Judge => "Everyone is judged by the same rules.",
            Self::Role => "Up to 8 play and 32 watch.",
            Self::Remove => "Enter puts them out of the room.",
            Self::Door => "Nobody new gets into a locked room, even with the invite.",
            Self::Leave if visit.guest.is_owner() && visit.ending().is_none() => {
                "This closes the room for everyone."
            }
            Self::Watch | Self::Chart | Self::Chat | Self::Leave => "",
        }
        .into()
    }
}
