//! A fighter's clips, which each frontend's art has under the same names.

use downbeat_sim::Move;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Acting {
    pub clip: Clip,
    /// Since the clip began. For `Idle`, the scene's `beats` modulo 4, so that it stays in time.
    pub beats: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    /// Four beats.
    Entrance,
    /// Loops over four beats.
    Idle,
    /// A wind-up that gives the move away, held until the exchange.
    Tell(Move),
    /// One beat, with the impact pose on its first frame. The loser's is cut after a quarter.
    Attack {
        played: Move,
        on_beat: bool,
    },
    /// The same, for the fighter's string of this index. It is never cut if it wins.
    Finisher(u8),
    /// Three quarters of a beat, like `Clash` and `Stumble`.
    Hit {
        heavy: bool,
    },
    /// Recoiling from equal moves.
    Clash,
    Stumble,
    /// Playing the instrument, looping over one beat. It starts again at each note.
    Solo,
    /// Four beats, then the last two loop.
    Win,
    /// Four beats, then the last pose holds.
    Loss,
    /// Holds the initiative: crowding forward, weapon levelled. It loops over one beat.
    Pressing,
    /// Guard broken: thrown back and wide open, dazed. It loops over one beat.
    Reeling,
    /// Holds a riposte: weapon drawn far back and high, coiled. It loops over one beat.
    Loaded,
}

const fn attack(played: Move, on_beat: bool) -> Clip {
    Clip::Attack { played, on_beat }
}

/// Every clip, with the name that it has in our files and in an artist's.
pub const CLIPS: [(Clip, &str); 24] = [
    (Clip::Idle, "idle"),
    (Clip::Entrance, "entrance"),
    (Clip::Tell(Move::Jab), "tell_jab"),
    (Clip::Tell(Move::Smash), "tell_smash"),
    (Clip::Tell(Move::Guard), "tell_guard"),
    (attack(Move::Jab, true), "jab"),
    (attack(Move::Smash, true), "smash"),
    (attack(Move::Guard, true), "guard"),
    (attack(Move::Jab, false), "jab_off"),
    (attack(Move::Smash, false), "smash_off"),
    (attack(Move::Guard, false), "guard_off"),
    (Clip::Finisher(0), "finisher_1"),
    (Clip::Finisher(1), "finisher_2"),
    (Clip::Finisher(2), "finisher_3"),
    (Clip::Hit { heavy: false }, "hit"),
    (Clip::Hit { heavy: true }, "hit_heavy"),
    (Clip::Clash, "clash"),
    (Clip::Stumble, "stumble"),
    (Clip::Solo, "solo"),
    (Clip::Win, "win"),
    (Clip::Loss, "loss"),
    (Clip::Pressing, "pressing"),
    (Clip::Reeling, "reeling"),
    (Clip::Loaded, "loaded"),
];

impl Clip {
    /// Its place in `CLIPS`. One that is not there is the idle.
    pub fn index(self) -> usize {
        CLIPS.iter().position(|(known, _)| *known == self).unwrap_or(0)
    }

    pub fn name(self) -> &'static str {
        CLIPS[self.index()].1
    }

    /// How long it plays before it ends, holds or loops.
    pub const fn beats(self) -> f32 {
        match self {
            Self::Entrance | Self::Idle | Self::Win | Self::Loss => 4.0,
            Self::Tell(_) | Self::Attack { .. } | Self::Finisher(_) | Self::Solo => 1.0,
            Self::Pressing | Self::Reeling | Self::Loaded => 1.0,
            Self::Hit { .. } | Self::Clash | Self::Stumble => 0.75,
        }
    }
}

impl Acting {
    /// In time with music that is this many beats in.
    pub fn idle(beats: f64) -> Self {
        Self { clip: Clip::Idle, beats: beats.rem_euclid(Clip::Idle.beats().into()) as f32 }
    }
}
