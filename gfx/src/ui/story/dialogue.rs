//! What is said in a scene, its choices, the player's two knocks, and the credits.

use downbeat_view::{Dialogue, Knock, Portrait};

use super::backlog;
use super::portrait::portrait;
use super::theatre::caption;
use crate::ui::prelude::*;
use crate::ui::rows;

const PORTRAIT: f32 = 106.0;
/// Of the lines that have gone by.
const CREDITS_SHOWN: usize = 2;

pub fn screen(talk: &Dialogue, groove: Groove) -> Element<'_> {
    if let Some(lines) = &talk.backlog {
        return backlog::screen(lines, groove);
    }
    let choices =
        talk.choices.iter().enumerate().map(|(index, words)| choice(words, index, talk, groove));
    // Above the band's heads, and clear of a boss, who stands taller and to the right.
    let choices = column(choices).gap(GAP).width(440.0).hug(Align::Left).slid(34.0, 0.0);
    let top = [
        caption(&talk.caption, groove),
        choices.above(GAP),
        maybe(talk.credits.as_deref(), credits),
    ];
    let front = column([line(talk, groove)]).pad(34.0, 0.0);
    column([column(top), space(), front]).pad(0.0, GAP)
}

fn credits(lines: &[String]) -> Element<'_> {
    // The first is the title, which stays.
    let shown = lines.get(lines.len().saturating_sub(CREDITS_SHOWN).max(1)..).unwrap_or_default();
    let line = |(index, line): (usize, &'_ String)| {
        let words = text(line.clone(), body(PLAIN).centred().within(860.0)).pad(WIDE, TIGHT);
        words.backed(INK, |it| it).faded(1.0 - 0.08 * (shown.len() - 1 - index) as f32)
    };
    let title = text("DOWNBEAT", display(BANNER).shining(GOLD).casting(MAGENTA)).above(-MARGIN);
    column([title].into_iter().chain(shown.iter().enumerate().map(line))).centred().gap(HAIR)
}

fn line(talk: &Dialogue, groove: Groove) -> Element<'_> {
    let (words, accent) = (&talk.line.text, rgb(talk.line.accent()));
    let style = body(21.0).typed(talk.typed as f32 / words.chars().count().max(1) as f32);
    let frame = match talk.portrait {
        Some(who) => {
            let name =
                text(who.speaker.name().to_uppercase(), display(PLAIN).colour(INK).centred());
            let name = name.pad(GAP, HAIR).width(PORTRAIT).backed(accent, Slab::inked).turned(-3.0);
            let face = portrait(who.speaker, poses(talk, who), PORTRAIT).pin(0.5, 0.97, name);
            let face = face.slid(-30.0 - 40.0 * Groove { age: who.age, ..groove }.away(0), -6.0);
            row([face, paragraph(words, style, 3).grow()])
                .backed(NIGHT, move |it| it.sheared(SNUG).edged(CREAM, 2.5).casting(accent, 6.0))
        }
        // Narration has no frame. It stays as dark as speech, so that skipping never flashes.
        None => {
            let words = paragraph(words, style.colour(GOLD.mix(CREAM, 0.4)), 3).hug(Align::Centre);
            let parts = [words, maybe(talk.knock, |knock| tune(knock, groove))];
            column(parts).gap(TIGHT).packed(Align::Centre).backed(INK, |it| it.sheared(SNUG))
        }
    };
    let mode = text(talk.mode.to_uppercase(), display(SMALL).colour(INK).within(260.0));
    let more = inked_icon(Icon::Triangle, WIDE, accent).turned(90.0).when(talk.awaits_key());
    let frame =
        frame.pad(MARGIN, 0.0).height(112.0).pin(1.0, 0.8, more.slid(-PAD, TIGHT * groove.throb));
    frame.pin(0.93, 0.0, mode.pad(WIDE, TIGHT).backed(GOLD, Slab::inked))
}

/// With whatever the speaker has taken off or put on, if they are on the stage.
fn poses(talk: &Dialogue, who: Portrait) -> Vec<&str> {
    let actor = talk.theatre.actors.iter().find(|actor| actor.who == who.speaker.id());
    let held = actor.into_iter().flat_map(|actor| &actor.poses).map(String::as_str);
    held.chain([who.mood.name()]).chain(who.is_mouth_open.then_some("talk")).collect()
}

/// The seven notes, spaced as they are heard. The player's own are rings until they are knocked.
fn tune<'a>(knock: Knock, groove: Groove) -> Element<'a> {
    let notes = painted(move |canvas, area| {
        canvas.line(area.upright().at(0.0, 0.5), area.upright().at(1.0, 0.5), HAIR, RAISED);
        for (index, beat) in Knock::BEATS.into_iter().enumerate() {
            let at = area.upright().at(beat / Knock::BEATS[6], 0.5);
            let (size, colour) = if index < Knock::HEARD { (PAD, CYAN) } else { (MARGIN, GOLD) };
            canvas.icon(Icon::Disc, at, size, INK);
            if index < knock.sounded {
                let stamp =
                    if index + 1 == knock.sounded { groove.stamp(knock.age, 0.6) } else { 1.0 };
                canvas.icon(Icon::Disc, at, size * stamp, colour);
                canvas.icon(Icon::Note, at, size * 0.6, INK);
            } else {
                let is_next = index == knock.sounded && index >= Knock::HEARD;
                canvas.icon(
                    Icon::Ring,
                    at,
                    size,
                    if is_next { CREAM } else { colour.mix(INK, 0.5) },
                );
            }
        }
    });
    notes.width(420.0).height(48.0).hug(Align::Centre)
}

fn choice<'a>(words: &'a str, index: usize, talk: &Dialogue, groove: Groove) -> Element<'a> {
    let is_selected = index == talk.choice;
    let mark =
        if is_selected { icon(Icon::Chevron, PLAIN, MAGENTA) } else { icon(Icon::Gem, GAP, DUSK) };
    let words = paragraph(words, body(PLAIN).colour(rows::ink(is_selected)), 2).grow();
    let face = row([mark.width(PLAIN), words]).gap(GAP).pad(SNUG, 7.0);
    rows::button(face, Target::Row(index), is_selected, groove)
}
