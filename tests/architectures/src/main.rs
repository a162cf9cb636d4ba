//! `retell FOLDER FILE...` writes each replay's transcript into the folder.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().unwrap_or_default();
    paths.try_for_each(|file| {
        let told = downbeat_architectures::retell(&fs::read(&file)?);
        fs::write(folder.join(file.file_name().unwrap_or_default()).with_extension("txt"), told)
    })
}
