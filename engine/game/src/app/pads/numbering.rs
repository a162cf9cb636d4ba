//! From what pads do to the game's keys.

use std::time::Instant;

use downbeat_handles::{Button, Interruption, Key, Message, Motion};

/// A stick counts as a direction beyond the first, until it is back within the second.
const STICK_PUSHED: f32 = 0.6;
const STICK_RETURNED: f32 = 0.4;

/// What a pad does, in our own terms, so that tests need no hardware.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadEvent {
    Connected,
    Disconnected,
    Button(Button, Motion),
    /// How far a stick is toward the first direction; negative toward the second.
    Stick([Button; 2], f32),
    /// The same for an axis with no name, by its number. It may be a trigger, which rests at -1.
    Axis(u16, f32),
}

/// The way that a pad is read, and its number there.
pub(super) type PadId = (&'static str, usize);

/// Takes an event and its time, and returns whether the game is still there. A pad that was there from
/// the start connects with no time, and is not announced.
pub(super) trait Tell:
    Fn(PadId, PadEvent, Option<Instant>) -> bool + Clone + Send + 'static
{
}

impl<T: Fn(PadId, PadEvent, Option<Instant>) -> bool + Clone + Send + 'static> Tell for T {}

struct Pad {
    id: PadId,
    is_used: bool,
    /// Directions that its stick is pushed in.
    pushed: Vec<Button>,
    /// Each axis with no name that has moved, and whether it is a trigger.
    axes: Vec<(u16, bool)>,
}

impl Pad {
    /// A stick starts from its middle, and a switch goes straight to its end. Only a trigger is first
    /// seen a little way in from its low end.
    fn is_trigger(&mut self, axis: u16, amount: f32) -> bool {
        if self.axes.iter().all(|(own, _)| *own != axis) {
            self.axes.push((axis, amount > -0.999 && amount < -STICK_PUSHED));
        }
        self.axes.contains(&(axis, true))
    }
}

/// Gives each pad the lowest free number, so one that is plugged in again gets its own back.
#[derive(Default)]
pub(super) struct Pads(Vec<Option<Pad>>);

impl Pads {
    pub fn messages(&mut self, id: PadId, event: PadEvent, at: Instant) -> Vec<Message> {
        let slot = self.slot(id);
        let number = slot as u8 + 1;
        let key = |button, motion| Message::Key {
            at,
            key: Key::Pad { pad: number, button },
            motion,
            place: None,
        };
        let pad = self.0[slot].get_or_insert(Pad {
            id,
            is_used: false,
            pushed: Vec::new(),
            axes: Vec::new(),
        });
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
            PadEvent::Axis(axis, amount) => {
                let amount = if pad.is_trigger(axis, amount) { amount.max(0.0) } else { amount };
                let ends = [true, false].map(|is_high| Button::Axis(axis, is_high));
                self.messages(id, PadEvent::Stick(ends, amount), at)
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

    fn slot(&mut self, id: PadId) -> usize {
        let own = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        own.or_else(|| self.0.iter().position(Option::is_none)).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        })
    }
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
            pads.messages(("", id), PadEvent::Connected, now);
        }
        assert_eq!(keys(pads.messages(("", 7), press, now)), [("Pad1 South".into(), Motion::Down)]);
        assert!(pads.messages(("", 7), PadEvent::Disconnected, now).contains(&lost));
        assert!(!pads.messages(("", 9), PadEvent::Disconnected, now).contains(&lost));
        assert_eq!(keys(pads.messages(("", 8), press, now))[0].0, "Pad2 South");
        assert_eq!(keys(pads.messages(("", 12), press, now))[0].0, "Pad1 South");
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let (mut pads, now) = (Pads::default(), Instant::now());
        let push = |amount| {
            pads.messages(("", 0), PadEvent::Stick([Button::Right, Button::Left], amount), now)
        };
        let presses = keys([0.3, 0.61, 0.59, 0.62, -0.9].map(push).concat());
        let expected =
            [("Pad1 Right", Motion::Down), ("Pad1 Right", Motion::Up), ("Pad1 Left", Motion::Down)];
        assert_eq!(presses, expected.map(|(key, motion)| (key.to_owned(), motion)));
    }

    #[test]
    fn an_axis_with_no_name_has_two_ends_and_a_trigger_only_one() {
        let (mut pads, now) = (Pads::default(), Instant::now());
        let mut names = |axis, amounts: &[f32]| {
            let moves = amounts.iter().map(|amount| PadEvent::Axis(axis, *amount));
            let keys = keys(moves.flat_map(|event| pads.messages(("", 0), event, now)).collect());
            Vec::from_iter(keys.iter().map(|(key, motion)| format!("{key} {motion:?}"))).join(", ")
        };
        assert_eq!(names(3, &[-1.0, 0.0, 1.0]), "Pad1 A3- Down, Pad1 A3- Up, Pad1 A3+ Down");
        assert_eq!(names(5, &[-0.9, 0.0, 1.0, -1.0]), "Pad1 A5+ Down, Pad1 A5+ Up");
    }
}
