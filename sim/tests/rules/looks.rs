//! What a screen can see of a play, and ahead of it.

use downbeat_sim::bots::BotLevel;
use downbeat_sim::*;

use crate::scripts::*;

#[test]
fn a_hold_is_seen_coming_kept_slipping_and_done() {
    use Standing::{Coming, Done, Sustaining};
    let inputs = [held(1, ms(1_000), ms(1_500)), held(1, ms(1_550), ms(2_000))].concat();
    let play = Play::new(level([hold(1_000, 1, 2_000), tap(3_000, 0)]).into()).with_script(inputs);
    let seen = |millis| {
        let later = play.prediction().at(Tick(millis), &mut Vec::new());
        let lanes = lanes_of(later.sim());
        assert!(!lanes.is_slipping(0) && !lanes.is_down(0) && lanes.last_press(0).is_none());
        assert_eq!(lanes.standing(1), Coming);
        (lanes.standing(0), lanes.is_down(1), lanes.is_slipping(1), lanes.last_press(1))
    };
    let (first, second) = (Some(ms(1_000)), Some(ms(1_550)));
    assert_eq!([0, 999].map(seen), [(Coming, false, false, None); 2]);
    assert_eq!(seen(1_000), (Sustaining, true, false, first));
    assert_eq!(seen(1_500), (Sustaining, false, true, first));
    assert_eq!(seen(2_000), (Done, false, false, second));
}

#[test]
fn the_next_activity_is_the_sooner_of_a_deadline_and_an_input() {
    let mut play = Play::new(level([tap(1_000, 0)]).into()).with_script(taps(0, [990]));
    let next = [0, 900, 990].map(|millis| {
        play.commit(Tick(millis));
        play.prediction().next_activity()
    });
    assert_eq!(next, [Some(ms(850)), Some(ms(990)), None]);
}

#[test]
fn live_inputs_with_one_stamp_keep_their_order_and_a_replay_can_be_played_again() {
    let mut play = Play::new(level([tap(1_000, 0)]).into());
    for (millis, lane) in [(700, 1), (700, 2), (600, 3)] {
        play.input(ms(millis), Side::One, Action::Lane(lane), true);
    }
    let play = play.run_out();
    assert_eq!(lanes_of(play.sim()).hero(), 2);
    let again = play.replay(ReplayInfo::default()).play().run_out();
    assert_eq!((again.setup(), again.events()), (play.setup(), play.events()));
}

#[test]
fn a_chart_ends_with_its_longest_note() {
    assert_eq!(level([hold(1_000, 0, 3_000), tap(2_000, 1)]).chart.end(), ms(3_000));
}

#[test]
fn a_clash_takes_two_equal_moves() {
    let moves = [(Side::One, Move::Jab), (Side::Two, Move::Guard)];
    let inputs = moves.map(|(side, played)| strike(side, 0, 0, played));
    let play = fought(ring(DuelRules::default()), inputs.into(), beat(2));
    assert!(exchanges(&play).iter().all(|(_, exchange)| !exchange.is_clash()));
}

#[test]
fn names_that_programs_and_saves_depend_on() {
    assert_eq!(BotLevel::ALL.map(BotLevel::name), ["easy", "normal", "hard", "master"]);
    let charms = [
        ("Earplugs", 6),
        ("Woolly Mitts", 8),
        ("Setlist", 10),
        ("Metronome", 12),
        ("Thermos", 15),
        ("Busker's Hat", 8),
        ("Umbrella", 14),
        ("Ticket Punch", 16),
        ("Lucky Pick", 20),
        ("Tuning Fork", 18),
        ("Megaphone", 22),
        ("Spare Strings", 25),
    ];
    assert_eq!(Charm::ALL.map(|charm| (charm.name(), charm.price())), charms);
}
