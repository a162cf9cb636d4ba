//! Pads in a Windows terminal, through XInput, which needs no window. It has to be polled.

use downbeat_handles::{Button, Motion};

use super::numbering::PadEvent;

/// By their bits in `XINPUT_GAMEPAD`'s `wButtons`. The triggers take two that it does not use.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [Up, Down, Left, Right, Start, Select, L3, R3, L1, R1, L2, R2, South, East, West, North]
};

#[derive(Clone, Copy, Default)]
struct Reading {
    buttons: u16,
    /// The left one, to the right and up.
    stick: [i16; 2],
}

#[cfg(windows)]
pub(super) fn read(tell: &impl super::numbering::Tell) {
    use std::time::{Duration, Instant};

    /// Asking after a pad that is not there is slow, so each slot is asked once in this long.
    const SEARCH: Duration = Duration::from_secs(2);
    const POLL: Duration = Duration::from_millis(1);

    let Ok(xinput) = rusty_xinput::XInputHandle::load_default() else {
        return tracing::warn!("no pads: XInput is missing");
    };
    let reading = |slot: usize| {
        let state = xinput.get_state(slot as u32).ok()?;
        let triggers = u16::from(state.left_trigger_bool()) << 10
            | u16::from(state.right_trigger_bool()) << 11;
        let buttons = state.raw.Gamepad.wButtons & !(0b11 << 10) | triggers;
        Some(Reading { buttons, stick: state.left_stick_raw().into() })
    };
    let mut pads = [0, 1, 2, 3].map(reading);
    for slot in (0..pads.len()).filter(|slot| pads[*slot].is_some()) {
        tell(("XInput", slot), PadEvent::Connected, None);
    }
    let mut searched = Instant::now();
    loop {
        std::thread::sleep(if pads.iter().any(Option::is_some) { POLL } else { SEARCH });
        let is_searching = searched.elapsed() >= SEARCH;
        if is_searching {
            searched = Instant::now();
        }
        for (slot, pad) in
            pads.iter_mut().enumerate().filter(|(_, it)| is_searching || it.is_some())
        {
            let (before, at) = (std::mem::replace(pad, reading(slot)), Some(Instant::now()));
            if !changes(before, *pad).into_iter().all(|event| tell(("XInput", slot), event, at)) {
                return;
            }
        }
    }
}

/// `None` while the pad is not there.
fn changes(before: Option<Reading>, now: Option<Reading>) -> Vec<PadEvent> {
    let Some(now) = now else { return Vec::from_iter(before.map(|_| PadEvent::Disconnected)) };
    let mut events = Vec::from_iter(before.is_none().then_some(PadEvent::Connected));
    let before = before.unwrap_or_default();
    for (bit, button) in BUTTONS.into_iter().enumerate() {
        if (before.buttons ^ now.buttons) >> bit & 1 == 1 {
            let motion = if now.buttons >> bit & 1 == 1 { Motion::Down } else { Motion::Up };
            events.push(PadEvent::Button(button, motion));
        }
    }
    let ends = [[Button::Right, Button::Left], [Button::Up, Button::Down]];
    for axis in (0..2).filter(|axis| before.stick[*axis] != now.stick[*axis]) {
        events.push(PadEvent::Stick(ends[axis], f32::from(now.stick[axis]) / 32_768.0));
    }
    events
}

#[test]
fn only_what_differs_between_two_readings_is_told() {
    // XINPUT_GAMEPAD_A, and XINPUT_GAMEPAD_DPAD_LEFT.
    let first = Some(Reading { buttons: 0x1000, stick: [0, 0] });
    let second = Some(Reading { buttons: 0x0004, stick: [0, i16::MIN] });
    let south = |motion| PadEvent::Button(Button::South, motion);
    assert_eq!(changes(None, first), [PadEvent::Connected, south(Motion::Down)]);
    let left = PadEvent::Button(Button::Left, Motion::Down);
    let stick = PadEvent::Stick([Button::Up, Button::Down], -1.0);
    assert_eq!(changes(first, second), [left, south(Motion::Up), stick]);
    assert_eq!([changes(second, second), changes(None, None)], [[]; 2]);
    assert_eq!(changes(second, None), [PadEvent::Disconnected]);
}
