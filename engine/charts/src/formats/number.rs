//! Numbers as the games read them.

/// The number that `text` starts with, as C's `strtod` finds it, and whether that is all of it.
pub(crate) fn leading_number(text: &str) -> Option<(f64, bool)> {
    let text = text.trim();
    let sign = |from: usize| from + usize::from(text[from..].starts_with(['+', '-']));
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(sign(0));
    if text[end..].starts_with('.') {
        end = digits(end + 1);
    }
    if text[end..].starts_with(['e', 'E']) && digits(sign(end + 1)) > sign(end + 1) {
        end = digits(sign(end + 1));
    }
    Some((text[..end].parse().ok()?, end == text.len()))
}

/// The same number, unless it is too large to hold.
pub(crate) fn finite_number(text: &str) -> Option<f64> {
    leading_number(text).map(|(number, _)| number).filter(|number| number.is_finite())
}
