//! What a BMS file's song and chart are called. Most write the difficulty into the title, and the
//! charter into the artist.

use std::path::Path;

use crate::folder::shown_stem;
use crate::plain_text;

/// What a subtitle is written between.
const BRACKETS: [(char, char); 10] = [
    ('[', ']'),
    ('(', ')'),
    ('<', '>'),
    ('-', '-'),
    ('～', '～'),
    ('~', '~'),
    ('"', '"'),
    ('（', '）'),
    ('［', '］'),
    ('【', '】'),
];
/// By `#DIFFICULTY`, from 1.
const DIFFICULTIES: [&str; 5] = ["Beginner", "Normal", "Hyper", "Another", "Insane"];
const CHARTER_TAGS: [&str; 5] = ["obj", "notes", "note", "noter", "chart"];

/// As the file writes them.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// Only bmson has one.
    pub chart: &'a str,
    pub artist: &'a str,
    pub subartists: Vec<&'a str>,
    pub genre: &'a str,
    pub difficulty: Option<u32>,
    pub level: Option<u32>,
    /// These two are files.
    pub background: &'a str,
    pub banner: &'a str,
}

impl Names<'_> {
    pub fn title_and_chart(&self, file: &Path) -> (String, String) {
        let whole = plain_text(self.title);
        let (title, subtitle) = match plain_text(self.subtitle) + &plain_text(self.chart) {
            given if given.is_empty() => split_subtitle(&whole).unwrap_or((&whole, "")),
            _ => (&*whole, self.subtitle),
        };
        let difficulty = self.difficulty.and_then(|n| DIFFICULTIES.get(n.checked_sub(1)? as usize));
        let subtitle = plain_text(subtitle);
        let names = [self.chart, unbracketed(&subtitle), difficulty.copied().unwrap_or_default()];
        let or_stem = |names: &[&str]| {
            let given = names.iter().map(|name| plain_text(name)).find(|name| !name.is_empty());
            given.unwrap_or_else(|| shown_stem(file))
        };
        (or_stem(&[title]), or_stem(&names))
    }

    pub fn artist(&self) -> String {
        let whole = plain_text(self.artist);
        let artist = split_charter(&whole).map(|(artist, _)| artist).filter(|it| !it.is_empty());
        artist.unwrap_or(&whole).into()
    }

    pub fn charter(&self) -> String {
        let mut credits = [&self.artist].into_iter().chain(&self.subartists);
        let charter = |credit: &&str| Some(split_charter(&plain_text(credit))?.1.into());
        credits.find_map(charter).unwrap_or_default()
    }

    pub fn keywords(&self) -> String {
        plain_text(&[&[self.genre, self.subtitle][..], &self.subartists].concat().join(" "))
    }
}

/// "Tide [Hyper]" is "Tide" and "Hyper".
fn split_subtitle(title: &str) -> Option<(&str, &str)> {
    let split = |&(open, close): &(char, char)| title.strip_suffix(close)?.rsplit_once(open);
    let (title, subtitle) = BRACKETS.iter().find_map(split)?;
    Some((title.trim_end(), subtitle.trim())).filter(|(a, b)| !a.is_empty() && !b.is_empty())
}

fn unbracketed(text: &str) -> &str {
    let inside = |&(open, close): &(char, char)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    };
    BRACKETS.iter().find_map(inside).unwrap_or(text)
}

/// "Moon / obj: Crab" is "Moon" and "Crab".
fn split_charter(credit: &str) -> Option<(&str, &str)> {
    let lower = credit.to_ascii_lowercase();
    let mut places = CHARTER_TAGS.iter().flat_map(|tag| lower.match_indices(tag));
    places.find_map(|(at, tag)| {
        let (before, after) = (&credit[..at], &credit[at + tag.len()..]);
        let charter = after.trim_start().strip_prefix([':', '.', '：'])?;
        let artist = before.trim_end_matches([' ', '/', '(', '[', '／', '　']);
        let is_word = before.is_empty() || artist.len() < before.len();
        is_word.then(|| (artist, charter.trim_end_matches([')', ']']).trim()))
    })
}
