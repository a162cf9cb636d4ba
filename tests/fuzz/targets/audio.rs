#![no_main]

use downbeat_audio::{Mp3Start, decode_sample};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = decode_sample("sound".as_ref(), bytes.into(), Mp3Start::Gapless) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});
