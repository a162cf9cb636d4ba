//! Counts the allocator's calls on each thread.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: both calls go to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Fails the test if this thread allocates or frees before it is dropped.
pub(crate) struct NoAllocation(u64);

impl NoAllocation {
    pub fn begin() -> Self {
        Self(CALLS.get())
    }
}

impl Drop for NoAllocation {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || CALLS.get() == self.0,
            "the callback used the allocator"
        );
    }
}

#[test]
#[should_panic(expected = "the callback used the allocator")]
fn the_watch_notices_even_a_free() {
    let boxed = std::hint::black_box(Box::new(1));
    let _watch = NoAllocation::begin();
    drop(boxed);
}

#[test]
fn the_callback_names_nothing_that_locks_waits_or_prints() {
    let sources = [
        include_str!("../mixer.rs"),
        include_str!("../mixer/limiter.rs"),
        include_str!("../mixer/ramp.rs"),
        include_str!("../mixer/take.rs"),
    ];
    let code = sources.iter().flat_map(|source| source.lines());
    for line in code.filter(|line| !line.trim_start().starts_with("//")) {
        for name in [
            "Mutex", "Lock", "Condvar", "mpsc", "thread", "print", "dbg!", "tracing", "std::io",
            "std::fs",
        ] {
            assert!(!line.contains(name), "{line}");
        }
    }
}
