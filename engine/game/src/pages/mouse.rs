//! The mouse, as presses of the menu keys. So a page that takes those takes the mouse too.

use downbeat_handles::{Key, Named};
use downbeat_view::{Gesture, Menu, Pointing, Screen, Target, Value};

use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use crate::settings::MenuKey;

/// More steps than any slider has.
const SLIDE_STEPS_MAX: usize = 1_000;

pub(crate) fn point(page: &mut dyn Page, context: &mut Context, pointing: Pointing) -> Next {
    let (shown, now) = (page.picture(context), context.now);
    let press = |row, menu| Press::of_mouse(now, row, menu);
    let sideways = |step: i8| Some(if step < 0 { MenuKey::Left } else { MenuKey::Right });
    let press = match (pointing.gesture, pointing.target) {
        (Gesture::Hover, _) => return Next::Stay,
        // One stray click must not end the game.
        (Gesture::Back, _) if matches!(shown.screen(), Some(Screen::Title(_))) => {
            return Next::Stay;
        }
        (Gesture::Back, _) => {
            Press { key: Key::Named(Named::Esc), ..press(None, Some(MenuKey::Back)) }
        }
        (
            Gesture::Wheel(step),
            Some(Target::Chart(_) | Target::Tab(_) | Target::Place(_) | Target::Fighter(_)),
        ) => press(None, sideways(step)),
        (Gesture::Wheel(step), _) if shown.transport.is_some() => press(None, sideways(step)),
        (Gesture::Wheel(step), _) => {
            press(None, Some(if step < 0 { MenuKey::Up } else { MenuKey::Down }))
        }
        (_, Some(Target::Slider(row))) => return slide(page, context, row, pointing.along),
        (Gesture::Click, Some(Target::Row(row))) => press(
            Some(row),
            match shown.value(row) {
                Some(Value::Choice(_)) => Some(MenuKey::Right),
                Some(Value::Slider(..)) => None,
                _ => Some(MenuKey::Confirm),
            },
        ),
        (Gesture::Click, Some(Target::Step(row, step))) => press(Some(row), sideways(step)),
        (Gesture::Click, Some(Target::Hint(hint))) => {
            let Some(key) = hinted_key(&shown, hint, pointing.along) else { return Next::Stay };
            Press { key, ..press(None, context.settings.keys.menu_key(key)) }
        }
        _ => return page.point(context, pointing),
    };
    page.key(context, press)
}

/// The view's anchor, as it must be once `pointing` has been acted on.
pub(crate) fn anchor(
    old: Option<usize>,
    page: &dyn Page,
    context: &Context,
    pointing: Pointing,
) -> Option<usize> {
    match (pointing.gesture, pointing.target) {
        (Gesture::Hover, _) => old,
        (Gesture::Wheel(_) | Gesture::Back, _) | (_, Some(Target::Hint(_))) => None,
        _ => old.or_else(|| {
            let shown = page.picture(context);
            match (&shown.menu, shown.screen()) {
                (None, Some(Screen::Songs(select))) => Some(select.selected),
                (None, Some(Screen::Profile(profile))) => Some(profile.selected),
                (menu, screen) => Some(menu.as_ref().or_else(|| screen?.menu())?.selected),
            }
        }),
    }
}

/// Steps toward `wanted`, and stops at the nearest value.
fn slide(page: &mut dyn Page, context: &mut Context, row: usize, wanted: f32) -> Next {
    let mut after = |key: Option<MenuKey>| {
        page.key(context, Press::of_mouse(context.now, Some(row), key));
        if let Some(Value::Slider(_, full)) = page.picture(context).value(row) {
            *full - wanted
        } else {
            0.0
        }
    };
    let mut off = after(None);
    let [on, back] =
        if off < 0.0 { [MenuKey::Right, MenuKey::Left] } else { [MenuKey::Left, MenuKey::Right] };
    for _ in 0..SLIDE_STEPS_MAX {
        let next = after(Some(on));
        if next.abs() > off.abs() {
            after(Some(back));
        }
        if next.abs() >= std::mem::replace(&mut off, next).abs() {
            break;
        }
    }
    Next::Stay
}

/// Of a pair of arrows, that which is on the side that was clicked. A list of lanes' keys has none.
fn hinted_key(shown: &PageView, hint: usize, along: f32) -> Option<Key> {
    let keys = &shown.hints.get(hint)?.keys;
    let arrows: Vec<_> = keys.chars().filter(|letter| "↑↓←→".contains(*letter)).collect();
    let name = if let [one, other] = arrows[..] {
        [one, other][usize::from(along > 0.5)].into()
    } else {
        keys.clone()
    };
    Key::try_from(name).ok()
}

impl PageView {
    fn screen(&self) -> Option<&Screen> {
        if let PageContent::Still(screen) = &self.subject { Some(screen) } else { None }
    }

    /// Of a row of the menu that has the keys.
    fn value(&self, row: usize) -> Option<&Value> {
        let menu: &Menu = self.menu.as_ref().or_else(|| self.screen()?.menu())?;
        Some(&menu.rows.get(row)?.value)
    }
}
