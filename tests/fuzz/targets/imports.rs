#![no_main]

use downbeat_fuzz_targets::check_import;

// The folder does not exist, so that the importers find no other file of the song.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'M', b'T', ..] => check_import("nowhere/notes.mid", bytes),
    [b'P', b'K', ..] => check_import("nowhere/song.osz", bytes),
    [b'[', ..] => check_import("nowhere/song.ini", bytes),
    _ => check_import("nowhere/song.osu", bytes),
});
