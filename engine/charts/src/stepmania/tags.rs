//! The syntax that .sm and .ssc share: `#NAME:field:field;`, with comments and escapes.

use crate::{Flaw, plain_text};

/// The most that any tag needs. Later ones are dropped.
const FIELDS_MAX: usize = 6;

pub(super) struct Tag {
    /// In upper case.
    pub name: String,
    /// Without comments and escapes, and not trimmed.
    pub fields: Vec<String>,
}

impl Tag {
    /// The first field, trimmed. As in StepMania, a colon within it has to be escaped.
    pub fn value(&self) -> &str {
        self.fields.first().map_or("", |field| field.trim())
    }
}

/// A guess at a broken number would put every later note out of time, so it is refused.
pub(super) fn number(tag: &'static str, text: &str) -> Result<f64, Flaw> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Flaw::NotANumber { tag, text: plain_text(text) })
}

/// The tags of a text, in order. Every delimiter is ASCII, so `at` is never within a character.
pub(super) struct Tags<'a> {
    text: &'a str,
    at: usize,
}

/// What ended a stretch of text.
enum Mark {
    Colon,
    Semicolon,
    /// `at` is left just past it.
    Hash,
    EndOfFile,
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Adds the text before the next mark to `field`.
    fn read_to_mark(&mut self, field: &mut String) -> Mark {
        loop {
            let rest = &self.text[self.at..];
            let is_special = |byte| matches!(byte, b':' | b';' | b'#' | b'/' | b'\\');
            let plain = rest.bytes().position(is_special).unwrap_or(rest.len());
            field.push_str(&rest[..plain]);
            let mut chars = rest[plain..].chars();
            let special = chars.next();
            self.at = self.text.len() - chars.as_str().len();
            match special {
                None => return Mark::EndOfFile,
                Some(':') => return Mark::Colon,
                Some(';') => return Mark::Semicolon,
                Some('#') => return Mark::Hash,
                Some('\\') => {
                    let escaped = chars.next();
                    field.extend(escaped);
                    self.at += escaped.map_or(0, char::len_utf8);
                }
                Some(_) if chars.as_str().starts_with('/') => {
                    let comment = chars.as_str();
                    self.at += comment.find(['\n', '\r']).unwrap_or(comment.len());
                }
                Some(slash) => field.push(slash),
            }
        }
    }

    /// Reads a field into `field`, and says whether the tag has another.
    fn read_field(&mut self, field: &mut String) -> bool {
        loop {
            match self.read_to_mark(field) {
                Mark::Colon => return true,
                Mark::Semicolon | Mark::EndOfFile => return false,
                Mark::Hash => {
                    let before = self.text[..self.at - 1].trim_end_matches([' ', '\t']);
                    if before.ends_with(['\n', '\r']) {
                        // A semicolon is missing, and this is the next tag.
                        self.at -= 1;
                        return false;
                    }
                    field.push('#');
                }
            }
        }
    }
}

impl Iterator for Tags<'_> {
    type Item = Tag;

    fn next(&mut self) -> Option<Tag> {
        let mut name = String::new();
        loop {
            match self.read_to_mark(&mut name) {
                Mark::Hash => break,
                Mark::EndOfFile => return None,
                Mark::Colon | Mark::Semicolon => {}
            }
        }
        name.clear();
        let mut fields = Vec::new();
        let mut more = self.read_field(&mut name);
        while more {
            let mut field = String::new();
            more = self.read_field(&mut field);
            if fields.len() < FIELDS_MAX {
                fields.push(field);
            }
        }
        Some(Tag { name: name.trim().to_ascii_uppercase(), fields })
    }
}
