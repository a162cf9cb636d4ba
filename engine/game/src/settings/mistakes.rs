//! Passing over the lines of a TOML file that have a mistake, so that the rest still counts.

use std::ops::Range;

use downbeat_charts::plain_text;
use serde::de::DeserializeOwned;

use downbeat_text::printable;

/// Makes a comment of a line, in a way that can be undone.
const HIDDEN: &str = "#\u{e000}";
/// The parser's own guess at what was meant is often wrong.
const MALFORMED: &str = "write `[heading]` or `name = value`, with any word in quotes";
/// A list of keys can be written down the page.
const STATEMENT_LINES_MAX: usize = 40;
/// A file with more is something else.
const MISTAKES_MAX: usize = 50;

/// `text` as far as it makes a `T`, with the other lines hidden, and what is wrong with each of those.
/// `None` if there are too many.
pub(super) fn sift<T: DeserializeOwned>(text: &str) -> Option<(String, Vec<String>)> {
    let mut file =
        Sieve { lines: text.split_inclusive('\n').map(Into::into).collect(), mistakes: Vec::new() };
    if toml::from_str::<T>(text).is_err() {
        let (mut heading, mut start) = (String::new(), 0);
        while start < file.lines.len() && file.mistakes.len() <= MISTAKES_MAX {
            let (lines, is_heading) = (file.statement_at(start), file.is_heading(start));
            let statement = file.lines[lines.clone()].concat();
            if is_heading {
                heading.clear();
            }
            start = match toml::from_str::<T>(&(heading.clone() + &statement)) {
                Err(_) if statement.parse::<toml::Table>().is_err() => file.hide(start, MALFORMED),
                Err(error) => file.hide(start, error.message()),
                Ok(_) => lines.end,
            };
            if is_heading {
                heading = statement;
            }
        }
    }
    // What is left is sound line by line, but may say something twice.
    while file.mistakes.len() <= MISTAKES_MAX {
        let text = file.lines.concat();
        let Err(error) = toml::from_str::<T>(&text) else { return Some((text, file.mistakes)) };
        let line = text.as_bytes()[..error.span()?.start].iter().filter(|it| **it == b'\n').count();
        file.hide(line.min(file.lines.len() - 1), error.message());
    }
    None
}

/// Brings back what `sift` hid.
pub(super) fn unhide(text: &str) -> String {
    text.replace(HIDDEN, "")
}

struct Sieve {
    lines: Vec<String>,
    mistakes: Vec<String>,
}

impl Sieve {
    fn is_heading(&self, line: usize) -> bool {
        self.lines[line].trim_start().starts_with('[')
    }

    /// The fewest lines from `start` that are TOML by themselves, or else that one.
    fn statement_at(&self, start: usize) -> Range<usize> {
        let ends = (start + 1..=self.lines.len()).take(STATEMENT_LINES_MAX);
        let is_whole = |lines: &Range<usize>| {
            self.lines[lines.clone()].concat().parse::<toml::Table>().is_ok()
        };
        ends.map(|end| start..end).find(is_whole).unwrap_or(start..start + 1)
    }

    /// A heading takes its section with it, which would otherwise join the one above. Returns the
    /// line after the last that it hid.
    fn hide(&mut self, start: usize, cause: &str) -> usize {
        let (written, cause) = (plain_text(&self.lines[start]), printable(cause));
        self.mistakes.push(format!("line {}, `{written}`, is passed over: {cause}", start + 1));
        let next_heading = || (start + 1..self.lines.len()).find(|line| self.is_heading(*line));
        let end = match self.is_heading(start) {
            true => next_heading().unwrap_or(self.lines.len()),
            false => self.statement_at(start).end,
        };
        self.lines[start..end].iter_mut().for_each(|line| line.insert_str(0, HIDDEN));
        end
    }
}
