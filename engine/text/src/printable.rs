//! Names and messages come from other people's files and devices, and end up on a terminal.

use std::fmt::Display;
use std::path::Path;

/// On one line, with no character that controls a terminal or reorders its neighbours.
pub fn printable(text: impl Display) -> String {
    text.to_string().chars().filter_map(harmless).collect()
}

/// The same for a path.
pub fn shown(path: &Path) -> String {
    printable(path.display())
}

/// What stands for `c` on a screen, if anything.
pub fn harmless(c: char) -> Option<char> {
    match c {
        '\t' | '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
        // Direction marks, embeddings, overrides and isolates, and the byte order mark.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => None,
        _ => (!c.is_control()).then_some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_go_and_every_script_stays() {
        assert_eq!(printable("a\r\nb\x1b[2J\u{9b}c\0"), "a b[2Jc");
        assert_eq!(shown("song\u{202e}ggo.exe".as_ref()), "songggo.exe");
        assert_eq!(printable("Goin' 夜 שלום e\u{301}"), "Goin' 夜 שלום e\u{301}");
    }
}
