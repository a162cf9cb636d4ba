//! Hands a duel song's two solo parts to the instruments of whoever is fighting.

use std::ops::RangeInclusive;

use super::passage::KEYS;
use super::{ParsedScore, Part, Tone};
use crate::instruments::{Family, Instrument, LEAD_GUITAR, SUPERSAW, TENOR_SAX, VIOLIN};

/// How much of the written dynamics a stand-in keeps. A leader has to be heard, even in a verse
/// that was written for the other part.
const DYNAMICS_KEPT: f32 = 0.4;
/// The velocity of `f`.
const FORTE: f32 = 0.8;

/// What a fighter plays when the song has no part for them.
struct StandIn {
    instrument: &'static Instrument,
    /// The keys on which it sounds like itself.
    range: RangeInclusive<i32>,
    /// Brings it level with the other three.
    level_db: f32,
}

impl StandIn {
    fn of(part: Part) -> Option<Self> {
        let (instrument, range, level_db) = match part {
            Part::Violin => (&VIOLIN, 60..=93, -1.0),
            Part::Guitar => (&LEAD_GUITAR, 55..=86, -3.0),
            Part::Sax => (&TENOR_SAX, 46..=77, -2.0),
            Part::Synth => (&SUPERSAW, 57..=88, -3.0),
            Part::Backing | Part::Lead | Part::Rival => return None,
        };
        Some(Self { instrument, range, level_db })
    }

    /// Moves a line by the fewest octaves that leave the fewest notes out of range.
    fn adapt(&self, tones: &mut Vec<Tone>) {
        if self.instrument.family == Family::Wind {
            tones.sort_by_key(|tone| (tone.at, -tone.key));
            tones.dedup_by_key(|tone| tone.at);
        }
        let (low, high) = (*self.range.start(), *self.range.end());
        let beyond = |key: i32| (key - key.clamp(low, high)).abs();
        let strain = |shift: &i32| tones.iter().map(|tone| beyond(tone.key + shift)).sum::<i32>();
        let exists = |shift: &i32| tones.iter().all(|tone| KEYS.contains(&(tone.key + shift)));
        let shift =
            [0, -12, 12, -24, 24].into_iter().filter(exists).min_by_key(strain).unwrap_or(0);
        for tone in tones {
            (tone.key, tone.from) = (tone.key + shift, tone.from + shift);
            tone.velocity = tone.velocity.max(FORTE + (tone.velocity - FORTE) * DYNAMICS_KEPT);
        }
    }
}

impl ParsedScore {
    /// Each of `players` keeps their own part if the song has it, and otherwise takes over the
    /// first one that is free. A solo part that is left over falls silent.
    pub fn duet(&self, players: [Part; 2]) -> Self {
        let is_solo = |part: &Part| !matches!(part, Part::Backing | Part::Lead);
        let mut free: Vec<_> = self.tracks.iter().map(|it| it.part).filter(is_solo).collect();
        let mut take = |wanted: Option<Part>| {
            let part = *free.iter().find(|part| wanted.is_none_or(|wanted| wanted == **part))?;
            free.retain(|other| *other != part);
            Some(part)
        };
        let seats = players.map(|own| take(Some(own))).map(|own| own.or_else(|| take(None)));
        let mut song = self.clone();
        for (index, track) in self.tracks.iter().enumerate().filter(|(_, it)| is_solo(&it.part)) {
            match seats.iter().position(|seat| *seat == Some(track.part)) {
                Some(side) if players[side] == track.part => {}
                Some(side) => song.hand_over(index, players[side]),
                None => song.silence(index),
            }
        }
        song
    }

    fn hand_over(&mut self, index: usize, part: Part) {
        let track = &mut self.tracks[index];
        track.part = part;
        // Drums have no tune to give.
        let stand_in = StandIn::of(part).filter(|_| track.instrument.family != Family::Drums);
        let Some(stand_in) = stand_in else { return };
        (track.instrument, track.reverb) = (stand_in.instrument, stand_in.instrument.reverb);
        (track.level_db, track.treble_db) = (stand_in.level_db, 0.0);
        let lines = self.passages.iter_mut().flat_map(|passage| &mut passage.lines);
        lines.filter(|(track, _)| *track == index).for_each(|(_, tones)| stand_in.adapt(tones));
    }

    /// The track stays, as its number seeds the sound of those after it.
    fn silence(&mut self, index: usize) {
        self.tracks[index].part = Part::Backing;
        self.passages.iter_mut().for_each(|it| it.lines.retain(|(track, _)| *track != index));
    }
}
