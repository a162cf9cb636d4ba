//! Playing, pausing and seeking.

use super::*;

#[test]
fn the_clock_waits_for_the_music_and_then_says_what_is_heard() {
    for sample_rate in [48_000, 44_100, 22_050, 96_000] {
        let (bench, mut conductor) = set_up(BenchDevice::default());
        let from = Time::from_millis(-700);
        conductor.play(music([clicks(sample_rate, 2)], tempo()), Cue { from, ..Cue::default() });
        assert_eq!(conductor.clock().audio_time(bench.now()), from);
        assert!(!conductor.clock().is_running(bench.now()));
        bench.run(&mut conductor, ms(4_000));
        let (clock, peaks) = (conductor.clock(), peaks(&bench.take_heard()));
        assert_eq!(peaks.len(), 4);
        for (at, beat) in peaks.into_iter().zip(0..) {
            assert_eq!(clock.audio_time(at), Time::from_millis(500) * beat, "{sample_rate} Hz");
        }
        assert!(clock.audio_time(bench.now()) > Time::from_millis(3_250), "it runs past the end");
    }
}

#[test]
fn with_no_device_it_runs_on_the_system_clock() {
    let bench = Bench::without_device();
    let mut conductor = Conductor::with_bench(&bench);
    assert_eq!(*conductor.output(), Output::Silent { why: "no audio device was found".into() });
    conductor.play(music([clicks(48_000, 1)], tempo()), Cue::default());
    assert_eq!(bench.run(&mut conductor, ms(5_000)), []);
    assert_eq!(conductor.clock().audio_time(bench.now()), Time::from_seconds(5));
}
