#![no_main]

use downbeat_fuzz_targets::{check_chart, check_shown, check_tempo};
use downbeat_synth::Score;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let score = match Score::parse(&String::from_utf8_lossy(bytes)) {
        Ok(score) => score,
        Err(error) => return check_shown(error),
    };
    [score.title(), score.artist(), score.style()].into_iter().for_each(check_shown);
    check_tempo(score.tempo(), score.length());
    for (name, chart) in score.charts() {
        check_shown(name);
        check_chart(chart);
    }
});
