//! Linux joysticks with fewer than two axes, as some dance pads are. gilrs passes over those, so they
//! are read from the kernel's joystick interface, `/dev/input/jsN`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use downbeat_handles::{Button, Motion};

use super::numbering::{PadEvent, Tell};

const SOURCE: &str = "joystick";
const DESCRIPTIONS: &str = "/sys/class/input";
const LOOK_AGAIN: Duration = Duration::from_secs(2);
/// The kind of a `js_event` that is a button's, and not just its state on opening.
const BUTTON_EVENT: u8 = 1;

pub(super) fn names() -> impl Iterator<Item = String> {
    let name = |(_, about): (_, PathBuf)| fs::read_to_string(about.join("name")).ok();
    find(Path::new(DESCRIPTIONS)).into_iter().filter_map(name).map(|name| name.trim().into())
}

pub(super) fn read(tell: &impl Tell) {
    let (mut open, mut is_first) = (Vec::<(usize, JoinHandle<()>)>::new(), true);
    loop {
        open.retain(|(_, reader)| !reader.is_finished());
        for (number, _) in find(Path::new(DESCRIPTIONS)) {
            if open.iter().all(|(own, _)| *own != number)
                && let Ok(device) = File::open(format!("/dev/input/js{number}"))
            {
                tell((SOURCE, number), PadEvent::Connected, (!is_first).then(Instant::now));
                let tell = tell.clone();
                open.push((number, thread::spawn(move || pass_on(device, number, &tell))));
            }
        }
        is_first = false;
        thread::sleep(LOOK_AGAIN);
    }
}

/// The number of each, and the folder that describes it.
fn find(descriptions: &Path) -> Vec<(usize, PathBuf)> {
    let wanted = |entry: fs::DirEntry| {
        let number = entry.file_name().to_str()?.strip_prefix("js")?.parse().ok()?;
        let about = entry.path().join("device");
        // A bit for each axis, in hexadecimal words.
        let axes = fs::read_to_string(about.join("capabilities/abs")).ok()?;
        let axes: u32 = axes.chars().filter_map(|it| it.to_digit(16)).map(u32::count_ones).sum();
        (axes < 2).then_some((number, about))
    };
    descriptions.read_dir().into_iter().flatten().flatten().filter_map(wanted).collect()
}

/// Until it is unplugged.
fn pass_on(mut device: impl Read, number: usize, tell: &impl Tell) {
    let mut event = [0; 8];
    while device.read_exact(&mut event).is_ok() {
        let [_, _, _, _, value @ .., kind, button] = event;
        let motion = if value == [0, 0] { Motion::Up } else { Motion::Down };
        let moved = PadEvent::Button(Button::Other(button.into()), motion);
        if kind == BUTTON_EVENT && !tell((SOURCE, number), moved, Some(Instant::now())) {
            return;
        }
    }
    tell((SOURCE, number), PadEvent::Disconnected, Some(Instant::now()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_joysticks_that_gilrs_passes_over_are_found() {
        let folder = tempfile::tempdir().unwrap();
        for (name, axes) in [("js0", "3003f"), ("js1", "0"), ("js2", "100 1"), ("event3", "0")] {
            let capabilities = folder.path().join(name).join("device/capabilities");
            fs::create_dir_all(&capabilities).unwrap();
            fs::write(capabilities.join("abs"), format!("{axes}\n")).unwrap();
        }
        assert_eq!(find(folder.path()), [(1, folder.path().join("js1/device"))]);
    }

    #[test]
    fn presses_are_passed_on_and_the_state_on_opening_is_not() {
        let events =
            [[9, 0, 0, 0, 0, 0, 0x81, 2], [9, 0, 0, 0, 1, 0, 1, 2], [9, 0, 0, 0, 0, 0, 1, 2]];
        let (send, told) = std::sync::mpsc::channel();
        pass_on(events.as_flattened(), 0, &move |_, event, _| send.send(event).is_ok());
        let [down, up] =
            [Motion::Down, Motion::Up].map(|it| PadEvent::Button(Button::Other(2), it));
        assert_eq!(Vec::from_iter(told), [down, up, PadEvent::Disconnected]);
    }
}
