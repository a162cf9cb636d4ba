//! Format 1, which 0.1 and 0.2 wrote: one positional record. Nothing here may change.

use alloc::vec::Vec;

use serde::Deserialize;

use super::lists::{StoredNote, StoredTempo};
use super::v2::{StoredFighter, StoredV2};
use crate::{PlayerKind, ReplayError};

/// Each field is as in `StoredV2`.
#[derive(Deserialize)]
pub(crate) struct StoredV1<'a> {
    /// Song id, title, artist, chart name with its mods, and the two players.
    #[serde(borrow)]
    texts: [&'a str; 6],
    rate_percent: u16,
    #[serde(borrow)]
    rules: Vec<(&'a str, i64)>,
    tempos: Vec<StoredTempo>,
    repeat: Option<(i64, i64)>,
    mode: StoredMode,
    inputs: Vec<(i64, u8)>,
    end_tick: i64,
    checkpoints: Vec<(i64, [u8; 2])>,
    hash: [u8; 8],
    #[serde(borrow)]
    result: Vec<(&'a str, i64)>,
}

#[derive(Deserialize)]
enum StoredMode {
    Lanes { lanes: u8, notes: Vec<StoredNote> },
    Duel { fighters: [u8; 2] },
}

/// The fighters' perks were rules: a fighter's number, the rule, and the perk that it is now.
const PERKS: [(u8, &str, &str); 3] = [
    (0, "maestra_tight_percent_more", "tight_percent_more"),
    (1, "riff_streak_more", "streak_max_more"),
    (1, "riff_smash_power_more", "smash_power_more"),
];

impl<'a> StoredV1<'a> {
    pub fn upgraded(self) -> Result<StoredV2<'a>, ReplayError> {
        let Self { texts: [song, title, artist, mut chart, one, two], mut rules, .. } = self;
        let mut mods = Vec::new();
        for (suffix, name) in [(" · practice", "practice"), (" · mirror", "mirror")] {
            if let Some(rest) = chart.strip_suffix(suffix) {
                chart = rest;
                mods.push(name);
            }
        }
        let (notes, fighters) = match self.mode {
            StoredMode::Lanes { lanes, notes } => (Some((lanes, notes)), None),
            StoredMode::Duel { fighters: [one, two] } => {
                let fighters = [fighter(one, &rules)?, fighter(two, &rules)?];
                rules.retain(|(name, _)| PERKS.iter().all(|(_, rule, _)| rule != name));
                (None, Some(fighters))
            }
        };
        let player = |text| match PlayerKind::named(text) {
            Some(_) => (text, ""),
            None => (PlayerKind::Human.name(), text),
        };
        Ok(StoredV2 {
            song,
            title,
            artist,
            chart,
            mods,
            players: [one, two].map(player),
            rate_percent: self.rate_percent,
            rules,
            tempos: self.tempos,
            repeat: self.repeat,
            notes,
            fighters,
            inputs: self.inputs,
            end_tick: self.end_tick,
            checkpoints: self.checkpoints,
            hash: self.hash,
            result: self.result,
            ..StoredV2::default()
        })
    }
}

/// The two fighters that those versions had compiled in.
fn fighter(number: u8, rules: &[(&str, i64)]) -> Result<Vec<u8>, ReplayError> {
    let [jab, smash, guard] = [0, 1, 2];
    let (id, name, names, moves) = match number {
        0 => (
            "maestra",
            "Maestra",
            ["Cadenza", "Staccato", "Fermata"],
            [[jab, guard, smash], [smash, jab, jab], [guard, smash, guard]],
        ),
        1 => (
            "riff",
            "Riff",
            ["Power Chord", "Pick Slide", "Wall of Sound"],
            [[guard, jab, smash], [jab, smash, jab], [smash, guard, guard]],
        ),
        _ => return Err(ReplayError::Invalid("it has a fighter that its format never had")),
    };
    let value = |rule| Some(rules.iter().find(|(name, _)| *name == rule)?.1);
    let own = PERKS.into_iter().filter(|(whose, ..)| *whose == number);
    let perks = own.filter_map(|(_, rule, perk)| Some((perk, value(rule)?))).collect();
    let strings = [0, 1, 2].map(|index| (names[index], moves[index]));
    Ok(StoredFighter { id, name, strings, perks }.write(Vec::new()))
}
