#![no_main]

use downbeat_fuzz_targets::check_import;

// The folder does not exist, so that the importers find no other file of the song.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'M', b'T', ..] => check_import("nowhere/notes.mid", bytes),
    [b'P', b'K', ..] => check_import("nowhere/song.osz", bytes),
    [b'S', b'N', ..] => check_import("nowhere/song.sng", bytes),
    [b'[', b'S', ..] => check_import("nowhere/notes.chart", bytes),
    [b'[', ..] => check_import("nowhere/song.ini", bytes),
    [b'#', ..] => check_import("nowhere/song.bms", bytes),
    [b'*', ..] => check_import("nowhere/song.pms", bytes),
    [b'{', ..] => check_import("nowhere/song.bmson", bytes),
    [b'T', ..] => check_import("nowhere/song.tja", bytes),
    [b'A', ..] => check_import("nowhere/song.qua", bytes),
    _ => check_import("nowhere/song.osu", bytes),
});
