//! The rich text tags with which Clone Hero colours and styles a song's names.

use crate::plain_text;

/// Those of TextMesh Pro, which draws that game's text.
const TAGS: &str = "a align allcaps alpha b br color cspace font font-weight gradient i indent \
    line-height line-indent link lowercase margin margin-left margin-right mark material mspace \
    nobr noparse page pos rotate s size smallcaps space sprite strikethrough style sub sup u \
    uppercase voffset width";

/// What may be shown of `text`. Other words in angle brackets are part of it.
pub(super) fn without_markup(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut bare = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('>') {
            Some((tag, rest)) if tag.eq_ignore_ascii_case("br") => bare.extend([" ", rest]),
            Some((tag, rest)) if is_tag(tag) => bare.push_str(rest),
            _ => bare.extend(["<", piece]),
        }
    }
    plain_text(&bare)
}

fn is_tag(tag: &str) -> bool {
    if let Some(colour) = tag.strip_prefix('#') {
        return matches!(colour.len(), 3 | 4 | 6 | 8)
            && colour.bytes().all(|c| c.is_ascii_hexdigit());
    }
    // A blank ends the name only before an attribute, so "<I love you>" is no tag.
    let ends = if tag.contains('=') { &['=', ' '][..] } else { &[] };
    let name = tag.strip_prefix('/').unwrap_or(tag).split(ends).next().unwrap_or_default();
    TAGS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}
