//! The log goes to a file, because the screen belongs to the game.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Mutex;

/// Each run starts the log afresh. One that cannot write it plays without.
pub fn to_file(path: PathBuf) {
    path.parent().map(fs::create_dir_all);
    if !tracing::dispatcher::has_been_set()
        && let Ok(file) = File::create(path)
    {
        tracing_subscriber::fmt().with_writer(Mutex::new(file)).log_internal_errors(false).init();
    }
}
