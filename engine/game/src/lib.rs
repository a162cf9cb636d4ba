//! All that Downbeat's frontends share: screens, menus, action maps, live play and storage.

mod key;
pub mod view;

pub use downbeat_sim as sim;
pub use key::{Button, Key, Motion, Named};
