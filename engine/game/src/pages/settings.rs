//! The settings screen. Each setting is one entry of `ITEMS`, and so appears in both frontends.

use downbeat_audio::Conductor;
use downbeat_sim::Time;

use super::cursor::{Ask, BACK, Cursor, LEFT_RIGHT, UP_DOWN, choice, cycle, row, switch};
use super::keys::KeysPage;
use super::{Next, Page, PageView, Press};
use crate::context::Context;
use crate::settings::{HitSounds, Settings, Within};
use downbeat_view::{Colours, Direction, Menu, Quality, Row, Screen, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Only {
    Both,
    Terminal,
    Window,
}

/// Both functions also get the name of the device that is playing.
pub(super) struct Setting {
    label: &'static str,
    pub help: &'static str,
    only: Only,
    show: fn(&Settings, &str) -> Value,
    change: fn(&mut Settings, &str, i64),
}

impl Setting {
    pub fn row(&self, context: &Context) -> Row {
        row(self.label, (self.show)(&context.settings, context.audio.device()))
    }

    pub fn change(&self, context: &mut Context, step: i64) {
        let device = context.audio.device().to_owned();
        context.change_settings(|settings| (self.change)(settings, &device, step));
    }
}

fn percent<const MIN: i64, const MAX: i64>(value: Within<MIN, MAX>) -> Value {
    Value::Slider(format!("{}%", value.get()), value.fullness())
}

const KEYS: &str = "Keys and pads";
const FRAME_CAPS: [i64; 9] = [15, 30, 60, 90, 120, 144, 165, 240, 360];

/// The song list and the pause have it too.
pub(super) const SCROLL_SPEED: Setting = Setting {
    label: "Scroll speed",
    help: "Faster spreads the notes out. The music stays the same.",
    only: Only::Both,
    show: |s, _| percent(s.picture.scroll_speed),
    change: |s, _, step| s.picture.scroll_speed.add(10 * step),
};

const ITEMS: &[Setting] = &[
    Setting {
        label: KEYS,
        help: "Bind any keys or buttons to the lanes, the duel and the menus.",
        only: Only::Both,
        show: |_, _| Value::None,
        change: |_, _, _| {},
    },
    Setting {
        label: "Master volume",
        help: "",
        only: Only::Both,
        show: |s, _| percent(s.sound.master_volume),
        change: |s, _, step| s.sound.master_volume.add(5 * step),
    },
    Setting {
        label: "Music volume",
        help: "",
        only: Only::Both,
        show: |s, _| percent(s.sound.music_volume),
        change: |s, _, step| s.sound.music_volume.add(5 * step),
    },
    Setting {
        label: "Effects volume",
        help: "Hit sounds, menus and the crowd.",
        only: Only::Both,
        show: |s, _| percent(s.sound.effects_volume),
        change: |s, _, step| s.sound.effects_volume.add(5 * step),
    },
    Setting {
        label: "Hit sounds",
        help: "On a slow device such as Bluetooth, put them on the note so that they keep time.",
        only: Only::Both,
        show: |s, _| choice(["On your press", "On the note", "Off"][s.sound.hit_sounds as usize]),
        change: |s, _, step| {
            cycle(
                &mut s.sound.hit_sounds,
                step,
                &[HitSounds::Press, HitSounds::Note, HitSounds::Off],
            );
        },
    },
    Setting {
        label: "Audio device",
        help: "Each device keeps its own offsets.",
        only: Only::Both,
        show: |s, _| {
            choice(downbeat_charts::plain_text(s.sound.device().unwrap_or("System default")))
        },
        change: |s, _, step| {
            cycle(&mut s.sound.device, step, &[vec![String::new()], Conductor::devices()].concat());
        },
    },
    Setting {
        label: "Audio offset",
        help: "Raise it if you are judged late, and lower it if early. Calibrate finds it for you.",
        only: Only::Both,
        show: |s, device| choice(s.device_offsets(device).audio_ms),
        change: |s, device, step| {
            s.device_offsets_mut(device).audio_ms.add(Time::from_millis(step))
        },
    },
    Setting {
        label: "Visual offset",
        help: "Raise it if the notes reach the line after you hear them.",
        only: Only::Both,
        show: |s, device| choice(s.device_offsets(device).visual_ms),
        change: |s, device, step| {
            s.device_offsets_mut(device).visual_ms.add(Time::from_millis(step))
        },
    },
    SCROLL_SPEED,
    Setting {
        label: "Scroll direction",
        help: "The way that notes travel on the highway.",
        only: Only::Terminal,
        show: |s, _| choice(format!("{:?}", s.picture.scroll_direction)),
        change: |s, _, step| {
            cycle(&mut s.picture.scroll_direction, step, &[Direction::Down, Direction::Up])
        },
    },
    Setting {
        label: "Frame cap",
        help: "Judging is just as exact at any frame rate.",
        only: Only::Both,
        show: |s, _| choice(format!("{} a second", s.picture.frame_cap.get())),
        change: |s, _, step| {
            let now = s.picture.frame_cap.get();
            let further = FRAME_CAPS.into_iter().map(|cap| cap - now).filter(|by| by * step > 0);
            s.picture.frame_cap.add(further.min_by_key(|by| by.abs()).unwrap_or(0));
        },
    },
    Setting {
        label: "Colours",
        help: "Automatic uses what the terminal says that it has.",
        only: Only::Terminal,
        show: |s, _| choice(["Automatic", "Full", "256", "16", "None"][s.picture.colours as usize]),
        change: |s, _, step| {
            use Colours::{Auto, Basic, Full, Indexed, None};
            cycle(&mut s.picture.colours, step, &[Auto, Full, Indexed, Basic, None]);
        },
    },
    Setting {
        label: "Reduced motion",
        help: "No shake and no flashes.",
        only: Only::Both,
        show: |s, _| switch(s.picture.reduced_motion),
        change: |s, _, _| s.picture.reduced_motion ^= true,
    },
    Setting {
        label: "Quality",
        help: "Automatic suits it to your graphics card.",
        only: Only::Window,
        show: |s, _| choice(["Automatic", "Low", "Medium", "High"][s.picture.quality as usize]),
        change: |s, _, step| {
            use Quality::{Auto, High, Low, Medium};
            cycle(&mut s.picture.quality, step, &[Auto, Low, Medium, High]);
        },
    },
    Setting {
        label: "Render scale",
        help: "Lower is faster, and higher is sharper.",
        only: Only::Window,
        show: |s, _| percent(s.picture.render_scale),
        change: |s, _, step| s.picture.render_scale.add(10 * step),
    },
    Setting {
        label: "Fullscreen",
        help: "",
        only: Only::Window,
        show: |s, _| switch(s.picture.fullscreen),
        change: |s, _, _| s.picture.fullscreen ^= true,
    },
];

fn items(context: &Context) -> Vec<&'static Setting> {
    let elsewhere = if context.has_window() { Only::Terminal } else { Only::Window };
    ITEMS.iter().filter(|item| item.only != elsewhere).collect()
}

#[derive(Default)]
pub(super) struct SettingsPage {
    cursor: Cursor,
}

impl Page for SettingsPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let items = items(context);
        let ask = self.cursor.key(context, press, items.len());
        let item = items[self.cursor.0];
        let step = match ask {
            Some(Ask::Back) => return Next::Close,
            Some(Ask::Confirm) if item.label == KEYS => {
                return Next::Open(Box::<KeysPage>::default());
            }
            Some(Ask::Confirm) => 1,
            Some(Ask::Change(step)) => step,
            _ => return Next::Stay,
        };
        item.change(context, step);
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let items = items(context);
        let rows = items.iter().map(|item| item.row(context));
        let menu = Menu {
            title: "Settings".into(),
            text: String::new(),
            rows: rows.collect(),
            selected: self.cursor.0,
            help: items[self.cursor.0].help.into(),
        };
        let opens = items[self.cursor.0].label == KEYS;
        let act = if opens { (super::cursor::CONFIRM, "open") } else { (LEFT_RIGHT, "change") };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), act, (BACK, "back")]);
        PageView::still(Screen::Menu(menu), hints)
    }
}
