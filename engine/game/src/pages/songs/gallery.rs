//! Which pictures a list of songs wants, and which it has to show.

use std::path::Path;
use std::time::{Duration, Instant};

use super::art_cache::ArtCache;
use crate::context::Context;
use crate::dressing::briefly;
use downbeat_library::{ArtSize, ArtSource};
use downbeat_view::{ListBackdrop, Picture};

/// Scrolling past a song reads only its thumbnail, and so the backdrop cannot flash.
const REST: Duration = Duration::from_millis(350);
const LOOK_IN: Duration = Duration::from_millis(30);
/// The rows on either side of the selected one that have their thumbnails read.
const ROWS_AROUND: usize = 24;

pub(super) struct Gallery {
    cache: ArtCache,
    selected: Option<ArtSource>,
    /// When the selection will have stayed long enough.
    rests_at: Option<Instant>,
    has_told: bool,
    pub backdrop: ListBackdrop,
}

impl Gallery {
    pub fn new() -> Self {
        let (cache, backdrop) = (ArtCache::new(), ListBackdrop::Stage);
        Self { cache, selected: None, rests_at: None, has_told: false, backdrop }
    }

    /// Call on every update. `art` gives that of any row, if there is such a row.
    pub fn follow(
        &mut self,
        context: &mut Context,
        row: usize,
        art: impl Fn(usize) -> Option<ArtSource>,
    ) {
        let selected = art(row);
        if selected != self.selected {
            (self.selected, self.rests_at, self.has_told) =
                (selected, Some(context.now + REST), false);
        }
        self.rests_at.take_if(|at| *at <= context.now);
        let sizes = [ArtSize::Whole, ArtSize::Backdrop];
        let sizes = &sizes[..if context.has_window() { 2 } else { 1 }];
        let rested = self.selected.iter().filter(|_| self.rests_at.is_none());
        let large = rested.flat_map(|source| sizes.iter().map(|size| (source.clone(), *size)));
        let rows = (1..=ROWS_AROUND).flat_map(|step| [Some(row + step), row.checked_sub(step)]);
        let near = [row].into_iter().chain(rows.flatten()).filter_map(art);
        self.cache.want(large.chain(near.map(|source| (source, ArtSize::Thumbnail))).collect());
        self.choose_backdrop();
        let whole =
            self.selected.clone().and_then(|source| self.cache.get(&(source, ArtSize::Whole)));
        if let Some(Err(why)) = whole.filter(|_| self.rests_at.is_none() && !self.has_told) {
            let folder = self.selected.as_ref().map_or(Path::new(""), ArtSource::folder);
            context.tell(briefly(format!("No picture: {why}"), folder));
            self.has_told = true;
        }
    }

    /// The last one stays until the next is ready.
    fn choose_backdrop(&mut self) {
        let request = self.selected.clone().map(|source| (source, ArtSize::Backdrop));
        self.backdrop = match (request.map(|it| self.cache.get(&it)), &self.backdrop, self.rests_at)
        {
            (Some(_), ListBackdrop::Stage, _) => ListBackdrop::Plain,
            (_, _, Some(_)) | (Some(None), ..) => return,
            (Some(Some(Ok(Some(picture)))), ..) => ListBackdrop::Picture(picture.clone()),
            (Some(_), ..) => ListBackdrop::Plain,
            (None, ..) => ListBackdrop::Stage,
        };
    }

    pub fn thumbnail(&self, source: Option<ArtSource>) -> Option<Picture> {
        self.picture(source, ArtSize::Thumbnail)
    }

    /// The selected row's. Its thumbnail stands in while it is being read.
    pub fn cover(&self) -> Option<Picture> {
        let of_size = |size| self.picture(self.selected.clone(), size);
        of_size(ArtSize::Whole).or_else(|| of_size(ArtSize::Thumbnail))
    }

    fn picture(&self, source: Option<ArtSource>, size: ArtSize) -> Option<Picture> {
        self.cache.get(&(source?, size))?.clone().ok()?
    }

    pub fn is_reading(&self) -> bool {
        self.cache.is_reading()
    }

    pub fn next_wake(&self, context: &Context) -> Option<Instant> {
        self.is_reading().then(|| context.now + LOOK_IN).or(self.rests_at)
    }
}
