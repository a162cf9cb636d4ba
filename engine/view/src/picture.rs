//! A decoded image, such as a song's cover.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Clones share their pixels, and only a clone is equal.
#[derive(Clone)]
pub struct Picture {
    id: u64,
    size: [u32; 2],
    rgba: Arc<[u8]>,
}

impl Picture {
    /// Every GPU takes a texture of this size.
    pub const SIDE_MAX: u32 = 2048;

    /// `rgba` is in rows from the top, in sRGB, with each colour multiplied by its alpha.
    pub fn new(size: [u32; 2], rgba: Vec<u8>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        assert!(size.iter().all(|side| (1..=Self::SIDE_MAX).contains(side)));
        assert_eq!(rgba.len(), (size[0] * size[1] * 4) as usize);
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), size, rgba: rgba.into() }
    }

    /// No other picture has it, so it can key a cache.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[(y * self.size[0] + x) as usize]
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.size[0], self.size[1])
    }
}
