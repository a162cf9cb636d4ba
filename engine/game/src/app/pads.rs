//! Gamepads, which work the same under both frontends.

use std::time::{Instant, SystemTime};

use gilrs::{Axis, EventType, Gilrs};

use downbeat_handles::Message;
use downbeat_handles::{Button, Controls, Interruption, Key, Motion};

/// A stick counts as a direction beyond the first, until it is back within the second.
const STICK_PUSHED: f32 = 0.6;
const STICK_RETURNED: f32 = 0.4;

/// What a pad does, in our own terms, so that tests need no hardware.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PadEvent {
    Connected,
    Disconnected,
    Button(Button, Motion),
    /// How far the left stick is toward the first direction; negative toward the second.
    Stick([Button; 2], f32),
}

struct Pad {
    id: usize,
    is_used: bool,
    /// Directions that its stick is pushed in.
    pushed: Vec<Button>,
}

/// Gives each pad the lowest free number, so one that is plugged in again gets its own back.
#[derive(Default)]
pub(crate) struct Pads(Vec<Option<Pad>>);

impl Pads {
    pub fn messages(&mut self, id: usize, event: PadEvent, at: Instant) -> Vec<Message> {
        let slot = self.slot(id);
        let number = slot as u8 + 1;
        let key =
            |button, motion| Message::Key { at, key: Key::Pad { pad: number, button }, motion };
        let pad = self.0[slot].get_or_insert(Pad { id, is_used: false, pushed: Vec::new() });
        match event {
            PadEvent::Connected => vec![Message::Notice(format!("Pad {number} is connected."))],
            PadEvent::Disconnected => {
                let lost = pad.is_used.then_some(Message::Interrupt(Interruption::PadLost));
                self.0[slot] = None;
                let notice = Message::Notice(format!("Pad {number} was disconnected."));
                lost.into_iter().chain([notice]).collect()
            }
            PadEvent::Button(button, motion) => {
                pad.is_used = true;
                vec![key(button, motion)]
            }
            PadEvent::Stick([toward, away], amount) => {
                let mut messages = Vec::new();
                for (button, amount) in [(toward, amount), (away, -amount)] {
                    let was_pushed = pad.pushed.contains(&button);
                    if !was_pushed && amount > STICK_PUSHED {
                        pad.is_used = true;
                        pad.pushed.push(button);
                        messages.push(key(button, Motion::Down));
                    } else if was_pushed && amount < STICK_RETURNED {
                        pad.pushed.retain(|pushed| *pushed != button);
                        messages.push(key(button, Motion::Up));
                    }
                }
                messages
            }
        }
    }

    fn slot(&mut self, id: usize) -> usize {
        let own = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        own.or_else(|| self.0.iter().position(Option::is_none)).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        })
    }
}

/// The names of the pads that are plugged in.
pub(crate) fn names() -> Result<Vec<String>, String> {
    let gilrs = Gilrs::new().map_err(|error| error.to_string())?;
    Ok(gilrs.gamepads().map(|(_, pad)| downbeat_charts::plain_text(pad.name())).collect())
}

/// Passes on pad events from a thread of its own, for as long as the game takes them.
pub(crate) fn listen(controls: Controls) -> std::io::Result<()> {
    let listen = move || {
        // Rumble has a thread that wakes twenty times a second.
        let gilrs = gilrs::GilrsBuilder::new().with_force_feedback(false).build();
        let Ok(mut gilrs) = gilrs.inspect_err(|e| tracing::warn!("no pads: {e}")) else {
            return;
        };
        let mut pads = Pads::default();
        for (id, _) in gilrs.gamepads() {
            pads.messages(id.into(), PadEvent::Connected, Instant::now());
        }
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else { continue };
            // The system stamps it on the wall clock, which is only trusted for a short while.
            let age = SystemTime::now().duration_since(event.time).unwrap_or_default();
            let at = Instant::now() - age.min(std::time::Duration::from_millis(50));
            let ours = translate(event.event).map(|ours| pads.messages(event.id.into(), ours, at));
            if !ours.into_iter().flatten().all(|message| controls.send(message)) {
                return;
            }
        }
    };
    std::thread::Builder::new().name("pads".into()).spawn(listen).map(drop)
}

fn translate(event: EventType) -> Option<PadEvent> {
    use gilrs::Button as Theirs;
    let (button, motion) = match event {
        EventType::Connected => return Some(PadEvent::Connected),
        EventType::Disconnected => return Some(PadEvent::Disconnected),
        EventType::AxisChanged(Axis::LeftStickX, amount, _) => {
            return Some(PadEvent::Stick([Button::Right, Button::Left], amount));
        }
        EventType::AxisChanged(Axis::LeftStickY, amount, _) => {
            return Some(PadEvent::Stick([Button::Up, Button::Down], amount));
        }
        EventType::ButtonPressed(button, _) => (button, Motion::Down),
        EventType::ButtonReleased(button, _) => (button, Motion::Up),
        _ => return None,
    };
    let button = match button {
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
        _ => return None,
    };
    Some(PadEvent::Button(button, motion))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(messages: Vec<Message>) -> Vec<(String, Motion)> {
        let key = |message| match message {
            Message::Key { key, motion, .. } => Some((key.to_string(), motion)),
            _ => None,
        };
        messages.into_iter().filter_map(key).collect()
    }

    #[test]
    fn a_pad_plugged_in_again_gets_its_number_back_and_only_a_used_one_pauses() {
        let (mut pads, now) = (Pads::default(), Instant::now());
        let (press, lost) = (
            PadEvent::Button(Button::South, Motion::Down),
            Message::Interrupt(Interruption::PadLost),
        );
        for id in [7, 8, 9] {
            pads.messages(id, PadEvent::Connected, now);
        }
        assert_eq!(keys(pads.messages(7, press, now)), [("Pad1 South".into(), Motion::Down)]);
        assert!(pads.messages(7, PadEvent::Disconnected, now).contains(&lost));
        assert!(!pads.messages(9, PadEvent::Disconnected, now).contains(&lost));
        assert_eq!(keys(pads.messages(8, press, now))[0].0, "Pad2 South");
        assert_eq!(keys(pads.messages(12, press, now))[0].0, "Pad1 South");
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let (mut pads, now) = (Pads::default(), Instant::now());
        let push =
            |amount| pads.messages(0, PadEvent::Stick([Button::Right, Button::Left], amount), now);
        let presses = keys([0.3, 0.61, 0.59, 0.62, -0.9].map(push).concat());
        let expected =
            [("Pad1 Right", Motion::Down), ("Pad1 Right", Motion::Up), ("Pad1 Left", Motion::Down)];
        assert_eq!(presses, expected.map(|(key, motion)| (key.to_owned(), motion)));
    }
}
