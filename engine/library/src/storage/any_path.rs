//! For `#[serde(with)]`. Serde's own way fails for a path that is not Unicode.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(path: &impl AsRef<Path>, to: S) -> Result<S::Ok, S::Error> {
    match path.as_ref().to_str() {
        Some(text) => text.serialize(to),
        None => path.as_ref().as_os_str().serialize(to),
    }
}

pub fn deserialize<'a, D: Deserializer<'a>, P: From<PathBuf>>(from: D) -> Result<P, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Text(PathBuf),
        Other(OsString),
    }
    Ok(match Stored::deserialize(from)? {
        Stored::Text(path) => path.into(),
        Stored::Other(name) => PathBuf::from(name).into(),
    })
}
