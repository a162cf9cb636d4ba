//! One setting as a row of a menu, and those that several menus have.

use downbeat_text::millis;
use downbeat_view::{Direction, Row, Value};

use super::cursor::{choice, cycle, row};
use crate::context::Context;
use crate::present::approach;
use crate::settings::{Settings, Within};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Only {
    Both,
    Terminal,
    Window,
}

/// Both functions also get the name of the device that is playing.
pub(super) struct Setting {
    pub label: &'static str,
    pub help: &'static str,
    pub only: Only,
    pub show: fn(&Settings, &str) -> Value,
    pub change: fn(&mut Settings, &str, i64),
}

impl Setting {
    pub fn is_for(&self, context: &Context) -> bool {
        self.only != if context.has_window() { Only::Terminal } else { Only::Window }
    }

    pub fn row(&self, context: &Context) -> Row {
        row(self.label, (self.show)(&context.settings, context.audio.device()))
    }

    /// Returns whether it could be saved too.
    pub fn change(&self, context: &mut Context, step: i64) -> bool {
        let device = context.audio.device().to_owned();
        context.change_settings(|settings| (self.change)(settings, &device, step))
    }
}

pub(super) fn percent<const MIN: i64, const MAX: i64>(value: Within<MIN, MAX>) -> Value {
    Value::Slider(format!("{}%", value.get()), value.fullness())
}

/// It is stored in percent, and shown as the time that a note is in sight between any covers.
pub(super) const SCROLL_SPEED: Setting = Setting {
    label: "Scroll speed",
    help: "How long a note is in sight. Shorter spreads them out, and the music stays the same.",
    only: Only::Both,
    show: |s, _| {
        let open_percent = 100 - s.playfield.near_cover.get() - s.playfield.far_cover.get();
        let seen = approach(s.picture.scroll_speed.get()) * open_percent / 100;
        Value::Slider(format!("{:.0} ms", millis(seen)), s.picture.scroll_speed.fullness())
    },
    change: |s, _, step| s.picture.scroll_speed.add(10 * step),
};

pub(super) const SCROLL_DIRECTION: Setting = Setting {
    label: "Scroll direction",
    help: "The way that notes travel on the highway.",
    only: Only::Both,
    show: |s, _| choice(format!("{:?}", s.picture.scroll_direction)),
    change: |s, _, step| {
        cycle(&mut s.picture.scroll_direction, step, &[Direction::Down, Direction::Up])
    },
};
