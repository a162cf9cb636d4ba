//! Whether anyone can see the window.
//!
//! Wayland never says that a window is hidden. It only stops inviting it to draw, so a window without
//! the focus keeps asking for an invitation, and counts as hidden while none comes.

use std::time::{Duration, Instant};

const ASK_EVERY: Duration = Duration::from_millis(200);
/// Long enough for a slow frame to carry the question.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Visibility {
    /// As other systems report it.
    pub is_covered: bool,
    asked: Option<Instant>,
    answered: Option<Instant>,
}

impl Visibility {
    pub fn should_ask(&mut self, has_focus: bool, now: Instant) -> bool {
        let is_due = self.asked.is_none() && self.answered.is_none_or(|at| now - at >= ASK_EVERY);
        self.asked = if has_focus { None } else { self.asked.or(is_due.then_some(now)) };
        is_due && !has_focus
    }

    pub fn answered(&mut self, now: Instant) {
        (self.asked, self.answered) = (None, Some(now));
    }

    pub fn is_hidden(&self, now: Instant) -> bool {
        self.is_covered || self.asked.is_some_and(|at| now - at > PATIENCE)
    }
}

#[test]
fn a_window_that_is_not_invited_to_draw_is_hidden_until_it_is_or_has_the_focus() {
    let (mut window, start) = (Visibility::default(), Instant::now());
    let at = |millis| start + Duration::from_millis(millis);
    assert!(!window.should_ask(true, at(0)) && window.should_ask(false, at(0)));
    assert!(!window.should_ask(false, at(900)) && !window.is_hidden(at(900)));
    assert!(window.is_hidden(at(1_100)));
    window.answered(at(5_000));
    assert!(!window.is_hidden(at(5_000)) && !window.should_ask(false, at(5_100)));
    assert!(window.should_ask(false, at(5_300)) && window.is_hidden(at(7_000)));
    assert!(!window.should_ask(true, at(7_000)) && !window.is_hidden(at(7_000)));
}
