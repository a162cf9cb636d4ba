//! The game's icon. `scripts/icons` makes it from the drawing beside it.

/// In RGBA, eight bits each.
pub const PNG: &[u8] = include_bytes!("../icon/icon.png");
