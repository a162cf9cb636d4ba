//! Formats that are known and not read, so that their songs are listed with a reason.

use std::io::Read;
use std::path::Path;

use super::frets;
use super::kind::{CHART_FILE, Unread};
use crate::{ImportError, folder, text};

/// A title is looked for this far into a file.
const HEAD_BYTES: u64 = 64 << 10;

impl Unread {
    pub fn refusal(self, path: &Path) -> ImportError {
        const AS_SM: &str = "save it as an .sm or .ssc in a step editor";
        const AS_OSU: &str = "export it as an osu! map from Quaver's editor";
        const AUDIO: &str = "play its audio file to have charts made for it";
        let (format, advice) = match self {
            Self::CloneHero => ("Clone Hero chart", "export it as notes.mid from a chart editor"),
            Self::Sng => ("Clone Hero archive", "get the song as a folder with a notes.mid"),
            Self::Quaver => ("Quaver chart", AS_OSU),
            Self::QuaverArchive => ("Quaver archive", AS_OSU),
            Self::Bms => ("BMS chart", "play a recording of the song to have charts made for it"),
            Self::Tja => ("TJA taiko chart", AUDIO),
            Self::Olz => ("lazer archive from osu!", "rename it to end in .osz"),
            Self::Smzip => ("zipped StepMania pack", "unzip it and add the folder"),
            Self::Dwi => ("Dance With Intensity chart", AS_SM),
            Self::Ksf => ("Kick It Up chart", AS_SM),
        };
        let song = match self {
            Self::CloneHero => format!(" of \"{}\"", frets::title(path, chart_title(path))),
            Self::Sng => sng_title(path).map_or(String::new(), |it| format!(" of \"{it}\"")),
            _ => String::new(),
        };
        ImportError::Unread { path: path.into(), what: format!("{format}{song}"), advice }
    }
}

fn head(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    text::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// From the line `Name = "…"`.
fn chart_title(path: &Path) -> Option<String> {
    let head = head(path)?;
    let text = text::guessed(&head);
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let (_, title) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("name"))?;
    Some(frets::without_markup(title.trim().trim_matches('"')))
}

/// An .sng's header holds song.ini's keys and values, each after its length.
fn sng_title(path: &Path) -> Option<String> {
    const KEY: &[u8] = b"\x04\0\0\0name";
    let head = head(path)?;
    let key = head.windows(KEY.len()).position(|bytes| bytes == KEY)?;
    let (length, rest) = head[key + KEY.len()..].split_first_chunk()?;
    let title = rest.get(..u32::from_le_bytes(*length) as usize)?;
    Some(frets::without_markup(&String::from_utf8_lossy(title)))
}

/// Why a song.ini that has no notes.mid beside it is refused.
pub(crate) fn without_midi(ini: &Path) -> ImportError {
    match folder::file_beside(ini, CHART_FILE) {
        Some(chart) => Unread::CloneHero.refusal(&chart),
        None => ImportError::NoMidi { path: ini.into(), title: frets::title(ini, None) },
    }
}
