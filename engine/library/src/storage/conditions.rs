//! How a score was played, beside its notes, and the words that this is stored as.

use std::fmt;

use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Judge, LaneRules, Mods, Rate};

/// These leave the notes' patterns as they were, and so share a table with the chart as written.
const SHARING_MODS: [&str; 4] = ["mirror", "hidden", "sudden", "constant-speed"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conditions {
    Lanes(LaneConditions),
    Duel { rival: BotLevel, is_relaxed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneConditions {
    pub rate: Rate,
    pub tap_only: bool,
    pub no_fail: bool,
    /// A score from 0.2.0 has none, since it did not say.
    pub mods: Mods,
    pub judge: Judge,
    /// These three are osu!'s own, and come with an imported play.
    pub hard_rock: bool,
    pub easy: bool,
    pub score_v2: bool,
}

impl Default for LaneConditions {
    fn default() -> Self {
        Self::of(Rate::NORMAL, Mods::default(), &LaneRules::default())
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self::Lanes(LaneConditions::default())
    }
}

impl LaneConditions {
    pub fn of(rate: Rate, mods: Mods, rules: &LaneRules) -> Self {
        let LaneRules { tap_only, no_fail, judge, hard_rock, easy, score_v2, .. } = *rules;
        Self { rate, tap_only, no_fail, mods, judge, hard_rock, easy, score_v2 }
    }

    /// The same play, with the judge of `rules`.
    pub fn judged_by(&self, rules: &LaneRules) -> Self {
        let Self { rate, mods, tap_only, no_fail, .. } = *self;
        Self { tap_only, no_fail, ..Self::of(rate, mods, rules) }
    }

    /// Whether its points can be set against those of a play under `rules`, just as they are.
    pub fn is_judged_by(&self, rules: &LaneRules) -> bool {
        *self == self.judged_by(rules)
    }

    /// Whether a play under `other` had the same notes to hit, as fast and with the same help. Its
    /// judge may differ, since its presses can be judged again.
    pub fn is_like(&self, other: &Self) -> bool {
        self.rate == other.rate && self.is_like_at_any_rate(other)
    }

    pub fn is_like_at_any_rate(&self, other: &Self) -> bool {
        let parting = |mods: Mods| mods.names().filter(|name| !SHARING_MODS.contains(name));
        (self.tap_only, self.no_fail) == (other.tap_only, other.no_fail)
            && parting(self.mods).eq(parting(other.mods))
    }

    /// Of what is switched on, such as "no-fail" and "mirror".
    pub fn switches(&self) -> impl Iterator<Item = &'static str> + use<> {
        let own = [
            (self.tap_only, "tap-only"),
            (self.no_fail, "no-fail"),
            (self.hard_rock, "hard-rock"),
            (self.easy, "easy"),
            (self.score_v2, "score-v2"),
        ];
        own.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).chain(self.mods.names())
    }

    fn with_word(self, word: &str) -> Option<Self> {
        Some(match word {
            "tap-only" => Self { tap_only: true, ..self },
            "no-fail" => Self { no_fail: true, ..self },
            "hard-rock" => Self { hard_rock: true, ..self },
            "easy" => Self { easy: true, ..self },
            "score-v2" => Self { score_v2: true, ..self },
            _ if let Some(judge) = Judge::named(word) => Self { judge, ..self },
            _ => Self { mods: self.mods.with(word)?, ..self },
        })
    }
}

impl Conditions {
    pub fn lanes(&self) -> Option<&LaneConditions> {
        if let Self::Lanes(conditions) = self { Some(conditions) } else { None }
    }

    /// Ours for a duel.
    pub fn judge(&self) -> Judge {
        self.lanes().map_or(Judge::Downbeat, |conditions| conditions.judge)
    }

    /// 1 for a duel.
    pub fn rate(&self) -> Rate {
        self.lanes().map_or(Rate::NORMAL, |conditions| conditions.rate)
    }

    /// Whether plays under both are ranked against each other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.lanes().zip(other.lanes()).map_or(self == other, |(own, theirs)| own.is_like(theirs))
    }

    /// Reads what `Display` wrote, in this version or an earlier one.
    pub(super) fn parse(stored: &str) -> Option<Self> {
        match stored.split(' ').collect::<Vec<_>>()[..] {
            ["duel", level, ref pace @ ..] => {
                let rival = BotLevel::ALL.into_iter().find(|rival| rival.name() == level)?;
                Some(Self::Duel { rival, is_relaxed: pace == ["relaxed"] })
            }
            [rate, ref words @ ..] => {
                let rate = Rate::from_percent(rate.strip_suffix('%')?.parse().ok()?)?;
                let plain = LaneConditions { rate, ..LaneConditions::default() };
                words.iter().copied().try_fold(plain, LaneConditions::with_word).map(Self::Lanes)
            }
            [] => None,
        }
    }
}

/// Such as "150% osu tap-only mirror" or "duel hard". It is stored, so no word may change.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Duel { rival, is_relaxed } => {
                write!(f, "duel {}{}", rival.name(), if *is_relaxed { " relaxed" } else { "" })
            }
            Self::Lanes(conditions) => {
                write!(f, "{}%", conditions.rate.percent())?;
                let judge = Some(conditions.judge).filter(|judge| *judge != Judge::Downbeat);
                let mut names = judge.map(Judge::name).into_iter().chain(conditions.switches());
                names.try_for_each(|name| write!(f, " {name}"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(stored: &str) -> Conditions {
        Conditions::parse(stored).unwrap()
    }

    #[test]
    fn what_has_been_stored_reads_back_word_for_word() {
        let released = ["100%", "50% tap-only", "200% tap-only no-fail", "duel easy relaxed"];
        for stored in released.into_iter().chain([
            "duel master",
            "105% wife3-j7 no-fail mirror",
            "75% osu easy score-v2",
        ]) {
            assert_eq!(read(stored).to_string(), stored);
        }
        for damaged in ["", "100", "10%", "100% sideways", "duel", "duel cruel"] {
            assert_eq!(Conditions::parse(damaged), None, "{damaged}");
        }
    }

    #[test]
    fn only_like_conditions_share_a_table() {
        assert!(read("100%").is_like(&read("100% mirror")));
        for other in ["105%", "100% tap-only", "100% no-fail", "duel easy"] {
            assert!(!read("100%").is_like(&read(other)), "{other}");
        }
        assert!(!read("duel easy").is_like(&read("duel easy relaxed")));
    }
}
