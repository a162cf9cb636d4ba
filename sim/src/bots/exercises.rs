//! What the duel's lesson and drills ask for, exchange by exchange.

use alloc::vec;
use alloc::vec::Vec;

use super::dice::Dice;
use crate::{DuelSetup, Move, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Beat,
    Ring,
    Initiative,
    GuardBreak,
    Riposte,
    Tell,
    String,
    /// Beating the partner's finisher.
    Counter,
    Feint,
    Solo,
    Echo,
}

impl Topic {
    /// In the order in which they are taught.
    pub const ALL: [Self; 11] = [
        Self::Beat,
        Self::Ring,
        Self::Initiative,
        Self::GuardBreak,
        Self::Riposte,
        Self::Tell,
        Self::String,
        Self::Counter,
        Self::Feint,
        Self::Solo,
        Self::Echo,
    ];

    /// For the command line.
    pub const fn id(self) -> &'static str {
        [
            "beat",
            "ring",
            "initiative",
            "guard-break",
            "riposte",
            "tell",
            "string",
            "counter",
            "feint",
            "solo",
            "echo",
        ][self as usize]
    }

    /// Whether each cue sets up the next, so that a slip means starting again.
    pub(super) fn is_chain(self) -> bool {
        !matches!(self, Self::Beat | Self::Ring | Self::Tell)
    }
}

/// One exchange of an exercise, or one note of its call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub partner: PartnerMove,
    /// `None` leaves it to the pupil, who must only keep the beat and not lose.
    pub answer: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartnerMove {
    Waits,
    Plays(Move),
    /// As a good player would.
    Mixes,
}

impl Cue {
    const ANY: Self = Self { partner: PartnerMove::Waits, answer: None };

    fn won_by(answer: Move) -> Self {
        Self::meeting(answer.counter().counter(), answer)
    }

    fn meeting(partner: Move, answer: Move) -> Self {
        Self { partner: PartnerMove::Plays(partner), answer: Some(answer) }
    }
}

/// A drill has `dice`, which vary it. The lesson is always the same.
pub(super) fn cues(topic: Topic, setup: &DuelSetup, mut dice: Option<&mut Dice>) -> Vec<Cue> {
    use Move::{Guard, Jab, Smash};
    let is_drill = dice.is_some();
    let mut pick = |usual: usize| dice.as_mut().map_or(usual, |dice| dice.below(3) as usize);
    let opened = |first, then| {
        let free = Cue { partner: PartnerMove::Mixes, answer: None };
        vec![Cue::won_by(first), if is_drill { free } else { then }]
    };
    let string = |side: Side, index: usize| setup.fighters[side].strings()[index].moves;
    match topic {
        Topic::Beat => vec![Cue::ANY; 4],
        Topic::Ring | Topic::Echo => [0, 1, 2].map(|n| Cue::won_by(Move::ALL[pick(n)])).into(),
        Topic::Initiative => opened(Jab, Cue::meeting(Jab, Jab)),
        Topic::GuardBreak => opened(Smash, Cue::meeting(Guard, Jab)),
        Topic::Riposte => opened(Guard, Cue::won_by(Smash)),
        Topic::Tell => [0, 1].map(|n| Cue::won_by(Move::ALL[pick(n)])).into(),
        Topic::String => string(Side::One, pick(0)).map(Cue::won_by).into(),
        Topic::Counter => string(Side::Two, pick(0)).map(|it| Cue::won_by(it.counter())).into(),
        Topic::Feint => vec![Cue::won_by(Move::ALL[pick(1)])],
        Topic::Solo => vec![Cue::ANY; 3],
    }
}
