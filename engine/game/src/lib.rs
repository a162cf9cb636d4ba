//! All that Downbeat's frontends share: screens, menus, live play and storage.
