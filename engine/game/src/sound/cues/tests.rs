use downbeat_sim::{BeatNanos, DuelSetup, Opening, Strike, TempoMap, Time};

use super::*;

fn vamp_against_patch() -> SoundCues {
    let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap();
    let fighters = ["vamp", "patch"].map(|id| Fighter::with_id(id).unwrap().spec());
    SoundCues::new(DuelSetup::new(tempo, fighters, <_>::default()).into(), None)
}

fn won(winner: Side, played: Move, is_boosted: bool) -> Exchange {
    let (timing, error) = (StrikeTiming::Tight, Time::ZERO);
    let strike = Strike { played, timing, error, power: 600, finisher: None, is_boosted };
    Exchange { winner: Some(winner), strikes: [Some(strike); 2], ..<_>::default() }
}

#[test]
fn a_win_is_heard_with_at_most_one_twist() {
    let riposte = |holder| Some(Opening { holder, kind: OpeningKind::Riposte });
    let (smash, jab) = (won(Side::One, Move::Smash, false), won(Side::One, Move::Jab, false));
    let cases = [
        (smash, None),
        (Exchange { opening: riposte(Side::One), ..smash }, Some(Sound::Riposte)),
        (Exchange { opening: riposte(Side::Two), ..smash }, None),
        (Exchange { opening: riposte(Side::One), ..jab }, None),
        (Exchange { reason: Reason::BrokenGuard, ..jab }, Some(Sound::BrokenGuard)),
        (Exchange { reason: Reason::BrokenGuard, countered: true, ..jab }, Some(Sound::Counter)),
        (won(Side::Two, Move::Smash, true), Some(Sound::Drop)),
        // Vamp's boost is a fresh move.
        (won(Side::One, Move::Smash, true), None),
    ];
    for (exchange, sound) in cases {
        assert_eq!(vamp_against_patch().twist_sound(&exchange), sound, "{exchange:?}");
    }
}

#[test]
fn the_leaders_instrument_takes_the_tune() {
    let gains = |meter| {
        let event = Event { time: Time::ZERO, meter, what: EventKind::Fired(<_>::default()) };
        [Part::Sax, Part::Synth].map(|part| vamp_against_patch().gain(part, &event).unwrap())
    };
    assert_eq!([500, 0, -500].map(gains), [[1.0, DUCKED], [1.0, 1.0], [DUCKED, 1.0]]);
}
