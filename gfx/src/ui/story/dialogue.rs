//! People talking in front of a backdrop.

use downbeat_content::story::art::{self, Size};
use downbeat_view::{Dialogue, Portrait, Side, facing};

use super::backdrop::Backdrop;
use super::{backlog, scenery};
use crate::ui::draw::cells;
use crate::ui::prelude::*;
use crate::ui::rows;

/// The mouth opens or shuts each time that this many characters have been typed.
const SYLLABLE: usize = 5;

pub fn screen(talk: &Dialogue, groove: Groove) -> Element<'_> {
    let front = match &talk.backlog {
        Some(lines) => backlog::screen(lines, groove),
        None => conversation(talk, groove),
    };
    front.under(move |canvas, _| {
        // The backdrop stands on the bottom of the window, and a tall one shows more sky.
        let corner = (canvas.size - vec2(960.0, 540.0)) * vec2(0.5, 1.0);
        if let Some(backdrop) = scenery::named(&talk.scenery) {
            Backdrop::on(canvas, corner, groove, backdrop);
        }
    })
}

fn conversation(talk: &Dialogue, groove: Groove) -> Element<'_> {
    let caption =
        text(talk.caption.to_uppercase(), display(PLAIN)).pad(WIDE, 6.0).bleed(Align::Left, WIDE);
    let caption = caption.hug(Align::Left).backed(INK, |it| it.casting(MAGENTA, 3.0));
    let [left, right] = Side::BOTH.map(|side| {
        let place =
            talk.cast[side].map_or_else(|| column([]), |who| person(talk, who, side, groove));
        place.width(244.0).height(250.0).below(-TIGHT).hug(Align::Right)
    });
    let choices =
        talk.choices.iter().enumerate().map(|(index, words)| choice(words, index, talk, groove));
    let choices = column(choices).gap(GAP).below(SNUG).grow().hug(Align::Right);
    let cast = row([left, choices, right]).gap(WIDE).pad(WIDE, 0.0);
    let front = column([cast, line(talk, groove)]).pad(34.0, 0.0);
    column([caption.slid(-300.0 * groove.away(0), 0.0), space(), front]).pad(0.0, SNUG)
}

fn person(talk: &Dialogue, who: Portrait, side: Side, groove: Groove) -> Element<'_> {
    let is_mouth_open = who.is_speaking && talk.is_typing() && talk.typed / SYLLABLE % 2 == 1;
    let image = art::portrait(who.speaker, who.mood, is_mouth_open, Size::Large);
    let away = Groove { age: who.age, ..groove }.away(0);
    let (sunk, shade) = if who.is_speaking { (0.0, 0.0) } else { (FINE, 0.45) };
    let portrait = painted(move |canvas, area| {
        if who.is_speaking {
            // A streak of their own colour lifts them off the backdrop.
            let (colour, card) = (rgb(who.speaker.colour()), area.leaning(facing(side) * 0.1));
            canvas.fill(card.edged(colour, 3.0), colour.mix(NIGHT, 0.6));
            canvas.halftone(card, colour, [0.5, 0.1][side], [0.1, 0.5][side]);
        }
        let print = cells(6.0).mirrored(side == Side::Two).tinted(NIGHT, shade);
        canvas.sprite(image, area.upright().at(0.5, 1.0) + Vec2::Y * sunk, print);
    });
    portrait.slid(-facing(side) * 140.0 * away, 0.0).faded(1.0 - away)
}

fn line(talk: &Dialogue, groove: Groove) -> Element<'_> {
    let (words, accent) = (&talk.line.text, rgb(talk.line.accent()));
    let style = body(21.0).typed(talk.typed as f32 / words.chars().count().max(1) as f32);
    let frame = match talk.line.speaker {
        Some(speaker) => {
            let (across, tilt) =
                if talk.speaker_is_on_the_right() { (1.0, 1.0) } else { (0.0, -1.0) };
            let name = text(speaker.name().to_uppercase(), display(27.0).colour(INK).centred());
            let name =
                name.pad(SNUG, TIGHT).width(168.0).backed(accent, Slab::inked).turned(HAIR * tilt);
            column([paragraph(words, style, 3).above(PAD)])
                .backed(NIGHT, move |it| it.sheared(SNUG).edged(CREAM, 2.5).casting(accent, 6.0))
                .pin(across, 0.0, name.slid(-138.0 * tilt, -TIGHT))
        }
        // Narration has no frame. It stays as dark as speech, so that skipping never flashes.
        None => {
            let rule = || column([]).width(136.0).height(1.5).filled(DUSK);
            let words = paragraph(words, style.colour(GOLD.mix(CREAM, 0.4)), 3).hug(Align::Centre);
            column([words.below(6.0)]).packed(Align::Centre).backed(INK, |it| it.sheared(SNUG)).pin(
                0.5,
                0.9,
                row([rule(), icon(Icon::Note, SMALL, DUSK), rule()]).gap(GAP),
            )
        }
    };
    let mode = text(talk.mode.to_uppercase(), display(PLAIN).colour(INK).within(260.0));
    let more = inked_icon(Icon::Triangle, WIDE, accent).turned(90.0).when(talk.awaits_key());
    let frame =
        frame.pad(MARGIN, 0.0).height(116.0).pin(1.0, 0.8, more.slid(-PAD, TIGHT * groove.throb));
    frame.pin(0.5, 0.0, mode.pad(WIDE, TIGHT).backed(GOLD, Slab::inked))
}

fn choice<'a>(words: &'a str, index: usize, talk: &Dialogue, groove: Groove) -> Element<'a> {
    let is_selected = index == talk.choice;
    let mark =
        if is_selected { icon(Icon::Chevron, PLAIN, MAGENTA) } else { icon(Icon::Gem, GAP, DUSK) };
    let words = paragraph(words, body(PLAIN).colour(rows::ink(is_selected)), 2).grow();
    let face = row([mark.width(PLAIN), words]).gap(GAP).pad(SNUG, 0.0).height(52.0);
    rows::button(face, Target::Row(index), is_selected, groove)
}
