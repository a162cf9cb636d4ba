//! The numbers of a duel, and the pace and power that follow from them.

use crate::rule_values::rules;
use crate::{Move, Perks, Position, StrikeTiming, TempoMap, Time};

rules! {
    /// Everything that decides a duel, apart from its song, fighters and inputs. Power and
    /// limelight are in points, which are hundredths of the limelight that players see.
    DuelRules {
        /// Exchanges come half as often.
        relaxed: bool = 0, 0..=1;
        /// The least time between exchanges. A little under half a second, so that rounding never
        /// halves the pace at 120 BPM.
        gap_min: Time = 499_000, 400_000..=5_000_000;
        on_beat: Time = 100_000, 0..=150_000;
        tight: Time = 30_000, 0..=150_000;
        /// A press this soon after a beat never commits the next one.
        cool_down: Time = 200_000, 150_000..=300_000;
        /// An earlier press shows its move.
        tell: Time = 300_000, 0..=5_000_000;
        /// So does one earlier than this share of the time between exchanges. Near 120 BPM, `tell`
        /// and `cool_down` alone would leave no moment for a tell, and so none for a feint.
        tell_gap_percent: i64 = 40, 0..=100;
        /// A press this share of a beat from one that has no exchange, and within `on_beat` of it,
        /// only keeps time: it shows nothing, and the next press replaces it.
        rest_beat_percent: i64 = 30, 0..=50;
        jab_power: i64 = 500, 0..=100_000;
        smash_power: i64 = 800, 0..=100_000;
        guard_power: i64 = 600, 0..=100_000;
        off_beat_percent: i64 = 50, 0..=1_000;
        tight_percent: i64 = 125, 0..=1_000;
        /// A streak adds a sixteenth for each beat, up to this many.
        streak_max: i64 = 4, 0..=64;
        finisher_power: i64 = 300, 0..=100_000;
        /// Added to the pull of a move that beats a finisher.
        counter_power: i64 = 400, 0..=100_000;
        /// An outright win on the beat leaves an `Opening`.
        openings: bool = 1, 0..=1;
        riposte_percent_more: i64 = 100, 0..=1_000;
        chorus_percent_more: i64 = 100, 0..=1_000;
        /// Zero leaves out hype, and with it feints and solos.
        hype_full: i64 = 100, 0..=10_000;
        hype_per_win: i64 = 5, 0..=10_000;
        fill_hype_more: i64 = 10, 0..=10_000;
        /// For both fighters, whoever wins.
        hype_per_exchange: i64 = 0, 0..=10_000;
        feint_hype: i64 = 25, 0..=10_000;
        call_notes_max: i64 = 6, 0..=64;
        unechoed_pull: i64 = 500, 0..=100_000;
        /// An echo stumbles on its first stray past this many, and only presses near its notes are
        /// strays. At zero every idle press is one, and they fade.
        echo_strays_forgiven: i64 = 3, 0..=64;
        limelight_to_win: i64 = 10_000, 1..=1_000_000;
        /// Where the limelight starts in each round, positive toward player one.
        head_start: i64 = 0, -1_000_000..=1_000_000;
        exchanges_per_round: i64 = 80, 1..=10_000;
        /// The first round never ends.
        endless: bool = 0, 0..=1;
        rounds_to_win: i64 = 2, 1..=9;
        /// The least time before a round, which then starts on a bar line.
        round_break: Time = 4_000_000, 1_000_000..=60_000_000;
    }
}

impl DuelRules {
    /// One short round, for learning in.
    pub fn sparring(self) -> Self {
        Self { rounds_to_win: 1, exchanges_per_round: 24, ..self }
    }

    /// For a `Tutor`: slow, with no end, and with hype always at hand.
    pub fn tuition(self) -> Self {
        Self { relaxed: true, endless: true, hype_per_exchange: self.hype_full, ..self }
    }

    /// For a press that commits: later ones never do.
    pub fn timing(&self, error: Time) -> StrikeTiming {
        match error.abs() {
            off if off > self.on_beat => StrikeTiming::OffBeat,
            off if off > self.tight => StrikeTiming::OnBeat,
            _ => StrikeTiming::Tight,
        }
    }

    /// `streak` counts the on-beat moves just before this one, and `extra` is a finisher's and a drop's.
    pub(super) fn power(
        &self,
        perks: &Perks,
        played: Move,
        timing: StrikeTiming,
        streak: i64,
        extra: i64,
    ) -> i64 {
        let base = match played {
            Move::Jab => self.jab_power + perks.jab_power_more,
            Move::Smash => self.smash_power + perks.smash_power_more,
            Move::Guard => self.guard_power + perks.guard_power_more,
        };
        let percent = match timing {
            StrikeTiming::OffBeat => return base * self.off_beat_percent / 100,
            StrikeTiming::OnBeat => 100,
            StrikeTiming::Tight => self.tight_percent + perks.tight_percent_more,
        };
        let sixteenths = 16 + streak.min(self.streak_max + perks.streak_max_more);
        (base + extra) * percent * sixteenths / (100 * 16)
    }

    /// How many beats lie between exchanges at `time`.
    pub fn stride(&self, tempo: &TempoMap, time: Time) -> i64 {
        let tempo = tempo.tempo_at(time);
        let beat = tempo.beat.time();
        let mut beats = 1;
        if beat < self.gap_min && tempo.beats_per_bar.is_multiple_of(3) {
            beats = 3;
        }
        while beat * beats < self.gap_min {
            beats *= 2;
        }
        beats << u8::from(self.relaxed)
    }

    /// Whether `time` is on one of the music's beats, with or without an exchange. The window
    /// narrows at a fast tempo, where it would otherwise leave no moment off the beat.
    pub(super) fn keeps_time(&self, tempo: &TempoMap, time: Time) -> bool {
        let beats = tempo.position_at(time).beat();
        let [before, after] = [beats, beats + 1].map(|n| tempo.time_at(Position::from_beats(n)));
        let window = self.on_beat.min((after - before) * self.rest_beat_percent / 100);
        self.rest_beat_percent > 0 && (time - before).abs().min((after - time).abs()) <= window
    }

    /// The first beat from `earliest` on that carries an exchange, unless the song rests there.
    pub(super) fn beat_from(&self, tempo: &TempoMap, earliest: Time) -> Time {
        let stride = Position::from_beats(self.stride(tempo, earliest)).0;
        let passed = tempo.position_at(earliest - Time::INSTANT);
        tempo.time_at(Position((passed.0.div_euclid(stride) + 1) * stride)).max(earliest)
    }

    pub(super) fn beat_after(&self, tempo: &TempoMap, beat: Time) -> Time {
        self.beat_from(tempo, beat + self.gap_min * (1 + i64::from(self.relaxed)))
    }
}
