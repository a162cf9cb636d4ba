//! The arcade: each fighter's ladder, the habits of its rivals, and what is said on the way.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use downbeat_sim::bots::{Habit, Personality};
use downbeat_sim::{Move, Side, Time};
use serde::Deserialize;

use crate::fighters::{Costume, Fighter};

static ARCADE: LazyLock<Arcade> = LazyLock::new(|| {
    toml::from_str(include_str!("../arcade.toml")).unwrap_or_else(|it| panic!("arcade.toml: {it}"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arcade {
    rivals: BTreeMap<String, Rival>,
    /// By the id of the player's fighter.
    ladders: BTreeMap<String, Ladder>,
}

/// Chances are in percent, and mean what they do in `Personality`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    fighter: String,
    pub costume: Costume,
    habit: WrittenHabit,
    #[serde(default)]
    strings: i64,
    #[serde(default)]
    grabs: i64,
    #[serde(default)]
    tells: i64,
    /// Gives the habit away, to a player who has lost to it.
    pub hint: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenHabit {
    Mix([i64; 3]),
    Cycle(Vec<WrittenMove>),
    Copies,
    Chases,
    Sticks,
}

#[derive(Clone, Copy, Deserialize)]
enum WrittenMove {
    Jab,
    Smash,
    Guard,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ladder {
    pub fights: [Fight; 5],
    /// Before the sixth, against the Understudy.
    pub last_words: Vec<Banter>,
    pub ending: Vec<Banter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    rival: String,
    pub lines: Vec<Banter>,
}

/// A fighter's id, `understudy`, or nothing for the narrator; and what they say.
#[derive(Deserialize)]
pub struct Banter(String, pub String);

impl Banter {
    /// The player's fighter is on the left.
    pub fn side(&self, player: Fighter) -> Option<Side> {
        (!self.0.is_empty()).then(|| Side::BOTH[usize::from(self.0 != player.id())])
    }
}

impl Ladder {
    pub fn of(fighter: Fighter) -> &'static Self {
        &ARCADE.ladders[fighter.id()]
    }
}

impl Fight {
    pub fn rival(&self) -> &'static Rival {
        &ARCADE.rivals[&self.rival]
    }
}

impl Rival {
    pub fn all() -> impl ExactSizeIterator<Item = &'static Self> {
        ARCADE.rivals.values()
    }

    pub fn fighter(&self) -> Fighter {
        Fighter::with_id(&self.fighter).expect("a test checks each rival")
    }

    /// With perfect time, and nothing to hide its habit behind.
    pub fn personality(&self) -> Personality {
        let habit = match &self.habit {
            WrittenHabit::Mix(weights) => Habit::Mix(*weights),
            WrittenHabit::Cycle(moves) => {
                Habit::cycle(&Vec::from_iter(moves.iter().map(|it| Move::ALL[*it as usize])))
            }
            WrittenHabit::Copies => Habit::Copies,
            WrittenHabit::Chases => Habit::Chases,
            WrittenHabit::Sticks => Habit::Sticks,
        };
        let Self { strings, grabs, tells, .. } = *self;
        Personality { strings, grabs, tells, ..Personality::plain(habit, Time::ZERO) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fighter_meets_all_the_others_and_only_those_on_stage_speak() {
        for &player in Fighter::roster() {
            let ladder = Ladder::of(player);
            let met = ladder.fights.each_ref().map(|fight| fight.rival().fighter());
            assert!(Fighter::roster().iter().all(|it| met.contains(it) == (*it != player)));
            let fights = ladder.fights.iter().map(|it| (&it.lines, it.rival().fighter().id()));
            let last = [&ladder.last_words, &ladder.ending].map(|lines| (lines, "understudy"));
            for (lines, rival) in fights.chain(last) {
                assert!((2..=3).contains(&lines.len()));
                for Banter(speaker, text) in lines {
                    assert!([player.id(), rival, ""].contains(&&**speaker), "{text}");
                    assert!(text.chars().count() <= 92, "{text}");
                }
            }
        }
    }
}
