//! A play's result in its judge's own terms.

use alloc::vec::Vec;

use super::{Accuracy, Ending, Lanes};
use crate::{Event, EventKind, Judge, Letter, Rank, Tier, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scorecard {
    pub judge: Judge,
    /// Out of `SCORE_MAX`.
    pub score: i64,
    /// Of the notes judged so far. Under Wife3 it can be negative.
    pub accuracy: Accuracy,
    /// ITG's stricter percentage.
    pub ex: Option<Accuracy>,
    pub letter: Letter,
    pub best_combo: i64,
    pub is_full_combo: bool,
    counts: [i64; 6],
}

/// What the judge made of one note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoteVerdict {
    /// Of its head, its row or its whole hold, as the judge has it. `None` until it is judged.
    pub tier: Option<Tier>,
    /// Where a release is judged apart.
    pub tail: Option<Tier>,
    /// Of the press that took its head. Late is positive.
    pub error: Option<Time>,
}

impl Scorecard {
    /// How many of each of the judge's judgements there have been, best first.
    pub fn counts(&self) -> impl Iterator<Item = (Tier, i64)> {
        self.judge.tiers().iter().map(|tier| (*tier, self.counts[*tier as usize]))
    }
}

impl Lanes {
    pub fn scorecard(&self) -> Scorecard {
        let (tally, judge) = (&self.tally, self.rules().judge);
        let ours = [tally.perfect, 0, tally.good, 0, 0, tally.miss];
        Scorecard {
            judge,
            score: tally.score(),
            accuracy: tally.exact_accuracy(),
            ex: tally.sheet.filter(|_| judge == Judge::Itg).map(|sheet| sheet.ex()),
            letter: self.letter(),
            best_combo: tally.best_combo,
            is_full_combo: tally.is_full_combo(),
            counts: tally.sheet.map_or(ours, |sheet| sheet.counts),
        }
    }

    pub(super) fn letter(&self) -> Letter {
        let (tally, judge) = (&self.tally, self.rules().judge);
        let has_only_perfects = match tally.sheet {
            None => tally.is_full_combo() && tally.good == 0 && tally.perfect > 0,
            Some(sheet) => matches!(sheet.counts, [_, _, 0, 0, 0, 0]),
        };
        match judge {
            _ if self.ending != Some(Ending::Cleared) => Rank::F.into(),
            Judge::Downbeat | Judge::OsuLazer if has_only_perfects => Rank::SS.into(),
            Judge::Downbeat => judge.letter(tally.score()),
            _ => judge.letter(tally.exact_accuracy().0 / 100),
        }
    }

    /// One for each of the chart's notes, from this play's `events`.
    pub fn verdicts(&self, events: &[Event]) -> Vec<NoteVerdict> {
        let mut verdicts = alloc::vec![NoteVerdict::default(); self.setup.chart.notes().len()];
        for event in events {
            if let EventKind::Hit { note, error, .. } = event.what {
                verdicts[note].error = Some(error);
            }
            match (event.what, self.judgement_in(event)) {
                (_, None) => {}
                (EventKind::Judged { is_tail: true, .. }, Some((note, tier))) => {
                    verdicts[note].tail = Some(tier);
                }
                (_, Some((note, tier))) if self.book.judges_rows => {
                    self.row_of(note).for_each(|note| verdicts[note].tier = Some(tier));
                }
                (_, Some((note, tier))) => verdicts[note].tier = Some(tier),
            }
        }
        verdicts
    }

    /// The note and tier, if this event is one of the judge's judgements.
    pub fn judgement_in(&self, event: &Event) -> Option<(usize, Tier)> {
        match event.what {
            EventKind::Judged { note, tier, .. } => Some((note, tier)),
            _ if self.rules().judge != Judge::Downbeat => None,
            EventKind::Hit { note, grade, .. } => Some((note, grade.tier())),
            EventKind::Missed { note } => Some((note, Tier::Miss)),
            _ => None,
        }
    }
}
