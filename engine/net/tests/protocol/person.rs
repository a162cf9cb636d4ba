//! Someone at a guest, with music that stops and goes as it is told to.

use std::sync::Arc;
use std::time::Duration;

use downbeat_net::{BotPlayer, Contest, Cue, Guest, STAMP_LAG, Terms, fingerprint};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Action, BeatNanos, Chart, DuelRules, DuelSetup, FighterSpec, LaneRules};
use downbeat_sim::{
    LaneSetup, Move, MoveString, Note, NoteKind, Perks, Play, Setup, TempoMap, Time,
};

use super::line::Dice;

fn tempo() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap()
}

pub fn duel(rules: DuelRules) -> Setup {
    let strings = Move::ALL.map(|it| MoveString { name: it.name().into(), moves: [it; 3] });
    let fighter = Arc::new(FighterSpec::new("plain", "Plain", strings, Perks::default()).unwrap());
    DuelSetup::new(tempo(), [fighter.clone(), fighter], rules).into()
}

/// One round, with hype soon at hand for feints and solos.
pub fn short_duel(exchanges: i64) -> Setup {
    duel(DuelRules {
        rounds_to_win: 1,
        exchanges_per_round: exchanges,
        round_break: Time::from_seconds(1),
        hype_per_exchange: 50,
        ..DuelRules::default()
    })
}

pub fn race(notes: i64) -> Setup {
    race_under(LaneRules::default(), notes)
}

pub fn race_under(rules: LaneRules, notes: i64) -> Setup {
    let note =
        |n| Note { time: Time::from_millis(125 * n), lane: n as u8 % 4, kind: NoteKind::Tap };
    let chart = Chart::new(4, (0..notes).map(note).collect(), tempo()).unwrap();
    LaneSetup { chart, rules: LaneRules { no_fail: true, ..rules } }.into()
}

pub fn terms(setup: &Setup) -> Terms {
    let contest = match setup {
        Setup::Duel(_) => Contest::Duel { is_relaxed: false },
        Setup::Lanes(_) => Contest::Race { chart: "Hard".into(), judge: "downbeat".into() },
    };
    let [song, title, artist] = ["song", "Song", "Nobody"].map(Into::into);
    Terms { contest, song, title, artist, fingerprint: fingerprint(setup) }
}

pub struct Person {
    pub dice: Dice,
    /// Presses anything at any time, in a duel. The stamps are coarse, so that many are equal.
    pub mashes: bool,
    /// Raced in place of the bot.
    pub script: Option<Play>,
    bot: Option<BotPlayer>,
    place: Time,
    /// When the music leaves `place`.
    going_at: Option<Duration>,
    pub time: Time,
    pub holds: usize,
}

impl Person {
    pub fn new(seed: u64) -> Self {
        let start = Time::from_millis(-100);
        Self {
            dice: Dice(seed),
            mashes: false,
            script: None,
            bot: None,
            place: start,
            going_at: None,
            time: start,
            holds: 0,
        }
    }

    /// For a new match.
    pub fn sit_down(&mut self, guest: &mut Guest) {
        let seed = self.dice.below(u64::MAX);
        let bot = BotPlayer::new(guest, BotLevel::Hard, seed);
        *self = Self { bot, mashes: self.mashes, script: self.script.take(), ..Self::new(seed) };
        guest.wait(self.place);
    }

    pub fn play(&mut self, guest: &mut Guest, now: Duration) {
        let Some(bot) = &mut self.bot else { return };
        let played = self.going_at.map_or(0, |at| now.saturating_sub(at).as_micros() as i64);
        let (before, time) = (self.time, self.place + Time::from_micros(played));
        self.time = time;
        let confirmed = (time - STAMP_LAG).tick();
        if self.mashes && guest.current().is_some_and(|bout| bout.is_duel()) {
            for slot in before.micros() / 50_000 + 1..=time.micros() / 50_000 {
                let action = Move::ALL.get(self.dice.below(4) as usize);
                if self.dice.chance(20) {
                    guest.press(
                        Time::from_millis(50 * slot),
                        action.map_or(Action::Solo, |it| Action::Move(*it)),
                    );
                }
            }
            guest.confirm(confirmed);
        } else if let Some(play) = &mut self.script {
            play.commit(confirmed);
            guest.race(play.inputs(), play.sim().tick(), play.sim().is_over());
        } else if time > before {
            bot.play_until(guest, time.tick(), confirmed);
        }
        match guest.cue(time) {
            Some(Cue::Go(after)) => self.going_at = Some(now + after),
            Some(Cue::Hold) => {
                (self.place, self.going_at, self.holds) = (time, None, self.holds + 1);
                guest.wait(time);
            }
            None => {}
        }
    }
}
