//! The cells of a row of notes, one for each column.

/// A bracket that is not closed within this many bytes is no bracket.
const BRACKET_BYTES_MAX: usize = 256;

/// The letter in each column. A keysound in `[]` and an attack in `{}` or `<>` belong to the
/// letter before them, whereas StepF2 writes a whole cell in `{}`.
pub(super) fn letters(mut line: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        loop {
            let letter = *line.split_off_first()?;
            let end = |closer| line.iter().take(BRACKET_BYTES_MAX).position(|&it| it == closer);
            let end = match letter {
                b'[' => line.iter().position(|&it| it == b']').or(Some(line.len())),
                b'{' => end(b'}'),
                b'<' => end(b'>'),
                _ => None,
            };
            let Some(end) = end else { return Some(letter) };
            let inside = &line[..end];
            line = line.get(end + 1..).unwrap_or_default();
            if let Some(letter) = braced(inside).filter(|_| letter == b'{') {
                return Some(letter);
            }
        }
    })
}

/// From `type|look|fake|x`, or the short form of three letters, which an 8 marks as fake.
fn braced(cell: &[u8]) -> Option<u8> {
    let mut fields = cell.split(|&byte| byte == b'|').map(<[u8]>::trim_ascii);
    let (kind, is_fake) = match (fields.next()?, cell.contains(&b'|')) {
        (kind, true) => (kind, fields.nth(1) == Some(b"1")),
        (short, false) if short.len() <= 3 => (short, short.get(2) == Some(&b'8')),
        _ => return None,
    };
    // The end of a hold is as real as its head.
    Some(kind.first().copied().filter(|&kind| !is_fake || kind == b'3').unwrap_or(b'0'))
}

/// StepMania's letter for one of those that Pump charts add: the taps and holds of each player of
/// a co-op, and notes that appear late, vanish or are hidden.
pub(super) fn from_pump(letter: u8) -> u8 {
    match letter {
        b'X' | b'Y' | b'Z' | b'S' | b'V' | b'H' => b'1',
        b'x' | b'y' | b'z' | b'6' => b'2',
        other => other,
    }
}
