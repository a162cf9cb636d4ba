//! The window's typeface: Kanit, under the SIL Open Font License (see `fonts/`).

pub const FAMILY: &str = "Kanit";
/// Black italic, for headings and numbers.
pub const DISPLAY: &[u8] = include_bytes!("../fonts/Kanit-BlackItalic.ttf");
/// Medium, for sentences.
pub const BODY: &[u8] = include_bytes!("../fonts/Kanit-Medium.ttf");
