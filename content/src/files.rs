//! The embedded files of art and story.

/// In a debug build, `DOWNBEAT_CONTENT` names a folder to read in place of the embedded one, so that
/// an artist sees each change without compiling.
pub fn text(path: &str, embedded: &'static str) -> &'static str {
    match std::env::var("DOWNBEAT_CONTENT") {
        Ok(folder) if cfg!(debug_assertions) => {
            let read = std::fs::read_to_string(format!("{folder}/{path}"));
            read.unwrap_or_else(|error| panic!("{path}: {error}")).leak()
        }
        _ => embedded,
    }
}

/// By its path in the crate.
macro_rules! embedded {
    ($path:expr) => {
        $crate::files::text($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))
    };
}

/// A TOML file, by its path without the extension.
macro_rules! parsed {
    ($name:expr) => {
        toml::from_str($crate::files::embedded!(concat!($name, ".toml")))
            .unwrap_or_else(|error| panic!("{}.toml: {error}", $name))
    };
}

/// Declares a list of a folder's files, each with its name, and parsed when it is first wanted.
macro_rules! named_files {
    ($list:ident: $kind:ty = $folder:literal: $($name:literal,)+) => {
        static $list: [(&str, std::sync::LazyLock<$kind>); [$($name),+].len()] = [$((
            $name,
            std::sync::LazyLock::new(|| $crate::files::parsed!(concat!($folder, "/", $name))),
        )),+];
    };
}

pub(crate) use {embedded, named_files, parsed};
