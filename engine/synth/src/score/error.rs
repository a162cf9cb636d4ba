//! A mistake in a score.

/// The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScoreError {
    /// From one.
    pub line: usize,
    pub cause: String,
}

/// A result whose line is not known yet.
pub(crate) type Parsed<T> = Result<T, String>;

pub(crate) trait OnLine<T> {
    fn on_line(self, line: usize) -> Result<T, ScoreError>;
}

impl<T> OnLine<T> for Parsed<T> {
    fn on_line(self, line: usize) -> Result<T, ScoreError> {
        self.map_err(|cause| ScoreError { line, cause })
    }
}

/// Text from the file, short and safe to print.
pub(crate) fn quote(text: &str) -> String {
    format!("`{:.32}`", downbeat_text::printable(text))
}
