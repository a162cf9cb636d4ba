//! What a person is told when a replay plays differently.

use downbeat_sim::*;

use crate::scripts::*;

fn two_taps() -> LaneSetup {
    level([tap(1_000, 0), tap(2_000, 1)])
}

/// The first note is hit 37 ms late, and the second is missed.
fn recorded() -> Replay {
    played(&two_taps(), taps(0, [1_037])).replay(ReplayInfo::default())
}

/// As if the simulation had changed: the recording stays, under other rules.
fn under(rules: LaneRules) -> Replay {
    Replay { setup: LaneSetup { rules, ..two_taps() }.into(), ..recorded() }
}

fn explained(replay: &Replay, kept: Option<Transcript>) -> Vec<String> {
    replay.explain(&replay.verify().unwrap_err(), kept)
}

#[test]
fn a_transcript_says_what_was_recorded() {
    let replay = under(LaneRules { perfect_spot_percent: 29, ..<_>::default() });
    let lines = explained(&replay, Some(recorded().transcript()));
    let note = "the tap in lane 0 at 1.000000 s, 37.000 ms late";
    let wanted = [
        "after   1.037000 s  player 1 presses lane 0".into(),
        format!("was     1.037000 s  perfect on {note}, for 902; health 1000"),
        format!("now     1.037000 s  good on {note}, for 450; health 1000"),
        "result  score was 451000, and is now 225000".into(),
    ];
    assert_eq!(lines[..4], wanted);
    assert!(lines.contains(&"result  accuracy was 50.00%, and is now 25.00%".into()));
}

#[test]
fn an_event_that_has_moved_is_shown_at_both_times() {
    let Replay { setup, .. } = under(LaneRules { spot_max: ms(124), ..<_>::default() });
    let was = played(&two_taps(), taps(0, [1_000])).replay(ReplayInfo::default());
    let lines = explained(&Replay { setup, ..was.clone() }, Some(was.transcript()));
    let missed = "missed the tap in lane 1 at 2.000000 s; health 950";
    let wanted = [
        "after   1.010000 s  player 1 releases lane 0".into(),
        format!("was     nothing; at 2.125001 s, {missed}"),
        format!("now     2.124001 s  {missed}"),
    ];
    assert_eq!(lines[..3], wanted);
}

#[test]
fn without_its_own_transcript_a_replay_still_gives_the_tick_and_the_stored_result() {
    let replay = under(LaneRules { perfect_spot_percent: 29, ..<_>::default() });
    let lines = explained(&replay, None);
    assert_eq!(lines[1], "was     1.037000 s  something else (a replay keeps only its hash)");
    assert_eq!(lines[4], "result  perfect was 1, and is now 0");
    assert_eq!(explained(&replay, Some(replay.transcript())), lines, "another play's transcript");
}

#[test]
fn a_recording_that_goes_on_or_stops_short_differs_where_it_does() {
    let (mut longer, mut shorter, mut rehashed) = (recorded(), recorded(), recorded());
    longer.checkpoints.push(Checkpoint { tick: Tick(3_000), hash: 0 });
    assert_eq!(explained(&longer, None)[2], "now     nothing more");
    shorter.checkpoints.pop();
    rehashed.hash.0 ^= 1 << 40;
    for replay in [shorter, rehashed] {
        let Err(Difference::At { tick, events }) = replay.verify() else { panic!() };
        assert_eq!((tick, &events[..]), (Tick(2_125), &recorded().simulate().1[1..]));
    }
}

#[test]
fn the_inputs_shown_are_those_of_the_last_tick_that_has_any() {
    let inputs = [(1_036_999, 2), (1_037_000, 0), (1_037_999, 3), (1_038_000, 1)];
    let inputs = inputs.map(|(time, lane)| Input::lane(us(time), lane, lane == 0));
    let replay = under(LaneRules { perfect_points: 1, ..<_>::default() });
    let lines = explained(&Replay { inputs: inputs.into(), ..replay }, None);
    let shown: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("after   ")).collect();
    assert_eq!(
        shown,
        ["1.037000 s  player 1 presses lane 0", "1.037999 s  player 1 releases lane 3"]
    );
}

#[test]
fn two_transcripts_differ_first_in_a_moment_or_else_in_the_result() {
    let changes = |was: &str, now: &str| Transcript::parse(was).changes(&Transcript::parse(now));
    let (was, later) =
        ("1.000000 s  a\n2.000000 s  b\n\nrank: A\n", "1.000000 s  a\n3.000000 s  b");
    assert_eq!(changes(was, later), ["was     2.000000 s  b", "now     nothing; at 3.000000 s, b"]);
    assert_eq!(changes(was, &was.replace('A', "B")), ["result  rank was A, and is now B"]);
    assert!(changes(was, was).is_empty());
}

#[test]
fn a_transcript_reads_the_same_as_an_editor_saves_it_and_gives_no_escape_sequence() {
    let early = played(&level([tap(-500, 0)]), taps(0, [-510])).replay(ReplayInfo::default());
    let text = early.transcript().to_string();
    let saved = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n").replace("on", "o\x1bn"));
    assert_eq!(Transcript::parse(&saved), early.transcript());
}
