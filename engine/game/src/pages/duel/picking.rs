//! Choosing one side's fighter and costume from the roster.

use downbeat_content::fighters::{Costume, Fighter};
use downbeat_library::built_in;
use downbeat_synth::Sound;
use downbeat_view::{Gesture, Hint, Pointing, Target};

use super::records::Records;
use crate::context::Context;
use crate::pages::Press;
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, cycle};
use crate::settings::MenuKey;

pub(super) struct Pick<'a> {
    pub fighter: &'a mut Fighter,
    pub costume: &'a mut Costume,
}

impl Pick<'_> {
    /// Returns what is left for the page to do.
    pub fn key(self, context: &mut Context, press: Press) -> Option<Ask> {
        match (Cursor(0).key(context, press, 1), press.menu) {
            (Some(Ask::Change(step)), _) => {
                let mut next = *self.fighter;
                cycle(&mut next, step, Fighter::roster());
                self.choose(context, next);
            }
            (_, Some(key @ (MenuKey::Up | MenuKey::Down))) => {
                let earned = Records::of(context, *self.fighter).costumes();
                cycle(self.costume, if key == MenuKey::Up { -1 } else { 1 }, &earned);
            }
            (ask, _) => return ask,
        }
        None
    }

    /// A click chooses a fighter, and one on the chosen fighter confirms it.
    pub fn point(self, context: &mut Context, pointing: Pointing) -> Option<Ask> {
        let (Gesture::Click, Some(Target::Fighter(index))) = (pointing.gesture, pointing.target)
        else {
            return None;
        };
        let clicked = *Fighter::roster().get(index)?;
        let is_chosen = clicked == *self.fighter;
        context.audio.sound(if is_chosen { Sound::MenuConfirm } else { Sound::MenuMove });
        if !is_chosen {
            self.choose(context, clicked);
        }
        is_chosen.then_some(Ask::Confirm)
    }

    fn choose(self, context: &mut Context, fighter: Fighter) {
        (*self.fighter, *self.costume) = (fighter, Costume::Classic);
        play_theme(context, fighter);
    }
}

pub(super) fn play_theme(context: &mut Context, fighter: Fighter) {
    let played = built_in(&fighter.theme).map(|theme| context.play_preview(&theme, None));
    played.into_iter().for_each(|played| _ = context.tried(played));
}

/// Who the fighter is, and how to earn its next costume.
pub(super) fn help(context: &Context, fighter: Fighter) -> String {
    let records = Records::of(context, fighter);
    let next = Costume::ALL.into_iter().find_map(|it| Some((it.name(), records.lacks(it)?)));
    let next = next.map(|(name, deed)| format!(" For the {name} costume, {deed}."));
    format!("{}.{}", fighter.billing, next.unwrap_or_default())
}

/// `more` says what that key changes.
pub(super) fn hints(context: &Context, fighter: Fighter, more: &str) -> Vec<Hint> {
    let mut hints = vec![
        (LEFT_RIGHT, "fighter"),
        (CONFIRM, "choose"),
        (&[MenuKey::More], more),
        (BACK, "back"),
    ];
    if Records::of(context, fighter).costumes().len() > 1 {
        hints.insert(2, (UP_DOWN, "costume"));
    }
    context.menu_hints(&hints)
}
