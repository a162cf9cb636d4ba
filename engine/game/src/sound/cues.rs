//! What is heard of the simulation's events.

use downbeat_content::fighters::{Fighter, SoloInstrument};
use downbeat_library::part_of;
use downbeat_sim::{Event, EventKind, Exchange, Move, Musician, Setup, Side, StrikeTiming};
use downbeat_sim::{OpeningKind, Reason, Trick, TrickEnd};
use downbeat_synth::{Part, Sound};

/// A pull of this many points makes the crowd roar.
const BIG_PULL: i64 = 1_500;
/// Losing a shorter combo is not worth a sound.
const COMBO_WORTH_MOURNING: i64 = 10;
const DUCKED: f32 = 0.25;

pub(crate) fn is_cheered(exchange: &Exchange) -> bool {
    let strike = exchange.winner.and_then(|side| exchange.strikes[side]);
    exchange.pull >= BIG_PULL || strike.is_some_and(|strike| strike.finisher.is_some())
}

pub(crate) fn is_groaned_at(exchange: &Exchange) -> bool {
    let off_beat = exchange.strikes.iter().flatten().any(|s| s.timing == StrikeTiming::OffBeat);
    off_beat && !is_cheered(exchange)
}

/// `None` for a lane level.
pub(crate) fn fighters_of(setup: &Setup) -> Option<[Fighter; 2]> {
    let Setup::Duel(setup) = setup else { return None };
    Some(Side::BOTH.map(|side| Fighter::playing(&setup.fighters[side], side)))
}

/// Turns events into sounds and stem gains.
pub(crate) struct SoundCues {
    setup: Setup,
    /// `None` when presses make no sound.
    hit_sound: Option<Sound>,
    combo: i64,
    /// As in a boss's `Spell`.
    grip: i64,
}

impl SoundCues {
    pub fn new(setup: Setup, hit_sound: Option<Sound>) -> Self {
        Self { setup, hit_sound, combo: 0, grip: 0 }
    }

    /// After a jump, to where these events have led.
    pub fn catch_up(&mut self, events: &[Event]) {
        self.grip = events.iter().map(grip_gained).sum();
    }

    fn trick(&self) -> Trick {
        if let Setup::Lanes(setup) = &self.setup { setup.rules.trick } else { Trick::None }
    }

    /// How loud a boss leaves `part`, while it has a hand on it.
    fn gripped(&self, part: Part) -> Option<f32> {
        match (self.trick(), self.grip, part) {
            (Trick::Silence, 1.., _) | (Trick::Echo, 1.., Part::Lead) => Some(0.0),
            (Trick::Theft, 1.., Part::Violin) | (Trick::Theft, 2.., Part::Guitar) => Some(0.0),
            // Enough is left to keep time by.
            (Trick::Theft, 3.., _) => Some(DUCKED),
            _ => None,
        }
    }

    /// Each with its gain. `is_sampled` says that keysounds take the hit sound's place.
    pub fn sounds(&mut self, event: &Event, is_sampled: bool) -> Vec<(Sound, f32)> {
        self.grip += grip_gained(event);
        let hit_sound = self.hit_sound.filter(|_| !is_sampled);
        let hit = |gain| hit_sound.map(|sound| (sound, gain)).into_iter().collect();
        match event.what {
            EventKind::Hit { .. } => {
                self.combo += 1;
                hit(1.0)
            }
            EventKind::Rolled { .. } => hit(0.8),
            EventKind::Strayed { .. } | EventKind::Touched { .. } => hit(0.6),
            EventKind::Missed { .. } | EventKind::Dropped { .. } | EventKind::Stumbled { .. } => {
                let stumbled = matches!(event.what, EventKind::Stumbled { .. });
                let mut sounds: Vec<_> = if stumbled { hit(0.6) } else { Vec::new() };
                if std::mem::take(&mut self.combo) >= COMBO_WORTH_MOURNING {
                    sounds.push((Sound::Miss, 1.0));
                }
                sounds
            }
            EventKind::Hurt { .. } => {
                self.combo = 0;
                vec![(Sound::Hurt, 1.0)]
            }
            EventKind::Collected { .. } => vec![(Sound::Collect, 1.0)],
            EventKind::Switched { musician } => {
                self.hit_sound = self.hit_sound.map(|_| instrument_of(musician));
                Vec::new()
            }
            EventKind::SkillFired { musician } => {
                vec![(instrument_of(musician), 1.0), (Sound::Smash, 0.8)]
            }
            EventKind::FoeFell => vec![(Sound::Clash, 0.6)],
            EventKind::TrickBegan { .. } => vec![(trick_sound(self.trick()), 0.8)],
            EventKind::TrickEnded { end } => match end {
                TrickEnd::Foiled => vec![(Sound::BrokenGuard, 0.8)],
                TrickEnd::Lapsed => Vec::new(),
                TrickEnd::Paid => vec![(Sound::Hurt, 1.0)],
            },
            EventKind::Cleared => vec![(Sound::Cheer, 0.7)],
            EventKind::Failed => vec![(Sound::Lose, 1.0)],
            EventKind::Sustained { .. }
            | EventKind::Judged { .. }
            | EventKind::SoloBegan { .. } => Vec::new(),
            EventKind::RoundBegan { .. } => vec![(Sound::RoundBell, 1.0)],
            // One sound for every move, which must stay secret.
            EventKind::Committed { .. } | EventKind::Feinted { .. } => vec![(Sound::Commit, 0.7)],
            EventKind::PressedLate { .. } | EventKind::Echoed { matched: false, .. } => {
                vec![(Sound::OffBeat, 0.8)]
            }
            EventKind::Fired(exchange) => {
                let twist = self.twist_sound(&exchange).map(|sound| (sound, 1.0));
                exchange_sounds(&exchange).into_iter().chain(twist).collect()
            }
            EventKind::SoloBooked { .. } => vec![(Sound::Collect, 1.0), (Sound::Cheer, 0.5)],
            EventKind::SolosCancelled => vec![(Sound::Clash, 1.0), (Sound::Groan, 0.6)],
            EventKind::Called { side, played } | EventKind::Echoed { side, played, .. } => {
                let instrument = match self.fighter(side).map(|fighter| fighter.sound.solo) {
                    Some(SoloInstrument::Violin) | None => Sound::HitViolin,
                    Some(SoloInstrument::Guitar) => Sound::HitGuitar,
                    Some(SoloInstrument::Sax) => Sound::HitSax,
                    Some(SoloInstrument::Synth) => Sound::HitSynth,
                    Some(SoloInstrument::Piano) => Sound::HitPiano,
                    Some(SoloInstrument::Drum) => Sound::HitDrum,
                };
                vec![(instrument, 1.0), (move_sound(played), 0.5)]
            }
            EventKind::RoundWon { .. } => vec![(Sound::RoundBell, 1.0), (Sound::Cheer, 1.0)],
            EventKind::MatchWon { .. } => vec![(Sound::Win, 1.0)],
        }
    }

