//! Rebinding keys and pad buttons.

use super::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, choice, cycle, row};
use super::{Next, Page, PageView, Press};
use crate::context::Context;
use crate::settings::{Control, Group, MenuKey};
use downbeat_handles::{Key, Motion, Named};
use downbeat_view::{Hint, Menu, Row, Screen, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listening {
    /// The key replaces the others on its kind of device.
    ToSet,
    /// The key joins the others, or leaves if it is one of them.
    ToAdd,
}

pub(super) struct KeysPage {
    group: Group,
    /// The first row chooses the group.
    cursor: Cursor,
    listening: Option<Listening>,
}

impl Default for KeysPage {
    fn default() -> Self {
        Self { group: Group::Lanes(4), cursor: Cursor(0), listening: None }
    }
}

impl KeysPage {
    /// Pause and Retry come last here, though Pause claims a shared key first.
    fn controls(&self) -> Vec<Control> {
        let mut controls = self.group.controls();
        controls.sort_by_key(|control| matches!(control, Control::Pause | Control::Retry));
        controls
    }

    fn control(&self) -> Option<Control> {
        self.controls().get(self.cursor.0.checked_sub(1)?).copied()
    }
}

fn bind(context: &mut Context, control: Control, key: Key, listening: Listening) {
    let mut keys = context.settings.keys.keys(control);
    match listening {
        Listening::ToAdd if keys.contains(&key) => keys.retain(|other| *other != key),
        Listening::ToAdd => keys.push(key),
        Listening::ToSet => {
            keys.retain(|other| other.is_pad() != key.is_pad());
            keys.insert(0, key);
        }
    }
    context.change_settings(|settings| settings.keys.bind(control, keys));
}

impl Page for KeysPage {
    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        if let (Some(listening), Some(control)) = (self.listening, self.control()) {
            if press.motion == Motion::Down {
                self.listening = None;
                if !matches!(press.key, Key::Named(Named::Esc) | Key::Mouse) {
                    bind(context, control, press.key, listening);
                }
            }
            return Next::Stay;
        }
        match (self.cursor.key(context, press, 1 + self.controls().len()), self.control()) {
            (Some(Ask::Back), _) => return Next::Close,
            (Some(Ask::Change(step)), _) => {
                cycle(&mut self.group, step, &Group::all());
                self.cursor = Cursor(0);
            }
            (Some(Ask::Confirm), Some(_)) => self.listening = Some(Listening::ToSet),
            (Some(Ask::More), Some(_)) => self.listening = Some(Listening::ToAdd),
            (Some(Ask::Reset), Some(control)) => {
                context.change_settings(|settings| settings.keys.reset(control));
            }
            _ => {}
        }
        Next::Stay
    }

    fn picture(&self, context: &Context) -> PageView {
        let bindings = &context.settings.keys;
        let rows = self.controls().into_iter().map(|control| {
            let keys: Vec<_> = bindings.keys(control).into_iter().map(Key::label).collect();
            let alert = match bindings.conflict(self.group, control) {
                Some((key, other)) => Some(format!("{} is also {}", key.label(), other.label())),
                None => keys.is_empty().then(|| "no key".into()),
            };
            Row { alert, ..row(control.label(), Value::Text(keys.join(", "))) }
        });
        let menu = Menu {
            title: "Keys and pads".into(),
            rows: [row("For", choice(self.group.label()))].into_iter().chain(rows).collect(),
            selected: self.cursor.0,
            ..Menu::default()
        };
        let hints = match self.control() {
            _ if self.listening.is_some() => {
                vec![Hint { keys: "Esc".into(), does: "cancel".into() }]
            }
            None => {
                context.menu_hints(&[(LEFT_RIGHT, "mode"), (UP_DOWN, "choose"), (BACK, "back")])
            }
            Some(_) => context.menu_hints(&[
                (CONFIRM, "set key"),
                (&[MenuKey::More], "add or remove"),
                (&[MenuKey::Reset], "default"),
                (BACK, "back"),
            ]),
        };
        let question = self.listening.zip(self.control()).map(|(listening, control)| {
            let text = match listening {
                Listening::ToSet => "Press its new key or pad button.",
                Listening::ToAdd => {
                    "Press a key or button to add it, or one that it has to remove it."
                }
            };
            Menu { title: control.label(), text: text.into(), ..Menu::default() }
        });
        PageView { menu: question, ..PageView::still(Screen::Menu(menu), hints) }
    }
}
