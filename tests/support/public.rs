//! Where other people's charts, songs and plays are.

use std::path::{Path, PathBuf};

/// A path in the public test data.
pub fn public(path: &str) -> PathBuf {
    let data = std::env::var_os("DOWNBEAT_TEST_DATA").expect("DOWNBEAT_TEST_DATA is set");
    Path::new(&data).join(path)
}
