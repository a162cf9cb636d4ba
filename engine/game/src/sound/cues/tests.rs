use downbeat_sim::{BeatNanos, Chart, DuelSetup, LaneRules, LaneSetup, Note, Opening, Strike};
use downbeat_sim::{NoteKind, TempoMap, Time};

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

#[test]
fn a_boss_keeps_what_it_has_taken_silent_until_its_trick_ends() {
    let (began, ended) =
        (EventKind::TrickBegan { lane: 0 }, EventKind::TrickEnded { end: TrickEnd::Foiled });
    let missed = EventKind::Missed { note: 0 };
    let heard = |trick, events: &[EventKind]| {
        let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap();
        let chart =
            Chart::new(2, vec![Note { time: Time::ZERO, lane: 0, kind: NoteKind::Tap }], tempo)
                .unwrap();
        let rules = LaneRules { trick, ..<_>::default() };
        let mut cues = SoundCues::new(LaneSetup { chart, rules }.into(), None);
        let mut gains = [Part::Backing, Part::Violin, Part::Guitar].map(|part| (part, 1.0));
        for what in events {
            let event = Event { time: Time::ZERO, meter: 0, what: *what };
            cues.sounds(&event, false);
            gains = gains.map(|(part, gain)| (part, cues.gain(part, &event).unwrap_or(gain)));
        }
        gains.map(|(_, gain)| gain)
    };
    assert_eq!(heard(Trick::Silence, &[began, missed]), [0.0; 3]);
    assert_eq!(heard(Trick::Silence, &[began, ended]), [1.0; 3]);
    assert_eq!(heard(Trick::Fog, &[began]), [1.0; 3]);
    assert_eq!(heard(Trick::Theft, &[began]), [1.0, 0.0, 1.0]);
    assert_eq!(heard(Trick::Theft, &[began, began, began]), [DUCKED, 0.0, 0.0]);
    assert_eq!(heard(Trick::Theft, &[began, began, began, ended, ended]), [1.0, 0.0, 1.0]);
}
