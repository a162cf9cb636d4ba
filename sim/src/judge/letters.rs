//! The letter that each judge gives a whole play.

use super::Judge;
use Rank::{A, B, C, D, S, SS};

/// Our own letters. Another judge's each stand beside one of these, for their colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Failed, or left before the end.
    F,
    D,
    C,
    B,
    A,
    S,
    /// Every note Perfect, with nothing dropped and no harm taken.
    SS,
}

impl Rank {
    pub const ALL: [Self; 7] = [Self::F, D, C, B, A, S, SS];

    pub const fn name(self) -> &'static str {
        ["F", "D", "C", "B", "A", "S", "SS"][self as usize]
    }
}

/// A play's grade in its judge's own words, such as "AAA" or "S+".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub word: &'static str,
    pub rank: Rank,
}

impl From<Rank> for Letter {
    fn from(rank: Rank) -> Self {
        Self { word: rank.name(), rank }
    }
}

/// The least that earns each letter, in millionths. Below the last is a D.
type Letters = &'static [(i64, &'static str, Rank)];

/// Of the score, where the others are of accuracy. An SS is not earned by score.
const DOWNBEAT: Letters = &[
    (i64::MAX, "SS", SS),
    (900_000, "S", S),
    (800_000, "A", A),
    (700_000, "B", B),
    (550_000, "C", C),
];

/// Each but the first takes more than its round figure.
const OSU: Letters = &[
    (1_000_000, "SS", SS),
    (950_001, "S", S),
    (900_001, "A", A),
    (800_001, "B", B),
    (700_001, "C", C),
];

const OSU_LAZER: Letters = &[
    (1_000_000, "SS", SS),
    (950_000, "S", S),
    (900_000, "A", A),
    (800_000, "B", B),
    (700_000, "C", C),
];

const WIFE3: Letters = &[
    (999_935, "AAAAA", SS),
    (999_800, "AAAA:", SS),
    (999_700, "AAAA.", SS),
    (999_550, "AAAA", SS),
    (999_000, "AAA:", SS),
    (998_000, "AAA.", SS),
    (997_000, "AAA", SS),
    (990_000, "AA:", S),
    (965_000, "AA.", S),
    (930_000, "AA", S),
    (900_000, "A:", A),
    (850_000, "A.", A),
    (800_000, "A", A),
    (700_000, "B", B),
    (600_000, "C", C),
];

const ITG: Letters = &[
    (1_000_000, "★★★★", SS),
    (990_000, "★★★", SS),
    (980_000, "★★", S),
    (960_000, "★", S),
    (940_000, "S+", S),
    (920_000, "S", S),
    (890_000, "S-", S),
    (860_000, "A+", A),
    (830_000, "A", A),
    (800_000, "A-", A),
    (760_000, "B+", B),
    (720_000, "B", B),
    (680_000, "B-", B),
    (640_000, "C+", C),
    (600_000, "C", C),
    (550_000, "C-", C),
];

const QUAVER: Letters = &[
    (1_000_000, "X", SS),
    (990_000, "SS", SS),
    (950_000, "S", S),
    (900_000, "A", A),
    (800_000, "B", B),
    (700_000, "C", C),
];

impl Judge {
    const fn letters(self) -> Letters {
        match self {
            Self::Downbeat => DOWNBEAT,
            Self::Osu => OSU,
            Self::OsuLazer => OSU_LAZER,
            Self::Wife3(_) => WIFE3,
            Self::Itg => ITG,
            Self::Quaver => QUAVER,
        }
    }

    /// For a cleared play that earned so many millionths.
    pub(crate) fn letter(self, millionths: i64) -> Letter {
        let earned = self.letters().iter().find(|(least, ..)| millionths >= *least);
        earned.map_or(D.into(), |&(_, word, rank)| Letter { word, rank })
    }

    /// The letter that was stored as `word`. One that this judge does not have is an F.
    pub fn letter_named(self, word: &str) -> Letter {
        let letters = self.letters().iter().map(|&(_, word, rank)| Letter { word, rank });
        letters.chain([D.into()]).find(|letter| letter.word == word).unwrap_or(Rank::F.into())
    }
}
