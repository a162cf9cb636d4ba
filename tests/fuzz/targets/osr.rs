#![no_main]

use std::io::Write;

use downbeat_charts::OsuReplay;
use downbeat_fuzz_targets::check_shown;
use lzma_rust2::{LzmaOptions, LzmaWriter};

fn check(file: &[u8]) {
    match OsuReplay::parse(file) {
        Ok(play) => {
            check_shown(&play.header.player);
            assert!(play.presses.is_sorted_by_key(|press| press.time));
            assert!(play.presses.iter().all(|press| press.time.is_within_limit()));
        }
        Err(error) => check_shown(error),
    }
}

fn block(text: &[u8]) -> Vec<u8> {
    let options = LzmaOptions { dict_size: 4_096, ..LzmaOptions::with_preset(0) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, None).unwrap();
    writer.write_all(text).unwrap();
    let packed = writer.finish().unwrap();
    [&(packed.len() as i32).to_le_bytes()[..], &packed].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // Behind a sound header the bytes reach the unpacking, and once packed the frames and the mods.
    let start = [&[3][..], &30_000_016_i32.to_le_bytes(), &[0x0b, 32], &[b'a'; 32], &[0; 34]].concat();
    check(&[&start[..], &(bytes.len() as i32).to_le_bytes(), bytes, &[0; 12]].concat());
    let mut parts = bytes.splitn(2, |byte| *byte == b'\n').map(block);
    let (frames, mods) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(vec![0; 4]));
    check(&[start, frames, vec![0; 8], mods].concat());
});
