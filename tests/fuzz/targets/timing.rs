#![no_main]

libfuzzer_sys::fuzz_target!(|case: downbeat_fuzz::Case| downbeat_fuzz_targets::check_play(case));
