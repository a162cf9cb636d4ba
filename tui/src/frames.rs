//! The draw thread: when to make a frame, and sending it.

use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::clipboard::CopyToClipboard;
use downbeat_handles::{Controls, Interruption, Viewer};
use downbeat_view::{LaneStyle, Look, Screen, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::art::{Detail, SceneryMotion};
use crate::output::{self, Encoder, Graphics, Link};
use crate::screens::{self, Painter};
use crate::terminal::{self, Terminal};

/// The rate for pictures that change all over, and for a menu as it opens.
const SCENE_RATE: u32 = 60;
const OPENING_SECONDS: f32 = 1.0;
/// An idle menu is drawn as often as one part in this many of a core allows, within these bounds.
const IDLE_SHARE: u32 = 50;
const IDLE_PERIODS: [Duration; 2] = [Duration::from_millis(33), Duration::from_millis(200)];

/// Draws until the game ends.
pub fn show(terminal: &Terminal, mut viewer: Viewer, controls: &Controls) -> io::Result<()> {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, terminal::size())));
    let (mut painter, mut encoder) = (Painter::default(), Encoder::default());
    let mut graphics = Graphics::of_this_terminal();
    let mut link = Link::new(Instant::now());
    // What it takes to draw and encode a frame. It rises slowly, since a busy machine stretches some.
    let mut cost = Duration::ZERO;
    let (mut due, mut copied) = (Instant::now(), None);
    loop {
        if let Some(size) = terminal.take_stale() {
            buffer = Buffer::empty(Rect::from((Position::ORIGIN, size)));
            (painter, encoder) = Default::default();
            graphics.iter_mut().for_each(Graphics::forget);
        }
        let is_ready = await_link(terminal, &mut link);
        let began = Instant::now();
        let Some(view) = viewer.view(began + cost) else { return Ok(()) };
        if !screens::fits(buffer.area) && view.needs_every_frame() {
            controls.interrupt(Interruption::TooSmall);
        }
        if !is_ready {
            continue;
        }
        let motion = link.motion(began, view.needs_every_frame());
        let colours = output::depth(view.look.colours);
        let changed = painter.redraw(&view, &mut buffer, Detail { motion, colours });
        terminal.set_targets(&painter.targets);
        let frame = encoder.encode_part(&buffer, changed, colours);
        let drawn = Instant::now();
        graphics.iter_mut().for_each(|graphics| graphics.update(&painter.pictures, frame));
        if let Some(text) = view.news_to_copy(&mut copied) {
            crossterm::queue!(frame, CopyToClipboard::to_clipboard_from(text))?;
        }
        cost = (drawn - began).min(cost * 9 / 8 + Duration::from_micros(50));
        if !frame.is_empty() {
            let wants_receipt = link.wants_receipt();
            if wants_receipt {
                frame.extend(terminal::RECEIPT_REQUEST);
            }
            if terminal.show(frame)? {
                link.sent(frame.len(), drawn, Instant::now(), wants_receipt);
            }
        }
        // A frame that is overdue is skipped, never made up for.
        due = (due + period(&view)).max(began + period(&view) / 2);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        if !view.needs_every_frame() && view.age > OPENING_SECONDS {
            let idle = (cost * IDLE_SHARE).clamp(IDLE_PERIODS[0], IDLE_PERIODS[1]);
            viewer.wait(idle.saturating_sub(began.elapsed()));
        }
    }
}

/// Gives up now and then, so that the caller still sees the game end or the screen shrink.
fn await_link(terminal: &Terminal, link: &mut Link) -> bool {
    for _ in 0..30 {
        terminal.take_receipts().into_iter().for_each(|at| link.acknowledged(at));
        if terminal.is_held() && link.is_ready(Instant::now()) {
            return true;
        }
        thread::sleep(Link::RETRY);
    }
    false
}

fn period(view: &View) -> Duration {
    let is_plain = match &view.screen {
        Screen::Lanes(scene) => scene.style == LaneStyle::Highway,
        screen => matches!(screen, Screen::SideBySide(_) | Screen::Calibration(_)),
    };
    let most = if is_plain { u32::MAX } else { SCENE_RATE };
    Duration::from_secs(1) / view.look.frame_cap.clamp(1, most)
}

/// Something to look at before the game has started. Any fault shows again at the next frame.
pub fn show_logo(terminal: &Terminal, look: Look) {
    let size = terminal.take_stale().unwrap_or_else(terminal::size);
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, size)));
    let colours = output::depth(look.colours);
    let detail = Detail { motion: SceneryMotion::Calm, colours };
    Painter::default().draw(&View::splash(look), &mut buffer, detail);
    terminal.show(Encoder::default().encode(&buffer, colours)).ok();
}