    /// How loud `part` is after `event`, if the event has a say: a miss ducks the player's
    /// instrument, and in a duel the leader's takes the tune.
    pub fn gain(&self, part: Part, event: &Event) -> Option<f32> {
        let on_top = match (event.what, part) {
            (EventKind::Cleared, _) => return Some(1.0),
            _ if let Some(gain) = self.gripped(part) => return Some(gain),
            (EventKind::TrickEnded { .. }, _) => return Some(1.0),
            (_, Part::Backing) => return None,
            (EventKind::Hit { .. }, _) => return Some(1.0),
            (EventKind::Missed { .. } | EventKind::Dropped { .. }, _) => return Some(DUCKED),
            (_, Part::Lead) => return None,
            (EventKind::SoloBegan { side }, _) => Some(side),
            (
                EventKind::Fired(_) | EventKind::RoundBegan { .. } | EventKind::RoundWon { .. },
                _,
            ) => Side::leading(event.meter),
            _ => return None,
        };
        let heard = on_top.and_then(|side| self.fighter(side)).map(part_of);
        Some(if heard.is_none_or(|heard| heard == part) { 1.0 } else { DUCKED })
    }

    /// What made a win special. Only the rarest cause is heard, as exchanges come two a second.
    fn twist_sound(&self, exchange: &Exchange) -> Option<Sound> {
        let ((side, strike), Setup::Duel(setup)) = (exchange.winning()?, &self.setup) else {
            return None;
        };
        let is_smash = strike.played == Move::Smash;
        let is_drop = is_smash && strike.is_boosted && setup.fighters[side].perks.drop_power > 0;
        let held = exchange.opening.filter(|it| it.holder == side).map(|it| it.kind);
        let twists = [
            (exchange.countered, Sound::Counter),
            (is_smash && held == Some(OpeningKind::Riposte), Sound::Riposte),
            (is_drop, Sound::Drop),
            (exchange.reason == Reason::BrokenGuard, Sound::BrokenGuard),
        ];
        twists.into_iter().find_map(|(happened, sound)| happened.then_some(sound))
    }

    fn fighter(&self, side: Side) -> Option<Fighter> {
        Some(fighters_of(&self.setup)?[side])
    }
}

fn grip_gained(event: &Event) -> i64 {
    match event.what {
        EventKind::TrickBegan { .. } => 1,
        EventKind::TrickEnded { .. } => -1,
        _ => 0,
    }
}

fn trick_sound(trick: Trick) -> Sound {
    match trick {
        Trick::Stamp => Sound::Smash,
        Trick::Silence => Sound::Crackle,
        Trick::Fog => Sound::Fff,
        Trick::Echo => Sound::CountIn,
        Trick::Theft | Trick::None => Sound::Swish,
    }
}

fn instrument_of(musician: Musician) -> Sound {
    [Sound::HitDrum, Sound::HitGuitar, Sound::HitPiano][musician as usize]
}

fn move_sound(played: Move) -> Sound {
    match played {
        Move::Jab => Sound::Jab,
        Move::Smash => Sound::Smash,
        Move::Guard => Sound::Guard,
    }
}

fn exchange_sounds(exchange: &Exchange) -> Vec<(Sound, f32)> {
    let blow = match exchange.winner.and_then(|side| exchange.strikes[side]) {
        _ if exchange.is_clash() => Some(Sound::Clash),
        Some(strike) if strike.timing == StrikeTiming::OffBeat => Some(Sound::OffBeat),
        strike => strike.map(|strike| move_sound(strike.played)),
    };
    let cheer = is_cheered(exchange).then_some((Sound::Cheer, 0.4));
    let groan = is_groaned_at(exchange).then_some((Sound::Groan, 0.25));
    [blow.map(|sound| (sound, 1.0)), cheer, groan].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests;
