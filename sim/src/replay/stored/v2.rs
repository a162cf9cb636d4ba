//! Format 2: named fields, with the mods, the players and the fighters as data.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::lists::{self, StoredNote, StoredTempo};
use super::record::{MALFORMED, record};
use super::scroll::{StoredScroll, load_scroll, store_scroll};
use crate::ReplayError::{self, Invalid};
use crate::{Chart, DuelRules, DuelSetup, FighterSpec, Hash, LaneRules, LaneSetup, Mods, Move};
use crate::{MoveString, Perks, PlayerInfo, PlayerKind, Rate, Replay, ReplayInfo, Setup};
use crate::{Passage, Position, SongShape, Staging};

/// In characters.
const PLAYER_NAME_MAX: usize = 64;

record! {
    StoredV2<'a> {
        song: &'a str,
        title: &'a str,
        artist: &'a str,
        chart: &'a str,
        mods: Vec<&'a str>,
        shuffle_seed: u64,
        /// Kind and name.
        players: [(&'a str, &'a str); 2],
        rate_percent: u16,
        rules: Vec<(&'a str, i64)>,
        tempos: Vec<StoredTempo>,
        repeat: Option<(i64, i64)>,
        /// In a lane level, with the number of lanes.
        notes: Option<(u8, Vec<StoredNote>)>,
        scroll: StoredScroll,
        /// In a duel, each a `StoredFighter`.
        fighters: Option<[Vec<u8>; 2]>,
        /// In a duel: where each passage starts, in pulses, and its number.
        passages: Vec<(i64, u8)>,
        stage: &'a str,
        costumes: [&'a str; 2],
        /// Step, then the action with the side in bit 6 and "down" in bit 7.
        inputs: Vec<(i64, u8)>,
        end_tick: i64,
        /// Step in ticks, and hash.
        checkpoints: Vec<(i64, [u8; 2])>,
        hash: [u8; 8],
        result: Vec<(&'a str, i64)>,
    }
}

record! {
    StoredFighter<'a> {
        id: &'a str,
        name: &'a str,
        /// Each a name and its moves' numbers.
        strings: [(&'a str, [u8; 3]); 3],
        perks: Vec<(&'a str, i64)>,
    }
}

impl<'a> From<&'a Replay> for StoredV2<'a> {
    fn from(replay: &'a Replay) -> Self {
        let ReplayInfo { song, title, artist, chart, mods, shuffle_seed, players, rate, staging } =
            &replay.about;
        let (rules, notes, fighters) = match &replay.setup {
            Setup::Lanes(setup) => {
                let notes = (setup.chart.lanes(), lists::store_notes(setup.chart.notes()));
                (setup.rules.values(), Some(notes), None)
            }
            Setup::Duel(setup) => {
                let fighters = setup.fighters.each_ref().map(|fighter| store_fighter(fighter));
                (setup.rules.values(), None, Some(fighters))
            }
        };
        let tempo = replay.setup.tempo();
        Self {
            song,
            title,
            artist,
            chart,
            mods: mods.names().collect(),
            shuffle_seed: *shuffle_seed,
            players: players.each_ref().map(|player| (player.kind.name(), &*player.name)),
            rate_percent: rate.percent(),
            rules,
            tempos: lists::store_tempos(tempo),
            repeat: tempo.repeated_part().map(|part| (part.start.0, part.end.0)),
            notes,
            scroll: match &replay.setup {
                Setup::Lanes(setup) => store_scroll(setup.chart.scroll()),
                Setup::Duel(_) => StoredScroll::default(),
            },
            fighters,
            passages: match &replay.setup {
                Setup::Lanes(_) => Vec::new(),
                Setup::Duel(setup) => store_shape(&setup.shape),
            },
            stage: &staging.stage,
            costumes: staging.costumes.each_ref().map(String::as_str),
            inputs: lists::store_inputs(&replay.inputs),
            end_tick: replay.end.0,
            checkpoints: lists::store_checkpoints(&replay.checkpoints),
            hash: replay.hash.0.to_le_bytes(),
            result: replay.result.iter().map(|(name, value)| (name.as_str(), *value)).collect(),
        }
    }
}

impl TryFrom<StoredV2<'_>> for Replay {
    type Error = ReplayError;

    fn try_from(stored: StoredV2) -> Result<Self, ReplayError> {
        Ok(Self {
            about: stored.about()?,
            setup: stored.setup()?,
            inputs: lists::load_inputs(&stored.inputs)?,
            end: lists::load_tick(stored.end_tick)?,
            checkpoints: lists::load_checkpoints(&stored.checkpoints)?,
            hash: Hash(u64::from_le_bytes(stored.hash)),
            result: stored.result.iter().map(|&(name, value)| (name.into(), value)).collect(),
        })
    }
}

impl StoredV2<'_> {
    fn about(&self) -> Result<ReplayInfo, ReplayError> {
        let mut mods = Mods::default();
        for &name in &self.mods {
            mods = mods.with(name).ok_or_else(|| ReplayError::unknown("mod", name))?;
        }
        let [song, title, artist, chart] =
            [self.song, self.title, self.artist, self.chart].map(Into::into);
        let [one, two] = self.players.map(|(kind, name)| load_player(kind, name));
        let rate = Rate::from_percent(self.rate_percent).ok_or(Invalid("its rate is absurd"))?;
        let (shuffle_seed, players) = (self.shuffle_seed, [one?, two?]);
        let staging = Staging { stage: self.stage.into(), costumes: self.costumes.map(Into::into) };
        Ok(ReplayInfo { song, title, artist, chart, mods, shuffle_seed, players, rate, staging })
    }

    fn setup(&self) -> Result<Setup, ReplayError> {
        let tempo = lists::load_tempos(&self.tempos, self.repeat)?;
        Ok(match (&self.notes, &self.fighters) {
            (Some((lanes, notes)), None) => {
                let chart = Chart::new(*lanes, lists::load_notes(notes), tempo)?;
                let chart = chart.with_scroll(load_scroll(&self.scroll)?);
                LaneSetup { chart, rules: LaneRules::from_values(&self.rules)? }.into()
            }
            (None, Some([one, two])) => {
                let fighters = [load_fighter(one)?, load_fighter(two)?].map(Arc::new);
                let (shape, rules) =
                    (load_shape(&self.passages)?, DuelRules::from_values(&self.rules)?);
                DuelSetup { tempo, shape, fighters, rules }.into()
            }
            _ => return Err(MALFORMED),
        })
    }
}

fn load_player(kind: &str, name: &str) -> Result<PlayerInfo, ReplayError> {
    if name.chars().count() > PLAYER_NAME_MAX {
        return Err(Invalid("a player's name is too long"));
    }
    let known = PlayerKind::named(kind).ok_or_else(|| ReplayError::unknown("kind of player", kind));
    Ok(PlayerInfo { kind: known?, name: name.into() })
}

fn store_shape(shape: &SongShape) -> Vec<(i64, u8)> {
    shape.starts().iter().map(|(start, passage)| (start.0, *passage as u8)).collect()
}

fn load_shape(stored: &[(i64, u8)]) -> Result<SongShape, ReplayError> {
    let load = |&(start, number): &(i64, u8)| {
        let passage = Passage::ALL.get(usize::from(number));
        Ok((
            Position(start),
            *passage.ok_or(Invalid("it has a passage that needs a newer Downbeat"))?,
        ))
    };
    let starts = stored.iter().map(load).collect::<Result<_, ReplayError>>()?;
    SongShape::new(starts).ok_or(Invalid("its song's passages are out of order, or too many"))
}

fn store_fighter(fighter: &FighterSpec) -> Vec<u8> {
    let strings = fighter.strings().each_ref();
    let strings = strings.map(|string| (&*string.name, string.moves.map(|played| played as u8)));
    let mut perks = fighter.perks.values();
    perks.retain(|(_, value)| *value != 0);
    StoredFighter { id: fighter.id(), name: fighter.name(), strings, perks }.write(Vec::new())
}

fn load_fighter(bytes: &[u8]) -> Result<FighterSpec, ReplayError> {
    let StoredFighter { id, name, strings, perks } = StoredFighter::read(bytes)?;
    if strings.iter().flat_map(|(_, moves)| moves).any(|it| usize::from(*it) >= Move::ALL.len()) {
        return Err(Invalid("it has a move that needs a newer Downbeat"));
    }
    let strings = strings.map(|(name, moves)| MoveString {
        name: name.into(),
        moves: moves.map(|number| Move::ALL[usize::from(number)]),
    });
    Ok(FighterSpec::new(id, name, strings, Perks::from_values(&perks)?)?)
}
