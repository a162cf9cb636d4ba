//! One go at the arcade or at survival: who comes next, and how it has gone so far.

use downbeat_content::arcade::{Banter, Ladder, Rival};
use downbeat_content::fighters::{Costume, Fighter};
use downbeat_library::built_in;
use downbeat_sim::bots::{BotLevel, Habit, Personality};
use downbeat_sim::{EventKind, PlayerKind, Replay, Side, SimState, Time};

use super::records::Records;
use crate::request::{Bout, DuelOptions, Mode, Request};

pub(super) const FIGHTS: u32 = 6;
const UNDERSTUDY: &str = "The Understudy";
const UNDERSTUDY_HINT: &str = "It has your habits: your favourite move, and your way with openings. Play what would beat you, but not every time.";
/// For each fight in turn: whose solos and name a rival has, its timing error in milliseconds, and
/// the chance that it plays soundly instead of by habit.
const RUNGS: [(BotLevel, i64, i64); FIGHTS as usize] = [
    (BotLevel::Easy, 85, 0),
    (BotLevel::Easy, 68, 5),
    (BotLevel::Normal, 55, 10),
    (BotLevel::Normal, 45, 15),
    (BotLevel::Hard, 38, 20),
    (BotLevel::Hard, 32, 25),
];
/// In survival each rival past the last rung starts this many points further ahead.
const HEAD_START: i64 = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Climb {
    Arcade,
    Survival,
}

pub(super) struct Run {
    pub climb: Climb,
    pub fighter: Fighter,
    pub costume: Costume,
    pub is_relaxed: bool,
    pub wins: u32,
    pub losses: u32,
    pub points: i64,
    /// The last fight was lost, or left.
    pub is_beaten: bool,
    /// For the Understudy: how often the player has played each move, held an opening, and taken it
    /// in the obvious way.
    moves: [i64; 3],
    openings: [i64; 2],
}

impl Run {
    pub fn new(climb: Climb, fighter: Fighter, costume: Costume, is_relaxed: bool) -> Self {
        let (wins, losses, points, is_beaten, openings) = Default::default();
        Self {
            climb,
            fighter,
            costume,
            is_relaxed,
            wins,
            losses,
            points,
            is_beaten,
            moves: [1; 3],
            openings,
        }
    }

    pub fn is_over(&self) -> bool {
        match self.climb {
            Climb::Arcade => self.wins == FIGHTS,
            Climb::Survival => self.is_beaten,
        }
    }

    /// `None` for the Understudy.
    fn rival(&self) -> Option<&'static Rival> {
        let wins = self.wins as usize;
        match self.climb {
            Climb::Arcade => Some(Ladder::of(self.fighter).fights.get(wins)?.rival()),
            // Stepping by three brings every one round, and never the same fighter twice running.
            Climb::Survival => Rival::all().nth((2 + 3 * wins) % Rival::all().len()),
        }
    }

    pub fn banter(&self) -> &'static [Banter] {
        let ladder = Ladder::of(self.fighter);
        match (self.climb, ladder.fights.get(self.wins as usize)) {
            (Climb::Survival, _) => &[],
            (_, Some(fight)) => &fight.lines,
            _ if self.is_over() => &ladder.ending,
            _ => &ladder.last_words,
        }
    }

    pub fn hint(&self) -> &'static str {
        self.rival().map_or(UNDERSTUDY_HINT, |rival| &rival.hint)
    }

    fn understudy(&self) -> Personality {
        let [held, taken] = self.openings;
        // Squared, so that a mild liking becomes one that can be read.
        let habit = Habit::Mix(self.moves.map(|count| count * count));
        let plain = Personality::plain(habit, Time::ZERO);
        // It does not read the player, or it would punish whoever follows its hint.
        Personality { grabs: taken * 100 / held.max(1), feints: 3, ..plain }
    }

    pub fn options(&self) -> DuelOptions {
        let rival = self.rival();
        let (level, spread, heeds) = RUNGS[self.wins.min(FIGHTS - 1) as usize];
        let Personality { call_notes, memory, .. } = level.personality();
        let habits = rival.map_or_else(|| self.understudy(), Rival::personality);
        let (fighter, costume) =
            rival.map_or((self.fighter, Costume::Understudy), |it| (it.fighter(), it.costume));
        let bout = Bout::Ladder {
            rival: Personality {
                spread: Time::from_millis(spread),
                heeds,
                call_notes,
                memory,
                ..habits
            },
            name: if rival.is_some() { "Rival" } else { UNDERSTUDY },
            rounds_to_win: if self.climb == Climb::Arcade { 2 } else { 1 },
            head_start: -HEAD_START * i64::from(self.wins.saturating_sub(FIGHTS - 1)).min(9),
        };
        DuelOptions {
            players: [PlayerKind::Human, PlayerKind::Bot(level)],
            fighters: [self.fighter, fighter],
            costumes: [self.costume, costume],
            relaxed: Some(self.is_relaxed),
            bout,
            ..DuelOptions::default()
        }
    }

    /// The next fight, to its rival's theme.
    pub fn request(&self) -> Request {
        let options = self.options();
        let theme = built_in(&options.fighters[Side::Two].theme).expect("a theme is built in");
        Request { song: theme.into(), mode: Mode::Duel(options) }
    }

    pub fn take(&mut self, fought: &Replay) {
        let (sim, events) = fought.simulate();
        let SimState::Duel(duel) = sim.state() else { return };
        for event in events {
            let EventKind::Fired(exchange) = event.what else { continue };
            let Some(played) = exchange.played(Side::One) else { continue };
            self.moves[played as usize] = (self.moves[played as usize] + 1).min(10_000);
            if let Some(opening) = exchange.opening.filter(|it| it.holder == Side::One) {
                self.openings[0] += 1;
                self.openings[1] += i64::from(played == opening.kind.obvious_move());
            }
        }
        self.is_beaten = duel.winner() != Some(Side::One);
        if self.is_beaten {
            self.losses += 1;
        } else {
            // The margin, so that dragging a fight out earns nothing.
            let [won, lost] = Side::BOTH.map(|side| duel.corner(side).points);
            (self.wins, self.points) = (self.wins + 1, self.points + (10_000 + won - lost).max(0));
        }
    }

    /// What it has achieved so far.
    pub fn records(&self) -> Records {
        let is_cleared = self.climb == Climb::Arcade && self.is_over();
        Records {
            arcade_points: is_cleared.then_some(self.points),
            fewest_losses: is_cleared.then_some(self.losses),
            survival_wins: if self.climb == Climb::Survival { self.wins } else { 0 },
        }
    }
}
