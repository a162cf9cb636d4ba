//! Songs' pictures, read on a thread of their own and kept within a limit.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};

use downbeat_library::{ArtSize, ArtSource};
use downbeat_view::Picture;

/// Room for the thumbnails in sight many times over, and for a dozen larger pictures.
const BYTES_MAX: usize = 12 << 20;
/// What an entry is counted as beside its pixels, so that songs with no picture have a limit too.
const ENTRY_BYTES: usize = 4 << 10;

pub(super) type ArtRequest = (ArtSource, ArtSize);
/// The error says why in one line.
pub(super) type Art = Result<Option<Picture>, String>;

/// Its thread ends when it is dropped.
pub(super) struct ArtCache {
    /// Each with the last call of `want` that named it.
    kept: HashMap<ArtRequest, (Art, u64)>,
    calls: u64,
    /// Those that the thread has been asked for, and has not answered.
    awaited: Vec<ArtRequest>,
    ask: Sender<Vec<ArtRequest>>,
    answers: Receiver<(ArtRequest, Art)>,
}

impl ArtCache {
    pub fn new() -> Self {
        let ((ask, asked), (answer, answers)) = (channel(), channel());
        std::thread::spawn(move || read_all(&asked, &answer));
        Self { kept: HashMap::new(), calls: 0, awaited: Vec::new(), ask, answers }
    }

    /// Takes in what has been read, and asks for the rest of `wanted`, in order. What was wanted
    /// before is no longer read.
    pub fn want(&mut self, mut wanted: Vec<ArtRequest>) {
        self.calls += 1;
        for (request, art) in self.answers.try_iter() {
            self.awaited.retain(|it| *it != request);
            self.kept.insert(request, (art, self.calls - 1));
        }
        wanted.retain(|it| self.kept.get_mut(it).map(|(_, used)| *used = self.calls).is_none());
        if wanted != self.awaited {
            _ = self.ask.send(wanted.clone());
            self.awaited = wanted;
        }
        self.trim();
    }

    /// `None` until it has been read.
    pub fn get(&self, request: &ArtRequest) -> Option<&Art> {
        self.kept.get(request).map(|(art, _)| art)
    }

    pub fn is_reading(&self) -> bool {
        !self.awaited.is_empty()
    }

    fn bytes(&self) -> usize {
        let pixels = |art: &Art| art.iter().flatten().map(|it| it.rgba().len()).sum::<usize>();
        self.kept.values().map(|(art, _)| ENTRY_BYTES + pixels(art)).sum()
    }

    /// Drops what has gone unwanted longest.
    fn trim(&mut self) {
        while self.bytes() > BYTES_MAX {
            let oldest = self.kept.values().map(|(_, used)| *used).min();
            let Some(oldest) = oldest.filter(|used| *used < self.calls) else { return };
            self.kept.retain(|_, (_, used)| *used > oldest);
        }
    }
}

fn read_all(asked: &Receiver<Vec<ArtRequest>>, answer: &Sender<(ArtRequest, Art)>) {
    // Keys and sound come before pictures. On Linux this lowers only the calling thread.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    while let Ok(mut wanted) = asked.recv() {
        let mut last = None;
        loop {
            wanted = asked.try_iter().last().unwrap_or(wanted);
            // A list that was sent while this was being read still has it.
            wanted.retain(|it| Some(it) != last.as_ref());
            let Some((source, size)) = wanted.first().cloned() else { break };
            let read =
                std::panic::catch_unwind(|| source.read(size).map_err(|it| format!("{it:#}")));
            let art =
                read.unwrap_or_else(|_| Err("a fault in Downbeat stopped its reading".into()));
            if answer.send((last.insert((source, size)).clone(), art)).is_err() {
                return;
            }
        }
    }
}

#[test]
fn the_cache_stays_within_its_limit_and_keeps_what_is_wanted() {
    let mut cache = ArtCache::new();
    let request = |n: u64| (ArtSource::of_file(format!("{n}.sm").as_ref()), ArtSize::Whole);
    for n in 0..40 {
        let picture = Picture::new([512, 512], vec![0; 1 << 20]);
        cache.kept.insert(request(n), (Ok(Some(picture)), cache.calls));
        cache.want(vec![request(0), request(n)]);
        assert!(cache.bytes() <= BYTES_MAX && !cache.is_reading());
    }
    assert_eq!([0, 1, 38, 39].map(|n| cache.get(&request(n)).is_some()), [true, false, true, true]);
}
