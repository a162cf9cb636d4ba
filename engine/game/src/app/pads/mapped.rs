//! The pads that gilrs finds. It names the buttons of those in SDL's list.

use std::time::{Duration, Instant, SystemTime};

use downbeat_handles::{Button, Motion};
use gilrs::ev::Code;
use gilrs::{Axis, Button as Theirs, EventType, Gilrs};

use super::numbering::{PadEvent, Tell};

const SOURCE: &str = "gilrs";
const ACROSS: [Button; 2] = [Button::Right, Button::Left];

pub(super) fn names() -> Result<Vec<String>, String> {
    let gilrs = Gilrs::new().map_err(|error| error.to_string())?;
    Ok(gilrs.gamepads().map(|(_, pad)| pad.name().into()).collect())
}

pub(super) fn read(tell: &impl Tell) {
    // Rumble has a thread that wakes twenty times a second.
    let gilrs = gilrs::GilrsBuilder::new().with_force_feedback(false).build();
    let Ok(mut gilrs) = gilrs.inspect_err(|e| tracing::warn!("no pads: {e}")) else { return };
    for (id, _) in gilrs.gamepads() {
        tell((SOURCE, id.into()), PadEvent::Connected, None);
    }
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else { continue };
        // The system stamps it on the wall clock, which is only trusted for a short while.
        let age = SystemTime::now().duration_since(event.time).unwrap_or_default();
        let at = Instant::now() - age.min(Duration::from_millis(50));
        let pad = gilrs.gamepad(event.id);
        // Only an axis has a dead zone.
        let is_whole_axis = |button, opposite| {
            pad.button_code(opposite).is_none()
                && pad.button_code(button).is_some_and(|code| pad.deadzone(code).is_some())
        };
        if let Some(ours) = translate(event.event, is_whole_axis)
            && !tell((SOURCE, event.id.into()), ours, Some(at))
        {
            return;
        }
    }
}

/// Many cheap pads have their arrows on the halves of two axes. gilrs then gives each whole axis to
/// one arrow, as an amount from 0 to 1, and has nothing for the opposite one: `is_whole_axis`.
fn translate(event: EventType, is_whole_axis: impl Fn(Theirs, Theirs) -> bool) -> Option<PadEvent> {
    let halves = |button| {
        let (opposite, ends) = match button {
            Theirs::DPadRight => (Theirs::DPadLeft, ACROSS),
            Theirs::DPadLeft => (Theirs::DPadRight, ACROSS),
            Theirs::DPadUp => (Theirs::DPadDown, [Button::Down, Button::Up]),
            Theirs::DPadDown => (Theirs::DPadUp, [Button::Down, Button::Up]),
            _ => return None,
        };
        is_whole_axis(button, opposite).then_some(ends)
    };
    let moved = |button, code, motion| {
        halves(button).is_none().then(|| PadEvent::Button(ours(button, code), motion))
    };
    match event {
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        EventType::AxisChanged(axis, amount, code) => Some(match axis {
            Axis::LeftStickX | Axis::DPadX => PadEvent::Stick(ACROSS, amount),
            Axis::LeftStickY | Axis::DPadY => PadEvent::Stick([Button::Up, Button::Down], amount),
            _ => PadEvent::Axis(number(code), amount),
        }),
        EventType::ButtonChanged(button, amount, _) => {
            Some(PadEvent::Stick(halves(button)?, 2.0 * amount - 1.0))
        }
        EventType::ButtonPressed(button, code) => moved(button, code, Motion::Down),
        EventType::ButtonReleased(button, code) => moved(button, code, Motion::Up),
        _ => None,
    }
}

/// On every system, the upper half only says what kind of thing it is.
fn number(code: Code) -> u16 {
    code.into_u32() as u16
}

fn ours(button: Theirs, code: Code) -> Button {
    match button {
        Theirs::South => Button::South,
        Theirs::East => Button::East,
        Theirs::West => Button::West,
        Theirs::North => Button::North,
        Theirs::DPadUp => Button::Up,
        Theirs::DPadDown => Button::Down,
        Theirs::DPadLeft => Button::Left,
        Theirs::DPadRight => Button::Right,
        Theirs::LeftTrigger => Button::L1,
        Theirs::RightTrigger => Button::R1,
        Theirs::LeftTrigger2 => Button::L2,
        Theirs::RightTrigger2 => Button::R2,
        Theirs::LeftThumb => Button::L3,
        Theirs::RightThumb => Button::R3,
        Theirs::Start => Button::Start,
        Theirs::Select => Button::Select,
        Theirs::C | Theirs::Z | Theirs::Mode | Theirs::Unknown => Button::Other(number(code)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_with_no_usual_name_are_told_apart_by_number() {
        let pressed = |button, like: Theirs| {
            translate(EventType::ButtonPressed(button, like.to_nec().unwrap()), |_, _| false)
        };
        let others = [Theirs::C, Theirs::Z].map(|like| pressed(Theirs::Unknown, like));
        assert!(matches!(others[0], Some(PadEvent::Button(Button::Other(_), Motion::Down))));
        assert_ne!(others[0], others[1]);
        assert_eq!(pressed(Theirs::C, Theirs::C), others[0]);
    }

    #[test]
    fn arrows_on_the_halves_of_an_axis_all_work_and_ordinary_ones_are_left_alone() {
        // For `dpdown:+a1,dpup:-a1`, gilrs reports Up pressed when Down is.
        let (up, code) = (Theirs::DPadUp, Theirs::DPadUp.to_nec().unwrap());
        let events = [EventType::ButtonPressed(up, code)]
            .into_iter()
            .chain([1.0, 0.5, 0.0].map(|amount| EventType::ButtonChanged(up, amount, code)));
        let read =
            |is_whole| Vec::from_iter(events.clone().flat_map(|it| translate(it, |_, _| is_whole)));
        let toward_down = |amount| PadEvent::Stick([Button::Down, Button::Up], amount);
        assert_eq!(read(true), [1.0, 0.0, -1.0].map(toward_down));
        assert_eq!(read(false), [PadEvent::Button(Button::Up, Motion::Down)]);
    }
}
