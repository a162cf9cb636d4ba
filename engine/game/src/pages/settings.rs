//! The settings screen. Each setting is one entry of `ITEMS`, and so appears in both frontends.

use downbeat_audio::Conductor;
use downbeat_sim::{Judge, Time, WifeLevel};

use super::cursor::{Ask, BACK, Cursor, LEFT_RIGHT, UP_DOWN, choice, cycle, switch};
use super::keys::KeysPage;
use super::playfield::PlayfieldPage;
pub(super) use super::setting::SCROLL_SPEED;
use super::setting::{Only, SCROLL_DIRECTION, Setting, percent};
use super::{Next, Page, PageView, Press};
use crate::context::Context;
use crate::settings::HitSounds;
use downbeat_view::{Colours, FramePacing, Menu, Quality, Screen, Value};

const KEYS: &str = "Keys and pads";
const FRAME_CAPS: [i64; 14] = [15, 30, 60, 75, 90, 100, 120, 144, 165, 170, 180, 240, 360, 480];

const FRAME_CAP: Setting = Setting {
    label: "Frame cap",
    help: "Judging is just as exact at any frame rate.",
    only: Only::Terminal,
    show: |s, _| choice(format!("{} a second", s.picture.frame_cap.get())),
    change: |s, _, step| {
        let now = s.picture.frame_cap.get();
        let further = FRAME_CAPS.into_iter().map(|cap| cap - now).filter(|by| by * step > 0);
        s.picture.frame_cap.add(further.min_by_key(|by| by.abs()).unwrap_or(0));
    },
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
    Setting {
        label: "StepMania judge",
        help: "For .sm and .ssc charts. osu! and Quaver charts have their own game's.",
        only: Only::Both,
        show: |s, _| choice(s.judge.stepmania.title()),
        change: |s, _, step| {
            let wife = WifeLevel::ALL.map(Judge::Wife3);
            cycle(
                &mut s.judge.stepmania,
                step,
                &[&wife[..], &[Judge::Downbeat, Judge::Itg]].concat(),
            );
        },
    },
    Setting {
        label: PlayfieldPage::LABEL,
        help: PlayfieldPage::HELP,
        only: Only::Both,
        show: |_, _| Value::None,
        change: |_, _, _| {},
    },
    SCROLL_SPEED,
    SCROLL_DIRECTION,
    Setting {
        label: "Frame pacing",
        help: "Vsync draws least. Low latency shows newer frames. Automatic never tears.",
        only: Only::Window,
        show: |s, _| {
            let names = ["Automatic", "Vsync", "Low latency", "Uncapped", "At the frame cap"];
            choice(names[s.picture.frame_pacing() as usize])
        },
        change: |s, _, step| {
            use FramePacing::{Auto, Capped, LowLatency, Uncapped, Vsync};
            let pacing = s.picture.frame_pacing();
            let all = [Auto, Vsync, LowLatency, Uncapped, Capped];
            cycle(s.picture.frame_pacing.insert(pacing), step, &all);
        },
    },
    FRAME_CAP,
    Setting {
        help: "Changing it takes the frames off the monitor's beat.",
        only: Only::Window,
        show: |s, device| match s.picture.frame_pacing() {
            FramePacing::Capped => (FRAME_CAP.show)(s, device),
            _ => choice("Not in use"),
        },
        change: |s, device, step| {
            (FRAME_CAP.change)(s, device, step);
            s.picture.frame_pacing = Some(FramePacing::Capped);
        },
        ..FRAME_CAP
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
    ITEMS.iter().filter(|item| item.is_for(context)).collect()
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
            Some(Ask::Confirm) if item.label == PlayfieldPage::LABEL => {
                return Next::Open(Box::new(PlayfieldPage::new(context, 4, None)));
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
        let opens = menu.rows[self.cursor.0].value == Value::None;
        let act = if opens { (super::cursor::CONFIRM, "open") } else { (LEFT_RIGHT, "change") };
        let hints = context.menu_hints(&[(UP_DOWN, "choose"), act, (BACK, "back")]);
        PageView::still(Screen::Menu(menu), hints)
    }
}
