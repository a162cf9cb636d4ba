//! The host's part in a match: seating the players, passing their steps on, and keeping the tally.

use super::peer::Door;
use crate::host::{Delivery, Host};
use crate::matches::ledgers_for;
use crate::wire::{Go, MatchCard, Member, MemberId, Message, Misconduct, Run, Seat, Step, ToGuest};

/// Shared among the seats. It paces a watcher who is catching up.
const STEPS_PER_MESSAGE: usize = 2_000;

impl Host {
    fn seat_of(&self, id: MemberId) -> Option<usize> {
        self.room.card.as_ref()?.seat_of(id)
    }

    pub(super) fn start_match(&mut self) {
        let room = &self.room;
        let Some(terms) = room.terms.as_ref().filter(|_| !room.is_playing()) else { return };
        let players = room.next_players();
        let can_referee =
            room.member(MemberId::OWNER).and_then(|it| room.has_song(it)) == Some(true);
        if players.len() < 2 || !can_referee || !players.iter().all(|it| room.is_ready(it)) {
            return;
        }
        let seat = |Member { id, name, stance, .. }: &Member| Seat {
            member: *id,
            name: name.clone(),
            fighter: stance.fighter.clone(),
            is_tap_only: stance.is_tap_only,
        };
        let card = MatchCard {
            number: room.card.as_ref().map_or(1, |last| last.number + 1),
            terms: terms.clone(),
            seats: players.into_iter().map(seat).collect(),
            go: Go::default(),
            is_over: false,
        };
        self.relay_all();
        self.ledgers = ledgers_for(&card);
        self.peers.iter_mut().for_each(|peer| peer.sent = vec![0; card.seats.len()]);
        (self.room.card, self.room.turn) = (Some(card), self.room.turn + 1);
        self.note_round_trips();
        self.announce_room();
    }

    /// Once all who are left are here and waiting.
    pub(super) fn give_the_go(&mut self) {
        let Some(card) = self.room.card.as_ref().filter(|card| !card.is_over) else { return };
        let left = || self.ledgers.iter().zip(&card.seats).filter(|(it, _)| !it.has_ended);
        let is_here = |seat: &Seat| self.room.member(seat.member).is_some_and(|it| !it.is_away);
        if left().all(|(ledger, seat)| ledger.waits.0 > card.go.count && is_here(seat))
            && (card.terms.is_duel() || card.go.count == 0)
            && let Some(from) = left().map(|(ledger, _)| ledger.waits.1).min()
            && let Some(card) = &mut self.room.card
        {
            card.go = Go { count: card.go.count + 1, micros: from.micros() };
            self.announce_room();
        }
    }

    pub(super) fn take_steps(
        &mut self,
        id: MemberId,
        number: u32,
        run: &Run,
        is_datagram: bool,
    ) -> Result<(), Misconduct> {
        let Some(card) = self.room.card.as_ref().filter(|card| card.number == number) else {
            return Ok(());
        };
        let seat = card.seat_of(id).filter(|seat| *seat == usize::from(run.seat));
        let ledger = &mut self.ledgers[seat.ok_or(Misconduct::Garbled)?];
        let known = ledger.steps.len();
        ledger.take(run, is_datagram)?;
        if ledger.waits.0 > card.go.count + 1 {
            return Err(Misconduct::Garbled);
        }
        // A duellist's repeats are passed on too, since the loss may be on the second leg.
        let is_latest = run.first as usize + run.steps.len() == ledger.steps.len();
        if card.terms.is_duel() && is_latest && (is_datagram || ledger.steps.len() > known) {
            let rival = card.seats[1 - usize::from(run.seat)].member;
            let rival = self.peers.iter().find(|it| it.id == rival && it.door == Door::Inside);
            let packet = ToGuest::Steps { number, runs: vec![ledger.latest()] }.as_datagram();
            self.outgoing.extend(rival.map(|rival| Delivery::Send(rival.key, packet)));
        }
        Ok(())
    }

    /// Where to go on from for a member who has `known` steps, and how many of their own are here.
    pub(super) fn catching_up(
        &self,
        id: MemberId,
        known: Option<(u32, Vec<u32>)>,
    ) -> (Vec<usize>, u32) {
        let number = self.room.card.as_ref().map(|card| card.number);
        let counts = known.filter(|(known, _)| Some(*known) == number).map(|(_, counts)| counts);
        let sent = self.ledgers.iter().enumerate().map(|(seat, ledger)| match &counts {
            Some(counts) => counts.get(seat).map_or(0, |it| *it as usize).min(ledger.steps.len()),
            None if self.room.is_playing() => 0,
            None => ledger.steps.len(),
        });
        (sent.collect(), self.seat_of(id).map_or(0, |seat| self.ledgers[seat].steps.len() as u32))
    }

    /// Duellists and the referee are sent each step at once. Returns whether there was any to send.
    pub(super) fn relay(&mut self, to_all: bool) -> bool {
        let Some(card) = &self.room.card else { return false };
        let (share, before) = (STEPS_PER_MESSAGE / self.ledgers.len(), self.outgoing.len());
        for peer in self.peers.iter_mut().filter(|peer| peer.door == Door::Inside) {
            let (own, mut runs) = (card.seat_of(peer.id), Vec::new());
            if !to_all && !(card.terms.is_duel() && (own.is_some() || peer.id == MemberId::OWNER)) {
                continue;
            }
            for (seat, (ledger, sent)) in self.ledgers.iter().zip(&mut peer.sent).enumerate() {
                if own != Some(seat) && *sent < ledger.steps.len() {
                    let end = ledger.steps.len().min(*sent + share);
                    runs.push(ledger.run(std::mem::replace(sent, end)..end));
                }
            }
            if !runs.is_empty() {
                let message = ToGuest::Steps { number: card.number, runs };
                self.outgoing.push(Delivery::Send(peer.key, message.on_stream()));
            }
        }
        self.outgoing.len() > before
    }

    pub(super) fn relay_all(&mut self) {
        while self.relay(true) {}
    }

    pub(super) fn has_played_out(&self, id: MemberId) -> bool {
        self.seat_of(id).is_none_or(|seat| self.ledgers[seat].has_ended)
    }

    pub(super) fn forfeit(&mut self, id: MemberId) {
        if let Some(seat) = self.seat_of(id).filter(|_| self.room.is_playing()) {
            // It is refused only to someone who has quit already.
            _ = self.ledgers[seat].add(Step::Quit);
        }
    }

    /// In a duel the winner stays on, and the loser goes to the back of the queue.
    pub(super) fn finish_match(&mut self, number: u32, winner: Option<MemberId>) {
        let card = self.room.card.as_mut().filter(|card| card.number == number && !card.is_over);
        let Some(card) = card else { return };
        card.is_over = true;
        let members = &mut self.room.members;
        members.iter_mut().filter(|it| Some(it.id) == winner).for_each(|it| it.wins += 1);
        if card.terms.is_duel() {
            members.sort_by_key(|it| card.seat_of(it.id).is_some() && Some(it.id) != winner);
        }
        self.room.turn += 1;
        self.relay(true);
        self.announce_room();
    }
}
