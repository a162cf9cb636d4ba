#![no_main]

use downbeat_audio::{Mp3Start, Sample};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = Sample::decode("sound".as_ref(), bytes.into(), Mp3Start::Gapless) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});
