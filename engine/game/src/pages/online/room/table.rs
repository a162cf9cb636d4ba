//! Who is in a room, and how each stands.

use downbeat_content::fighters::Fighter;
use downbeat_net::{Member, MemberId, Room};
use downbeat_view::{RoomRow, RoomView};

use crate::online::Visit;

/// With no menu or chat.
pub(super) fn of(visit: &Visit) -> RoomView {
    let (room, own) = (visit.guest.room(), visit.guest.own().map(|own| own.id));
    let (watchers, players): (Vec<_>, Vec<_>) =
        room.members.iter().partition(|it| it.stance.is_watching);
    let is_duel = room.terms.as_ref().is_some_and(|terms| terms.is_duel());
    let row = |member: &Member| {
        let fighter = Fighter::with_id(&member.stance.fighter).filter(|_| is_duel);
        let name =
            fighter.map_or(member.name.clone(), |it| format!("{} · {}", member.name, it.name()));
        let link = if member.id == MemberId::OWNER {
            "host".into()
        } else {
            format!("{} ms", member.round_trip_ms)
        };
        let cells = [member.wins.to_string(), link, state(room, member).into()];
        RoomRow { name, cells, is_own: Some(member.id) == own, is_lit: room.is_ready(member) }
    };
    let names: Vec<_> = watchers.iter().map(|member| &*member.name).collect();
    let aside = match names.len() {
        _ if !visit.guest.is_connected() => {
            "Your connection is lost. Trying again for 30 seconds.".into()
        }
        0 => String::new(),
        count => format!("{count} watching: {}", names.join(", ")),
    };
    let people = players.into_iter().map(row).collect();
    RoomView { columns: ["Wins", "Ping", "Status"], people, aside, ..RoomView::default() }
}

fn state(room: &Room, member: &Member) -> &'static str {
    let is_seated = room.card.as_ref().is_some_and(|card| card.seat_of(member.id).is_some());
    let is_next = room.next_players().iter().any(|next| next.id == member.id);
    match room.has_song(member) {
        _ if member.is_away => "away",
        _ if is_seated && room.is_playing() => "playing",
        None => "looking",
        Some(false) => "no song",
        _ if !is_next => "in line",
        _ if room.is_ready(member) => "ready",
        _ => "not ready",
    }
}
