//! What the owner's guest decides for the room, since the host itself runs no simulation: who has
//! broken or held up a match, and who has won it.

use std::time::Duration;

use downbeat_sim::Tick;

use crate::matches::Match;
use crate::wire::{Misconduct, Order};

/// Longer than a lost connection has to come back in, with the time to notice the loss.
const PATIENCE: Duration = Duration::from_secs(40);

#[derive(Debug)]
pub(super) struct Referee {
    /// How far each seat's play had come, and since when.
    progress: Vec<((Tick, bool), Duration)>,
    is_ruled_out: Vec<bool>,
    has_finished: bool,
}

impl Referee {
    pub fn new(seats: usize, now: Duration) -> Self {
        let progress = vec![((Tick::FIRST, false), now); seats];
        Self { progress, is_ruled_out: vec![false; seats], has_finished: false }
    }

    pub fn rule(&mut self, bout: &Match, now: Duration) -> Option<Order> {
        let member = |seat: usize| bout.card.seats[seat].member;
        for (seat, (progress, since)) in self.progress.iter_mut().enumerate() {
            let has_moved = bout.card.go.count > 0;
            let latest = (bout.reached(seat), has_moved);
            if std::mem::replace(progress, latest) != latest {
                *since = now;
            }
            let fault = bout
                .fault_of(seat)
                .or_else(|| delay_by(bout, seat).filter(|_| now > *since + PATIENCE));
            if let Some(fault) = fault.filter(|_| !self.is_ruled_out[seat]) {
                self.is_ruled_out[seat] = true;
                // The others were only waiting for this one.
                self.progress.iter_mut().for_each(|(_, since)| *since = now);
                return Some(Order::Drop(member(seat), fault));
            }
        }
        let is_news = bout.is_over() && !std::mem::replace(&mut self.has_finished, true);
        is_news
            .then(|| Order::Finish { number: bout.card.number, winner: bout.winner().map(member) })
    }
}

/// What this seat is doing wrong, if its play is standing still.
fn delay_by(bout: &Match, seat: usize) -> Option<Misconduct> {
    let (own, go) = (&bout.ledgers[seat], bout.card.go.count);
    let is_waiting = own.waits.0 > go;
    if own.has_ended {
        return None;
    } else if !bout.is_duel() {
        return (go > 0 || !is_waiting).then_some(Misconduct::Stalled);
    } else if bout.owes_reveal(seat) {
        return Some(Misconduct::WithheldReveal);
    }
    let rival = &bout.ledgers[1 - seat];
    let is_to_blame = match (is_waiting, rival.waits.0 > go) {
        _ if bout.owes_reveal(1 - seat) && !rival.has_ended => false,
        _ if rival.has_ended => true,
        (false, true) => true,
        (true, false) => false,
        _ => own.confirmed <= rival.confirmed,
    };
    is_to_blame.then_some(Misconduct::Stalled)
}
