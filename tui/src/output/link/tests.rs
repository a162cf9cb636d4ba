//! The link against simulated terminals, on a simulated clock.

use super::*;

#[derive(Clone, Copy)]
struct Wire {
    bytes_a_second: f64,
    /// How much waits on the way before a write blocks.
    buffer_bytes: f64,
    round_trip: f64,
    /// How many requests for a receipt are answered.
    receipts: usize,
    /// For this long, from the tenth second, nothing is read.
    stall: f64,
}

const LOCAL: Wire = Wire {
    bytes_a_second: 5e7,
    buffer_bytes: 16e3,
    round_trip: 0.003,
    receipts: usize::MAX,
    stall: 0.0,
};

struct Outcome {
    frames_a_second: f64,
    bytes_a_second: f64,
    /// How long nine frames in ten waited behind others, at most.
    lateness: f64,
    motion: SceneryMotion,
}

/// A minute of play, of which the last 45 seconds are measured.
fn play(wire: Wire, frame_bytes: usize, frame_rate: f64) -> Outcome {
    let start = Instant::now();
    let at = |seconds: f64| start + Duration::from_secs_f64(seconds);
    let mut link = Link::new(start);
    let (mut now, mut drained, mut asked) = (0.0_f64, 0.0_f64, 0);
    let (mut receipts, mut waits) = (VecDeque::new(), Vec::new());
    let mut motion = SceneryMotion::Full;
    while now < 60.0 {
        while let Some(due) = receipts.pop_front_if(|due| *due <= now) {
            link.acknowledged(at(due));
        }
        if !link.is_ready(at(now)) {
            now += Link::RETRY.as_secs_f64();
            continue;
        }
        motion = link.motion(at(now), true);
        let is_stalled = (10.0..10.0 + wire.stall).contains(&now);
        drained = drained.max(if is_stalled { 10.0 + wire.stall } else { now });
        waits.extend((now > 15.0).then_some(drained - now));
        drained += frame_bytes as f64 / wire.bytes_a_second;
        let ended = now.max(drained - wire.buffer_bytes / wire.bytes_a_second);
        let wants_receipt = link.wants_receipt();
        asked += usize::from(wants_receipt);
        receipts
            .extend((wants_receipt && asked <= wire.receipts).then_some(drained + wire.round_trip));
        link.sent(frame_bytes, at(now), at(ended), wants_receipt);
        now = ended.max(now + 1.0 / frame_rate);
    }
    waits.sort_by(f64::total_cmp);
    let frames_a_second = waits.len() as f64 / 45.0;
    let bytes_a_second = frames_a_second * frame_bytes as f64;
    Outcome { frames_a_second, bytes_a_second, lateness: waits[waits.len() * 9 / 10], motion }
}

#[test]
fn a_quick_terminal_gets_every_frame_however_many_receipts_it_gives() {
    for receipts in [0, 1, 2, 100, usize::MAX] {
        let outcome = play(Wire { receipts, ..LOCAL }, 1000, 144.0);
        assert!(outcome.frames_a_second > 143.0, "{receipts}: {}", outcome.frames_a_second);
    }
}

#[test]
fn distance_alone_costs_no_frames() {
    let outcome = play(Wire { round_trip: 0.15, ..LOCAL }, 20_000, 60.0);
    assert!(outcome.frames_a_second > 58.0, "{}", outcome.frames_a_second);
}

#[test]
fn one_stall_is_soon_forgotten() {
    for receipts in [0, usize::MAX] {
        let outcome = play(Wire { receipts, stall: 2.0, ..LOCAL }, 20_000, 60.0);
        assert!(outcome.frames_a_second > 59.0, "{receipts}: {}", outcome.frames_a_second);
    }
}

#[test]
fn a_slow_link_with_deep_buffers_gets_fewer_frames_and_no_late_ones() {
    let ssh = Wire { bytes_a_second: 60e3, buffer_bytes: 2e6, round_trip: 0.04, ..LOCAL };
    let outcome = play(ssh, 1000, 144.0);
    assert!(outcome.lateness < 0.05, "{}", outcome.lateness);
    assert!(outcome.frames_a_second > 40.0, "{}", outcome.frames_a_second);
}

#[test]
fn a_slow_terminal_that_never_answers_gets_the_same() {
    let outcome = play(Wire { bytes_a_second: 60e3, receipts: 0, ..LOCAL }, 1000, 144.0);
    assert!(outcome.lateness < 0.05, "{}", outcome.lateness);
    assert!(outcome.frames_a_second > 40.0, "{}", outcome.frames_a_second);
}

#[test]
fn a_busy_picture_keeps_within_its_allowance_and_calms_on_a_slow_terminal() {
    let quick = play(LOCAL, 80_000, 60.0);
    assert!(quick.motion == SceneryMotion::Full && quick.bytes_a_second < 3e6);
    for receipts in [0, usize::MAX] {
        let slow = play(Wire { bytes_a_second: 1e6, receipts, ..LOCAL }, 40_000, 60.0);
        assert!(slow.motion == SceneryMotion::Calm && slow.bytes_a_second < 700e3, "{receipts}");
    }
}

#[test]
fn frames_too_large_for_the_kernel_do_not_drag_the_limit_down() {
    let outcome = play(Wire { bytes_a_second: 300e3, receipts: 0, ..LOCAL }, 30_000, 60.0);
    assert!(outcome.bytes_a_second > 200e3, "{}", outcome.bytes_a_second);
}
