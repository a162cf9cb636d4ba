#![no_main]

use downbeat_fuzz_targets::check_import;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_import("song.sm", bytes);
    check_import("song.ssc", bytes);
});
