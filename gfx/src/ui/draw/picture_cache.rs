//! Keeping pictures on the GPU, within a limit.

use std::collections::HashMap;

use downbeat_view::Picture;

/// A background, a skin and a few screens of covers.
const CACHE_BYTES_MAX: usize = 48 << 20;

/// What has been made of each picture, of which the longest unused go first.
pub struct PictureCache<T> {
    /// By id, with its size in bytes and the frame that last used it.
    kept: HashMap<u64, (T, usize, u64)>,
    frame: u64,
}

impl<T> PictureCache<T> {
    pub fn new() -> Self {
        Self { kept: HashMap::new(), frame: 0 }
    }

    /// Makes sure of one frame's pictures, which stay even if they alone are over the limit.
    pub fn load(&mut self, pictures: &[Picture], upload: impl Fn(&Picture) -> T) {
        self.frame += 1;
        for picture in pictures {
            let entry = self.kept.entry(picture.id());
            entry.or_insert_with(|| (upload(picture), picture.rgba().len(), 0)).2 = self.frame;
        }
        let mut bytes: usize = self.kept.values().map(|(_, bytes, _)| bytes).sum();
        while bytes > CACHE_BYTES_MAX {
            let unused = self.kept.iter().filter(|(_, (.., used))| *used < self.frame);
            let Some((&id, _)) = unused.min_by_key(|(_, (.., used))| *used) else { break };
            bytes -= self.kept.remove(&id).map_or(0, |(_, bytes, _)| bytes);
        }
    }

    /// One of those that were last loaded.
    pub fn get(&self, picture: &Picture) -> &T {
        &self.kept[&picture.id()].0
    }
}

#[test]
fn the_cache_drops_the_longest_unused_but_never_what_is_on_screen() {
    let picture = |_| Picture::new([2048, 2048], vec![0; 16 << 20]);
    let (pictures, mut cache) = ([0; 4].map(picture), PictureCache::new());
    for turn in [0, 1, 2, 0, 3] {
        cache.load(&pictures[turn..=turn], |_| ());
    }
    assert_eq!(
        pictures.each_ref().map(|it| cache.kept.contains_key(&it.id())),
        [true, false, true, true]
    );
    cache.load(&pictures, |_| ());
    assert_eq!(cache.kept.len(), 4);
}
