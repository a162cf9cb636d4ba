//! The duel: each exchange is one round of rock-paper-scissors for the limelight.

mod corner;
mod exchange;
mod fighter;
mod moves;
mod opening;
mod presses;
mod rules;
mod setup;
mod shape;
mod solo;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use corner::Corner;
pub use exchange::{Exchange, Reason};
pub use fighter::{FighterError, FighterSpec, MoveString, Perks};
pub use moves::{Move, Strike, StrikeTiming};
pub use opening::{Opening, OpeningKind};
pub use rules::DuelRules;
pub use setup::DuelSetup;
pub use shape::{PASSAGES_MAX, Passage, SongShape};
pub use solo::{CallNote, Solo};

use crate::{Event, EventKind, Position, Side, Tick, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DuelPhase {
    /// Before a round, whose first exchange is on `beat`.
    Break {
        beat: Time,
    },
    /// Waiting for the exchange on `beat`.
    Fight {
        beat: Time,
    },
    Solo(Solo),
    Over {
        winner: Side,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    setup: Arc<DuelSetup>,
    stage: DuelPhase,
    corners: [Corner; 2],
    round: u8,
    exchanges: i64,
    limelight: i64,
    opening: Option<Opening>,
    /// The beat of the exchange that fired last in this stretch of fighting.
    last_beat: Option<Time>,
    /// Who has bought a solo, and the bar line on which it starts.
    booking: Option<(Side, Position)>,
    /// The latest deadline or press. Nothing falls due before it.
    now: Time,
}

impl Duel {
    pub fn new(setup: Arc<DuelSetup>) -> Self {
        Self {
            stage: Self::round_break(&setup, Time::ZERO),
            corners: setup.fighters.clone().map(Corner::new),
            round: 1,
            exchanges: 0,
            limelight: 0,
            opening: None,
            last_beat: None,
            booking: None,
            now: Tick::FIRST.start(),
            setup,
        }
    }

    pub fn setup(&self) -> &DuelSetup {
        &self.setup
    }

    pub fn stage(&self) -> &DuelPhase {
        &self.stage
    }

    pub fn corner(&self, side: Side) -> &Corner {
        &self.corners[side]
    }

    /// From 1. During a break, the coming round.
    pub fn round(&self) -> u8 {
        self.round
    }

    /// How many have fired in this round.
    pub fn exchanges(&self) -> i64 {
        self.exchanges
    }

    /// In points, and positive toward player one. It stays where a round left it until the next.
    pub fn limelight(&self) -> i64 {
        self.limelight
    }

    pub fn leader(&self) -> Option<Side> {
        Side::leading(self.limelight)
    }

    pub fn winner(&self) -> Option<Side> {
        if let DuelPhase::Over { winner } = self.stage { Some(winner) } else { None }
    }

    /// What the last exchange left open for the coming one.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The coming exchange for each move of player one's against each of player two's, if both are
    /// on the beat. It knows only what the screen shows.
    pub fn foresee(&self) -> [[Exchange; 3]; 3] {
        let rules = &self.setup.rules;
        let beat = if let DuelPhase::Fight { beat } = self.stage { beat } else { self.now };
        let [ones, twos] = Side::BOTH.map(|side| {
            let (corner, has_riposte) = (&self.corners[side], self.has_riposte(side));
            Move::ALL.map(|it| Some(corner.would_strike(rules, it, rules.on_beat, has_riposte)))
        });
        let coming = self.undecided(beat);
        ones.map(|one| twos.map(|two| coming.decided([one, two], rules)))
    }

    /// Who has bought a solo that has yet to start.
    pub fn solo_booked(&self) -> Option<Side> {
        self.booking.map(|(side, _)| side)
    }

    /// The latest moment at which a press still belongs to the last exchange.
    pub fn cooling_until(&self) -> Option<Time> {
        self.last_beat.map(|beat| beat + self.setup.rules.cool_down)
    }

    /// A press any earlier than this before `beat` is a tell.
    pub fn tell_lead(&self, beat: Time) -> Time {
        let rules = &self.setup.rules;
        match self.last_beat {
            Some(last) if rules.tell_gap_percent > 0 => {
                rules.tell.min((beat - last) * rules.tell_gap_percent / 100)
            }
            _ => rules.tell,
        }
    }

    /// When something next happens without an input. `None` once the match is over.
    pub(crate) fn next_due(&self) -> Option<Time> {
        let due = match &self.stage {
            DuelPhase::Break { beat } => *beat - self.setup.rules.gap_min,
            DuelPhase::Fight { beat } => {
                let firing = self.firing_time(*beat);
                self.solo_opening().map_or(firing, |solo| solo.min(firing))
            }
            DuelPhase::Solo(solo) => solo.next_due(&self.setup.tempo),
            DuelPhase::Over { .. } => return None,
        };
        Some(due.max(self.now))
    }

    /// Does one thing that is due at `now`, which `next_due` has just returned.
    pub(crate) fn meet_deadline(&mut self, now: Time, events: &mut Vec<Event>) {
        self.now = now;
        match &mut self.stage {
            &mut DuelPhase::Break { beat } => {
                let DuelRules { head_start, limelight_to_win: reach, .. } = self.setup.rules;
                (self.limelight, self.exchanges) = (head_start.clamp(1 - reach, reach - 1), 0);
                self.stage = DuelPhase::Fight { beat };
                self.report(EventKind::RoundBegan { round: self.round }, events);
            }
            &mut DuelPhase::Fight { beat } => {
                if self.firing_time(beat) <= now {
                    self.fire(beat, events);
                } else {
                    self.begin_solo(events);
                }
            }
            DuelPhase::Solo(solo) if solo.is_answered() => {
                let beat = self.setup.exchange_from(now + self.setup.rules.gap_min);
                self.stage = DuelPhase::Fight { beat };
            }
            DuelPhase::Solo(solo) => {
                let (caller, settled) = (solo.caller, solo.meet_deadline(&self.setup));
                self.score_echo(caller, settled, events);
            }
            DuelPhase::Over { .. } => {}
        }
    }

    /// On the beat once both moves are final; otherwise when the window closes.
    fn firing_time(&self, beat: Time) -> Time {
        let rules = &self.setup.rules;
        let is_final = |corner: &Corner| corner.is_final(rules);
        if self.corners.iter().all(is_final) { beat } else { beat + rules.on_beat + Time::INSTANT }
    }

    fn solo_opening(&self) -> Option<Time> {
        self.booking.map(|(_, bar_line)| Solo::opening(&self.setup.tempo, bar_line))
    }

    fn round_break(setup: &DuelSetup, now: Time) -> DuelPhase {
        let earliest = now + setup.rules.round_break;
        let bar_line = setup.tempo.next_bar(earliest - Time::INSTANT).max(earliest);
        DuelPhase::Break { beat: setup.exchange_from(bar_line) }
    }

    fn report(&self, what: EventKind, events: &mut Vec<Event>) {
        events.push(Event { time: self.now, what, meter: self.limelight });
    }

    fn has_riposte(&self, holder: Side) -> bool {
        self.opening == Some(Opening { holder, kind: OpeningKind::Riposte })
    }

    fn undecided(&self, beat: Time) -> Exchange {
        let passage = self.setup.passage_at(beat);
        Exchange { beat, opening: self.opening, passage, ..Exchange::default() }
    }

    fn fire(&mut self, beat: Time, events: &mut Vec<Event>) {
        let rules = self.setup.rules;
        let strikes = Side::BOTH.map(|side| {
            let has_riposte = self.has_riposte(side);
            self.corners[side].strike(&rules, has_riposte)
        });
        let exchange = self.undecided(beat).decided(strikes, &rules);
        let mut hype = [rules.hype_per_exchange; 2];
        if let Some(winner) = exchange.winner {
            self.pull(winner, exchange.pull);
            let fill = if exchange.passage == Passage::Fill { rules.fill_hype_more } else { 0 };
            hype[winner] += rules.hype_per_win + fill;
        }
        for (corner, gained) in self.corners.iter_mut().zip(hype) {
            corner.hype = (corner.hype + gained).min(rules.hype_full);
        }
        self.exchanges += 1;
        (self.last_beat, self.opening) = (Some(beat), exchange.earned);
        self.stage = DuelPhase::Fight { beat: self.setup.exchange_after(beat) };
        self.report(EventKind::Fired(exchange), events);
        self.check_round(events);
    }

    fn pull(&mut self, side: Side, points: i64) {
        let reach = self.setup.rules.limelight_to_win;
        let toward_one = if side == Side::One { points } else { -points };
        self.limelight = (self.limelight + toward_one).clamp(-reach, reach);
        self.corners[side].points += points;
    }

    fn begin_solo(&mut self, events: &mut Vec<Event>) {
        let (side, bar_line) = self.booking.take().expect("only a booking falls due before firing");
        self.corners.iter_mut().for_each(|corner| corner.commitment = None);
        (self.last_beat, self.opening) = (None, None);
        self.stage = DuelPhase::Solo(Solo::new(side, self.setup.tempo.bar_around(bar_line)));
        self.report(EventKind::SoloBegan { side }, events);
    }

    fn score_echo(&mut self, caller: Side, settled: Option<CallNote>, events: &mut Vec<Event>) {
        let Some(CallNote { played, echoed: Some(matched), .. }) = settled else { return };
        if !matched {
            self.pull(caller, self.setup.rules.unechoed_pull);
        }
        self.report(EventKind::Echoed { side: caller.other(), played, matched }, events);
        self.check_round(events);
    }

    fn check_round(&mut self, events: &mut Vec<Event>) {
        let rules = self.setup.rules;
        let decided = self.limelight.abs() == rules.limelight_to_win
            || self.exchanges >= rules.exchanges_per_round;
        let Some(side) = self.leader().filter(|_| decided && !rules.endless) else { return };
        self.corners[side].rounds_won += 1;
        self.corners.iter_mut().for_each(Corner::stumble);
        (self.last_beat, self.opening) = (None, None);
        // A solo that the round left no time for is refunded.
        if let Some((buyer, _)) = self.booking.take() {
            self.corners[buyer].hype = rules.hype_full;
        }
        self.report(EventKind::RoundWon { side }, events);
        if self.corners[side].rounds_won == rules.rounds_to_win {
            self.stage = DuelPhase::Over { winner: side };
            self.report(EventKind::MatchWon { side }, events);
        } else {
            self.round += 1;
            self.stage = Self::round_break(&self.setup, self.now);
        }
    }
}
