//! The syntax that .sm and .ssc share: `#NAME:field:field;`, with comments and escapes.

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

    /// All the fields, since a path from Windows has a colon.
    pub fn path(&self) -> String {
        self.fields.join(":").trim_end_matches(':').trim().into()
    }
}

/// The tags of a text, in order. Every delimiter is ASCII, so `at` is never within a character.
pub(super) struct Tags<'a> {
    text: &'a str,
    at: usize,
    /// Whether a path is being read, in which a backslash may part two folders.
    in_path: bool,
}

/// What ended a stretch of text.
enum Delimiter {
    Colon,
    Semicolon,
    /// `at` is left just past it.
    Hash,
    EndOfFile,
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, in_path: false }
    }

    /// Adds the text before the next mark to `field`.
    fn read_to_mark(&mut self, field: &mut String) -> Delimiter {
        loop {
            let rest = &self.text[self.at..];
            let is_special = |byte| matches!(byte, b':' | b';' | b'#' | b'/' | b'\\');
            let plain = rest.bytes().position(is_special).unwrap_or(rest.len());
            field.push_str(&rest[..plain]);
            let mut chars = rest[plain..].chars();
            let special = chars.next();
            self.at = self.text.len() - chars.as_str().len();
            match special {
                None => return Delimiter::EndOfFile,
                Some(':') => return Delimiter::Colon,
                Some(';') => return Delimiter::Semicolon,
                Some('#') => return Delimiter::Hash,
                Some('\\') if self.is_plain_backslash() => field.push('\\'),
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

    /// Whether the backslash before `at` escapes nothing.
    fn is_plain_backslash(&self) -> bool {
        let (before, after) = (&self.text[..self.at - 1], &self.text[self.at..]);
        // Where the encoding is guessed wrongly, half of a Japanese letter may be a backslash.
        // Taken as an escape, it would join the next tag or field to this one.
        let ends_letter = before.ends_with(|letter: char| !letter.is_ascii());
        match after.strip_prefix([';', ':']).map(|rest| rest.trim_start_matches([' ', '\t'])) {
            Some(rest) => ends_letter && rest.starts_with(['\n', '\r', '#']),
            None => self.in_path && !after.starts_with(['\\', '#', '/', '=']),
        }
    }

    /// Reads a field into `field`, and says whether the tag has another.
    fn read_field(&mut self, field: &mut String) -> bool {
        loop {
            match self.read_to_mark(field) {
                Delimiter::Colon => return true,
                Delimiter::Semicolon | Delimiter::EndOfFile => return false,
                Delimiter::Hash => {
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
                Delimiter::Hash => break,
                Delimiter::EndOfFile => return None,
                Delimiter::Colon | Delimiter::Semicolon => {}
            }
        }
        name.clear();
        let mut fields = Vec::new();
        let mut more = self.read_field(&mut name);
        let name = name.trim().to_ascii_uppercase();
        self.in_path = matches!(name.as_str(), "MUSIC" | "BACKGROUND" | "BANNER" | "JACKET");
        while more {
            let mut field = String::new();
            more = self.read_field(&mut field);
            if fields.len() < FIELDS_MAX {
                fields.push(field);
            }
        }
        self.in_path = false;
        Some(Tag { name, fields })
    }
}
