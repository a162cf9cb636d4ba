//! When a name in a chart and the name of a file are the same.
//!
//! Charts, archives and disks each keep names in an encoding that they do not declare, and a name
//! is too short to guess one from. So names are compared in every way that they can be read.

use std::cell::OnceCell;
use std::ffi::OsStr;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};
use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850, DECODING_TABLE_CP866};
use oem_cp::code_table::{ENCODING_TABLE_CP437, ENCODING_TABLE_CP850, ENCODING_TABLE_CP866};
use unicode_normalization::UnicodeNormalization;

const ENCODINGS: [&Encoding; 8] =
    [UTF_8, SHIFT_JIS, GBK, BIG5, EUC_KR, WINDOWS_1252, WINDOWS_1251, WINDOWS_1250];

/// The same for two names that count as one: in any letter case, and however accents are composed.
pub fn folded_name(name: &OsStr) -> String {
    folded(name.as_encoded_bytes())
}

pub(crate) fn same_name(a: Option<&OsStr>, b: Option<&OsStr>) -> bool {
    a.zip(b).is_some_and(|(a, b)| folded_name(a) == folded_name(b))
}

fn folded(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        match chunk.valid() {
            ascii if ascii.is_ascii() => text.push_str(&ascii.to_ascii_lowercase()),
            // A sigma's lower case depends on its place in the word.
            other => text.extend(other.to_lowercase().replace('ς', "σ").nfc()),
        }
        // Bytes that are no text still tell names apart.
        text.extend(chunk.invalid().iter().map(|byte| format!("\u{fffd}{byte:x}")));
    }
    text
}

/// Folded, with `/` between its parts whichever system it is from, and with no blanks or quotes
/// around it. Any `..` is at the start.
fn tidy(name: &[u8]) -> String {
    let name = folded(name);
    let name = name.trim().trim_matches('"');
    let name = name.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(name);
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']).map(str::trim).filter(|part| !matches!(*part, "" | ".")) {
        if parts.pop_if(|last| part == ".." && *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Adds what `bytes` say in each encoding that they are valid in.
fn add_readings(readings: &mut Vec<String>, bytes: &[u8]) {
    let strictly =
        |it: &'static Encoding| it.decode_without_bom_handling_and_without_replacement(bytes);
    let tables = [&DECODING_TABLE_CP437, &DECODING_TABLE_CP850, &DECODING_TABLE_CP866];
    let dos = tables.map(|table| oem_cp::decode_string_complete_table(bytes, table).into());
    for text in ENCODINGS.into_iter().filter_map(strictly).chain(dos) {
        let reading = tidy(text.as_bytes());
        if !readings.contains(&reading) {
            readings.push(reading);
        }
    }
}

/// The tidy paths that a chart may mean by `name`, the likeliest first. There is at least one.
pub(crate) fn meanings(name: &str, decoded_from: &'static Encoding) -> Vec<String> {
    let mut meanings = vec![tidy(name.as_bytes())];
    if name.contains('\\') {
        // To StepMania it escapes the next letter.
        meanings.push(tidy(name.replace('\\', "").as_bytes()));
    }
    if !name.is_ascii() && decoded_from != UTF_8 {
        add_readings(&mut meanings, &decoded_from.encode(name).0);
    }
    meanings
}

/// The name of a file on disk or in an archive.
pub(crate) struct Stored {
    bytes: Vec<u8>,
    /// Tidy, as are the others.
    pub plain: String,
    others: OnceCell<Vec<String>>,
}

impl Stored {
    pub fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), plain: tidy(bytes), others: OnceCell::new() }
    }

    /// What else its bytes may say.
    pub fn others(&self) -> &[String] {
        self.others.get_or_init(|| {
            let mut readings = Vec::new();
            match str::from_utf8(&self.bytes) {
                Ok(text) if text.is_ascii() => {}
                // A program that unzipped it may have taken its bytes for Western text.
                Ok(text) => {
                    let text: String = text.nfc().collect();
                    let tables =
                        [&ENCODING_TABLE_CP437, &ENCODING_TABLE_CP850, &ENCODING_TABLE_CP866];
                    let dos = tables.map(|table| oem_cp::encode_string_checked(&text, table));
                    let (western, _, is_lossy) = WINDOWS_1252.encode(&text);
                    for bytes in
                        dos.into_iter().flatten().chain((!is_lossy).then(|| western.into()))
                    {
                        add_readings(&mut readings, &bytes);
                    }
                }
                Err(_) => add_readings(&mut readings, &self.bytes),
            }
            readings
        })
    }
}

/// The first of `files` whose name fits as it stands, or else the first that fits in some reading.
pub(crate) fn find<'a, T>(
    mut files: impl Iterator<Item = &'a (Stored, T)> + Clone,
    fits: impl Fn(&str) -> bool,
) -> Option<&'a T> {
    let plainly = files.clone().find(|(name, _)| fits(&name.plain));
    let found = plainly.or_else(|| files.find(|(name, _)| name.others().iter().any(|it| fits(it))));
    found.map(|(_, file)| file)
}

/// The last part of a tidy path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A tidy path without its extension.
pub(crate) fn stem(path: &str) -> &str {
    let is_extension = |it: &str| it.len() <= 4 && it.bytes().all(|c| c.is_ascii_alphanumeric());
    path.rsplit_once('.')
        .filter(|(_, it)| is_extension(it))
        .map_or(path, |(stem, _)| stem.trim_end())
}
