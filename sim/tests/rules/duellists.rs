//! What a duel bot decides, and when it has time to.

use downbeat_sim::Move::{Guard, Jab};
use downbeat_sim::Side::{One, Two};
use downbeat_sim::bots::{Bot, Habit, Personality};
use downbeat_sim::*;

use crate::scripts::*;

/// Always Jabs, dead on the beat.
const JABBER: Personality = Personality::plain(Habit::cycle(&[Jab]), Time::ZERO);

/// The bot is player two, for eight exchanges.
fn against(bot: Personality, rules: DuelRules, inputs: Vec<Input>) -> Play {
    let mut play =
        Play::new(ring(rules).into()).with_script(inputs).with_bot(Bot::new(Two, bot, 1));
    play.commit((beat(7) + ms(150)).tick());
    play
}

fn first_move(play: &Play) -> Move {
    exchanges(play)[0].1.strikes[Two].unwrap().played
}

#[test]
fn a_bot_baits_only_where_the_bait_would_be_a_tell() {
    // A bait comes 220.001 ms after the beat before, which is 379.999 ms early.
    let feints = |tell| {
        let rules = DuelRules { tell, tell_gap_percent: 0, hype_per_win: 100, ..<_>::default() };
        let play = against(Personality { feints: 100, ..JABBER }, rules, Vec::new());
        assert_eq!(duel_of(play.sim()).corner(Two).timings[StrikeTiming::OffBeat as usize], 0);
        happened(&play, EventKind::Feinted { side: Two })
    };
    assert_eq!([379_998, 379_999].map(us).map(feints), [true, false]);
}

#[test]
fn a_bot_needs_230_ms_to_answer_a_tell() {
    let rules = DuelRules { tell: ms(100), ..DuelRules::default() };
    let answer = |early| {
        let tell = Input::press(beat(0) - us(early), One, Action::Move(Jab));
        first_move(&against(Personality { reads: 100, ..JABBER }, rules, vec![tell]))
    };
    assert_eq!([229_999, 230_000].map(answer), [Jab, Guard]);
}

#[test]
fn a_reader_who_has_seen_nothing_keeps_to_its_habit_however_little_a_jab_gains() {
    let rules = DuelRules { jab_power: 1, ..DuelRules::default() };
    assert_eq!(first_move(&against(Personality { reads: 100, ..JABBER }, rules, Vec::new())), Jab);
}

#[test]
fn a_bot_with_no_notes_to_call_buys_no_solo() {
    let buys = |call_notes| {
        let rules = DuelRules { hype_per_win: 100, ..DuelRules::default() };
        let play = against(Personality { call_notes, ..JABBER }, rules, Vec::new());
        happened(&play, EventKind::SoloBooked { side: Two })
    };
    assert_eq!([0, 1].map(buys), [false, true]);
}
