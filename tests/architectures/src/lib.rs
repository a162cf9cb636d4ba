//! Plays a replay on whatever this is built for, so that it can be compared with the kept transcript.

use downbeat_sim::Replay;

/// The transcript, which ends in the hash, after a line on any checkpoint that differs.
pub fn retell(file: &[u8]) -> String {
    match Replay::decode(file).map(|replay| (replay.verify(), replay.transcript())) {
        Ok((Ok(_), transcript)) => transcript.to_string(),
        Ok((Err(difference), transcript)) => format!("{difference}\n{transcript}"),
        Err(error) => format!("{error}\n"),
    }
}

/// Bytes cross to and from JavaScript one at a time, which takes no pointers.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "exports need fixed names")]
mod exports {
    use std::cell::RefCell;
    use std::collections::VecDeque;

    thread_local!(static BYTES: RefCell<VecDeque<u8>> = RefCell::default());

    #[unsafe(no_mangle)]
    extern "C" fn give(byte: u8) {
        BYTES.with_borrow_mut(|bytes| bytes.push_back(byte));
    }

    /// Replaces the given file by its retelling, and returns the length of that.
    #[unsafe(no_mangle)]
    extern "C" fn retell() -> usize {
        BYTES.with_borrow_mut(|bytes| {
            *bytes = super::retell(bytes.make_contiguous()).into_bytes().into();
            bytes.len()
        })
    }

    #[unsafe(no_mangle)]
    extern "C" fn take() -> u8 {
        BYTES.with_borrow_mut(VecDeque::pop_front).unwrap_or(0)
    }
}
