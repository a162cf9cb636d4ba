//! When a duel's sealed moves have to be opened, and what may be shown before they are.
//!
//! A sealed move decides nothing until its exchange fires, so a duel can be run that far with a
//! stand-in for it. Both players do so, and agree on the tick from which it is needed.

use downbeat_sim::{Duel, DuelPhase, Event, EventKind, Input, Side, Sim, SimState, Tick, Time};

use super::ledger::Ledger;
use super::replica::Replica;

/// The duel as far as both sides have confirmed it and no sealed move has a say.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    /// Its buffered moves may be stand-ins.
    pub sim: Sim,
    /// The next tick needs every move up to its end.
    pub is_blocked: bool,
}

/// What a duellist sees and hears at one moment.
pub struct Sight {
    /// No later than the first blow that is not yet confirmed.
    pub sim: Sim,
    /// What has led to that since the settled state. None of it moves the limelight.
    pub foreseen: Vec<Event>,
    /// What the player's own presses have done, to be heard at once.
    pub answers: Vec<Event>,
}

/// Whether an event moves the limelight or ends something, and so waits until it is confirmed.
pub fn is_blow(event: &Event) -> bool {
    use EventKind::{Echoed, Fired, MatchWon, RoundWon};
    matches!(event.what, Fired(_) | Echoed { .. } | RoundWon { .. } | MatchWon { .. })
}

pub(crate) fn duel_of(sim: &Sim) -> &Duel {
    let SimState::Duel(duel) = sim.state() else { unreachable!("a duel's setup makes a duel") };
    duel
}

fn before(tick: Tick) -> Tick {
    Tick(tick.0 - 1)
}

/// Runs the settled state on to `until`, or to just before the first tick for which `stops` holds.
/// That gets the state after the tick, and the tick's inputs and events. Returns whether it did.
fn run_while(
    (replica, sides): (&Replica, &[Ledger]),
    until: Tick,
    events: &mut Vec<Event>,
    stops: impl Fn(&Sim, &[Input], &[Event], Tick) -> bool,
) -> (Sim, bool) {
    let (mut sim, inputs) = (replica.play.sim().clone(), replica.coming(sides, until));
    let mut inputs = &inputs[..];
    while let Some(due) = sim.next_due() {
        let tick = inputs.first().map_or(due, |input| input.time.min(due)).tick();
        if tick > until {
            sim.advance(&[], until, events);
            break;
        }
        sim.advance(&[], before(tick), events);
        let (mut next, known) = (sim.clone(), events.len());
        let (used, rest) = inputs.split_at(next.advance(inputs, tick, events));
        if stops(&next, used, &events[known..], tick) {
            events.truncate(known);
            return (sim, true);
        }
        (sim, inputs) = (next, rest);
    }
    (sim, false)
}

/// Whether the move of one of `inputs` is sealed, and is no secret by the rules: it is a tell, or is
/// not for an exchange at all.
fn shows_a_seal(sides: &[Ledger], sim: &Sim, inputs: &[Input], events: &[Event]) -> bool {
    let is_fight = matches!(duel_of(sim).stage(), DuelPhase::Fight { .. });
    let mut sealed =
        inputs.iter().filter(|it| sides[it.side as usize].sealed().any(|at| at == it.time));
    sealed.any(|input| !is_fight || events.iter().any(|event| is_shown_by(event, input.side)))
}

fn is_shown_by(event: &Event, by: Side) -> bool {
    match event.what {
        EventKind::Committed { side, tell: Some(_) } | EventKind::Echoed { side, .. } => side == by,
        _ => false,
    }
}

impl Frontier {
    pub fn of(replica: &Replica, sides: &[Ledger]) -> Self {
        let confirmed = sides[0].confirmed.min(sides[1].confirmed);
        let needs_a_seal = |sim: &Sim, inputs: &[Input], events: &[Event], tick| {
            let ends_secrets = |event: &Event| {
                matches!(event.what, EventKind::Fired(_) | EventKind::SoloBegan { .. })
            };
            events.iter().any(ends_secrets) && sides.iter().any(|side| side.known() < tick)
                || shows_a_seal(sides, sim, inputs, events)
        };
        let (sim, is_blocked) =
            run_while((replica, sides), confirmed, &mut Vec::new(), needs_a_seal);
        Self { sim, is_blocked }
    }

    /// Whether the duel is waiting for this side to open a move.
    pub fn waits_for(&self, side: &Ledger) -> bool {
        self.is_blocked && side.known() <= self.sim.tick()
    }

    /// The moves of `side` up to this time can no longer help the other to choose.
    pub fn harmless_until(&self, side: Side) -> Option<Time> {
        let duel = duel_of(&self.sim);
        let (rules, rival) = (&duel.setup().rules, duel.corner(side.other()));
        let needed = self.is_blocked.then(|| Tick(self.sim.tick().0 + 1).end() - Time::INSTANT);
        let spent = match duel.stage() {
            DuelPhase::Fight { beat } if rival.is_final(rules) => Some(*beat + rules.on_beat),
            DuelPhase::Solo(solo) => Some(solo.end(&duel.setup().tempo) - Time::INSTANT),
            _ => None,
        };
        needed.max(spent)
    }
}

/// The duel at the end of `now` if nothing else is on its way, with stand-ins and all.
fn guess(replica: &Replica, sides: &[Ledger], now: Tick) -> Vec<Event> {
    let (mut sim, mut events) = (replica.play.sim().clone(), Vec::new());
    sim.advance(&replica.coming(sides, now), now, &mut events);
    events
}

/// Whether the press that `side` has just made at `time` is a tell, which the other must see in time.
pub(crate) fn is_tell(replica: &Replica, sides: &[Ledger], side: Side, time: Time) -> bool {
    let events = guess(replica, sides, time.tick());
    events.iter().any(|event| match event.what {
        EventKind::Committed { side: by, tell: Some(_) } => (by, event.time) == (side, time),
        _ => false,
    })
}

impl Sight {
    pub(crate) fn of(replica: &Replica, sides: &[Ledger], own: Side, now: Tick) -> Self {
        let is_unsure = |sim: &Sim, inputs: &[Input], events: &[Event], _| {
            events.iter().any(is_blow) || shows_a_seal(sides, sim, inputs, events)
        };
        let mut foreseen = Vec::new();
        let (sim, _) = run_while((replica, sides), now, &mut foreseen, is_unsure);
        let mut answers = guess(replica, sides, now);
        let pressed_at =
            |time| sides[own as usize].presses.iter().rev().take(8).any(|it| it.time == time);
        answers.retain(|event| match event.what {
            EventKind::Committed { side, .. }
            | EventKind::Feinted { side }
            | EventKind::PressedLate { side }
            | EventKind::SoloBooked { side }
            | EventKind::Called { side, .. }
            | EventKind::Echoed { side, .. } => side == own && pressed_at(event.time),
            _ => false,
        });
        Self { sim, foreseen, answers }
    }
}
