//! A fighter as the rules see one: plain data, which travels in the setup and in the replay.

use alloc::string::String;

use crate::Move;
use crate::rule_values::rules;

/// In characters, of a fighter's id and name and of a string's name.
const NAME_MAX: usize = 32;

rules! {
    /// A fighter's mechanic. Those that end in `_more` add to the `DuelRules` of the same names.
    Perks {
        jab_power_more: i64 = 0, 0..=100_000;
        smash_power_more: i64 = 0, 0..=100_000;
        guard_power_more: i64 = 0, 0..=100_000;
        tight_percent_more: i64 = 0, 0..=1_000;
        streak_max_more: i64 = 0, 0..=64;
        /// Gained by an on-beat move that the fighter played in neither of the last two exchanges.
        fresh_percent: i64 = 0, 0..=1_000;
        /// Each on-beat Jab or Guard builds a step, up to this many, and a Smash drops them all.
        build_steps: i64 = 0, 0..=16;
        /// What each step adds to that Smash.
        drop_power: i64 = 0, 0..=100_000;
        /// Taken off every move, to pay for a strong mechanic.
        power_percent_less: i64 = 0, 0..=90;
    }
}

/// Three on-beat moves in a row, of which the last is a finisher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveString {
    pub name: String,
    pub moves: [Move; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FighterError {
    #[error("a fighter's id must be 1 to {NAME_MAX} small letters, digits and dashes")]
    Id,
    #[error("a fighter's or a string's name must be 1 to {NAME_MAX} plain characters")]
    Name,
    #[error("two of a fighter's strings open with the same two moves")]
    SameOpening,
}

/// Only one that is safe to show can be built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterSpec {
    id: String,
    name: String,
    strings: [MoveString; 3],
    pub perks: Perks,
}

impl FighterSpec {
    pub fn new(
        id: &str,
        name: &str,
        strings: [MoveString; 3],
        perks: Perks,
    ) -> Result<Self, FighterError> {
        let is_made_of = |text: &str, allowed: fn(char) -> bool| {
            (1..=NAME_MAX).contains(&text.chars().count()) && text.chars().all(allowed)
        };
        let is_plain = |name| is_made_of(name, |c| c.is_alphanumeric() || matches!(c, ' '..='~'));
        let [one, two, three] = strings.each_ref().map(|string| &string.moves[..2]);
        if !is_made_of(id, |c| matches!(c, 'a'..='z' | '0'..='9' | '-')) {
            return Err(FighterError::Id);
        } else if !is_plain(name) || !strings.iter().all(|string| is_plain(&string.name)) {
            return Err(FighterError::Name);
        } else if one == two || two == three || three == one {
            return Err(FighterError::SameOpening);
        }
        Ok(Self { id: id.into(), name: name.into(), strings, perks })
    }

    /// By which its art and sound are found again.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// No two open alike, so an opponent who has seen two moves knows the third.
    pub fn strings(&self) -> &[MoveString; 3] {
        &self.strings
    }
}
