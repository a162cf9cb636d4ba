//! Keeping the stored catalogue in step with the player's folders.

use anyhow::Result;

use super::Library;
use crate::Progress;
use crate::scan::refresh::Scope;
use crate::scan::walk::digest;
use crate::scan::{Catalogue, CatalogueRow, SongIndex};

/// What the files and the ids were like when a catalogue was made. `None` is like nothing.
pub type LibraryState = Option<String>;

impl Library {
    /// The songs as they were at the last look, which reads none of their files.
    pub fn last_catalogue(&self) -> Result<(Catalogue, LibraryState)> {
        let scope = self.scope()?;
        let add = |catalogue: &mut Catalogue, row: CatalogueRow| {
            let file = match &row {
                CatalogueRow::Song(song) => song.file(),
                CatalogueRow::LeftOut(left_out) => Some(&*left_out.file),
            };
            if file.is_some_and(|file| scope.has(file)) {
                catalogue.add(row);
            }
        };
        let made = || Ok((Catalogue::of(&self.last_index()?), None));
        self.cache.catalogue(Catalogue::of_built_in, add).map_or_else(made, Ok)
    }

    /// The songs as they are now. `None` if that is as they were in the `known` state.
    pub fn newer_catalogue(
        &self,
        known: &LibraryState,
        progress: &Progress,
    ) -> Result<Option<Catalogue>> {
        let files = files_digest(&self.scope()?, progress);
        if known.is_some() && *known == self.state(files) {
            return Ok(None);
        }
        Ok(Some(self.keep_catalogue(&self.song_index(progress)?, files)))
    }

    /// The songs as they are now.
    pub fn catalogue(&self, progress: &Progress) -> Result<Catalogue> {
        match self.newer_catalogue(&self.cache.catalogue_state(), progress)? {
            Some(catalogue) => Ok(catalogue),
            None => Ok(self.last_catalogue()?.0),
        }
    }

    /// `files` is their digest from before the index was made, so that no change is missed.
    pub(super) fn keep_catalogue(&self, index: &SongIndex, files: Option<u64>) -> Catalogue {
        let catalogue = Catalogue::of(index);
        // Without the database, the ids are not the lasting ones.
        if self.problem.is_none() {
            self.cache.keep_catalogue(self.state(files).as_deref(), || catalogue.rows());
        }
        catalogue
    }

    fn state(&self, files: Option<u64>) -> LibraryState {
        Some(format!("{:016x} {}", files?, self.database.identity_count().ok()?))
    }
}

pub(super) fn files_digest(scope: &Scope, progress: &Progress) -> Option<u64> {
    let roots: std::collections::HashSet<_> = scope.roots.iter().collect();
    digest(roots.into_iter().chain(&scope.played), progress)
}
