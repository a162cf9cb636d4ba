//! People talking in front of a backdrop.

use downbeat_content::story::art::{self, Size};
use downbeat_view::Side;
use downbeat_view::{Dialogue, Portrait, facing};
use glam::{Vec2, vec2};

use super::flats::Flats;
use super::{backlog, scenery};
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Pose, Slab, body, cells, display, slab};
use crate::ui::{Groove, rows};

const BOX: Slab = slab(34.0, 384.0, 892.0, 116.0).leaning(0.1);
/// The mouth opens or shuts each time that this many characters have been typed.
const SYLLABLE: usize = 5;

pub fn draw(canvas: &mut Canvas, talk: &Dialogue, groove: Groove) {
    // The page stands on the bottom of the window, and a tall one shows more sky.
    let corner = (canvas.size - vec2(960.0, 540.0)) * vec2(0.5, 1.0);
    if let Some(backdrop) = scenery::named(&talk.scenery) {
        Flats::on(canvas, corner, groove, backdrop);
    }
    if let Some(lines) = &talk.backlog {
        backlog::draw(canvas, lines, groove);
        return;
    }
    caption(canvas, &talk.caption, groove);
    canvas.posed(Pose::at(corner.x, corner.y), |page| {
        for (side, portrait) in Side::BOTH.into_iter().zip(&talk.cast) {
            if let Some(portrait) = portrait {
                person(page, talk, portrait, side, groove);
            }
        }
        line(page, talk, groove);
        name_plate(page, talk);
        choices(page, talk, groove);
        mode(page, &talk.mode);
    });
}

fn caption(canvas: &mut Canvas, caption: &str, groove: Groove) {
    let style = display(17.0).within(500.0);
    let (caption, x) = (caption.to_uppercase(), -300.0 * groove.away(0));
    if !caption.is_empty() {
        let width = canvas.measure(&caption, style) + 56.0;
        canvas.fill(slab(x - 20.0, 12.0, width, 28.0).casting(MAGENTA, 3.0), INK);
        canvas.text(&caption, vec2(x + 18.0, 26.0), style);
    }
}

fn person(page: &mut Canvas, talk: &Dialogue, who: &Portrait, side: Side, groove: Groove) {
    let is_mouth_open = who.is_speaking && talk.is_typing() && talk.typed / SYLLABLE % 2 == 1;
    let image = art::portrait(who.speaker, who.mood, is_mouth_open, Size::Large);
    let away = Groove { age: who.age, ..groove }.away(0);
    let outward = -facing(side);
    let (sunk, shade) = if who.is_speaking { (0.0, 0.0) } else { (12.0, 0.45) };
    let pose = Pose::at(480.0 + outward * (308.0 + 140.0 * away), BOX.y + 4.0).faded(1.0 - away);
    page.posed(pose, |page| {
        if who.is_speaking {
            // A streak of their own colour lifts them off the backdrop.
            let colour = rgb(who.speaker.colour());
            let card = slab(-122.0, -250.0, 244.0, 250.0).leaning(-outward * 0.1);
            page.fill(card.edged(colour, 3.0), colour.mix(NIGHT, 0.6));
            page.halftone(card, colour, [0.5, 0.1][side], [0.1, 0.5][side]);
        }
        let print = cells(6.0).mirrored(side == Side::Two).tinted(NIGHT, shade);
        page.sprite(image, vec2(0.0, sunk), print);
    });
}

fn line(page: &mut Canvas, talk: &Dialogue, groove: Groove) {
    let text = &talk.line.text;
    let typed = talk.typed as f32 / text.chars().count().max(1) as f32;
    let style = body(21.0).within(BOX.width - 96.0);
    let accent = rgb(talk.line.accent());
    if talk.line.speaker.is_some() {
        page.fill(BOX.edged(CREAM, 2.5).casting(accent, 6.0), NIGHT);
        page.typing(text, vec2(BOX.x + 44.0, BOX.y + 36.0), style, 3, typed);
    } else {
        // Narration has no frame. It stays as dark as speech, so that skipping never flashes.
        page.fill(BOX, INK);
        let ornament = vec2(BOX.centre().x, BOX.bottom() - 11.0);
        for side in [-1.0, 1.0] {
            page.line(
                ornament + Vec2::X * side * 14.0,
                ornament + Vec2::X * side * 150.0,
                1.5,
                DUSK,
            );
        }
        page.icon(Icon::Note, ornament, 14.0, DUSK);
        let top = BOX.centre().y - page.paragraph_height(text, style, 3) / 2.0 + 10.0;
        let left = BOX.centre().x - page.measure(text, style) / 2.0;
        page.typing(text, vec2(left, top), style.colour(GOLD.mix(CREAM, 0.4)), 3, typed);
    }
    if talk.awaits_key() {
        let at = vec2(BOX.right() - 30.0, BOX.bottom() - 22.0 + 4.0 * groove.throb);
        page.pointer(Icon::Triangle, at, 16.0, 90.0, accent);
    }
}

fn name_plate(page: &mut Canvas, talk: &Dialogue) {
    let Some(speaker) = talk.line.speaker else { return };
    let (x, tilt) = if talk.speaker_is_on_the_right() { (788.0, 2.0) } else { (172.0, -2.0) };
    page.posed(Pose::at(x, BOX.y - 4.0).turned(tilt), |page| {
        page.fill(slab(-84.0, -18.0, 168.0, 36.0).inked(), rgb(speaker.colour()));
        let style = display(27.0).colour(INK).centred().within(148.0);
        page.text(&speaker.name().to_uppercase(), vec2(0.0, 0.0), style);
    });
}

/// Between the portraits, up from the line.
fn choices(page: &mut Canvas, talk: &Dialogue, groove: Groove) {
    const PITCH: f32 = 60.0;
    let top = BOX.y - 14.0 - PITCH * talk.choices.len() as f32;
    for (index, choice) in talk.choices.iter().enumerate() {
        let area = slab(312.0, top + PITCH * index as f32, 336.0, PITCH - 9.0).leaning(0.1);
        let is_selected = index == talk.choice;
        rows::button(page, area, is_selected, groove);
        let style = body(17.0).colour(if is_selected { INK } else { CREAM }).within(290.0);
        let first = area.centre().y - page.paragraph_height(choice, style, 2) / 2.0 + 10.5;
        page.paragraph(choice, vec2(area.x + 36.0, first), style, 2);
        let (icon, size, colour) =
            if is_selected { (Icon::Chevron, 17.0, MAGENTA) } else { (Icon::Gem, 9.0, DUSK) };
        page.icon(icon, vec2(area.x + 18.0, area.centre().y), size, colour);
    }
}

fn mode(page: &mut Canvas, mode: &str) {
    if mode.is_empty() {
        return;
    }
    let (mode, style) = (mode.to_uppercase(), display(17.0).colour(INK).centred().within(260.0));
    let width = page.measure(&mode, style) + 32.0;
    let tab = slab(480.0 - width / 2.0, BOX.y - 13.0, width, 26.0);
    page.fill(tab.inked(), GOLD);
    page.text(&mode, tab.centre(), style);
}
