//! Keys that change the scroll speed, the song's offset and the rate with no menu, and say so.

use downbeat_handles::Motion;
use downbeat_library::Lag;
use downbeat_sim::{Rate, Time};
use downbeat_view::Value;

use super::Press;
use super::setting::SCROLL_SPEED;
use crate::context::Context;
use crate::settings::{Control, Group};

const RATE_STEP_PERCENT: i64 = 5;
const OFFSET_STEP: Time = Time::from_millis(5);

/// Each with its step, -1 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HotKey {
    ScrollSpeed(i64),
    Offset(i64),
    Rate(i64),
}

impl HotKey {
    pub fn of(context: &Context, press: Press) -> Option<Self> {
        let control = context.settings.keys.control(Group::HotKeys, press.key);
        Some(match control.filter(|_| press.motion != Motion::Up)? {
            Control::ScrollSlower => Self::ScrollSpeed(-1),
            Control::ScrollFaster => Self::ScrollSpeed(1),
            Control::OffsetDown => Self::Offset(-1),
            Control::OffsetUp => Self::Offset(1),
            Control::Slower => Self::Rate(-1),
            Control::Faster => Self::Rate(1),
            _ => return None,
        })
    }
}

/// So many steps faster, as far as rates go.
pub(super) fn stepped_rate(rate: Rate, steps: i64) -> Rate {
    let percent = i64::from(rate.percent()) + steps * RATE_STEP_PERCENT;
    Rate::from_percent(percent as u16).unwrap_or(if steps < 0 {
        Rate::SLOWEST
    } else {
        Rate::FASTEST
    })
}

pub(super) fn change_scroll_speed(context: &mut Context, step: i64) {
    let is_saved = SCROLL_SPEED.change(context, step);
    if let (true, Value::Slider(speed, _)) = (is_saved, SCROLL_SPEED.row(context).value) {
        context.tell(format!("Scroll speed {speed}"));
    }
}

pub(super) fn change_offset(context: &mut Context, song: &str, lag: Lag, step: i64) {
    let is_saved = context
        .change_settings(|settings| settings.move_song_offset(song, lag, OFFSET_STEP * step));
    if is_saved {
        context.tell(format!("Song offset {}", context.settings.song_offsets_ms[song]));
    }
}
