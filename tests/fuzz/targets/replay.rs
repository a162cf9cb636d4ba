#![no_main]

use downbeat_fuzz_targets::{check_play, check_shown, check_tempo};
use downbeat_sim::{Replay, Setup, Tick};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Replay::decode(bytes).err().into_iter().for_each(check_shown);
    // With a checksum that fits, the damage reaches the decoder.
    let Some((summed, _)) = bytes.split_last_chunk::<8>() else { return };
    let file = [summed, &xxhash_rust::xxh3::xxh3_64(summed).to_le_bytes()].concat();
    let replay = match Replay::decode(&file) {
        Ok(replay) => replay,
        Err(error) => return check_shown(error),
    };
    assert_eq!(Replay::decode(&replay.encode()).as_ref(), Ok(&replay));
    check_tempo(replay.setup.tempo(), replay.end.start());
    replay.verify().err().into_iter().for_each(check_shown);
    // A duel that nobody plays goes on all day, which is too slow to play several times.
    if matches!(replay.setup, Setup::Lanes(_)) || replay.end < Tick(600_000) {
        check_play(replay.into());
    }
});
