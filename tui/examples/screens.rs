//! Shows each sample screen in this terminal, for working on how they look.
//!
//! `cargo run -p downbeat-tui --example screens [NAME...]`; Enter shows the next.

#[path = "../tests/screens/views.rs"]
mod views;

use std::io::{self, Write};

use crossterm::{cursor, execute, terminal};

use downbeat_tui::art::{Detail, SceneryMotion};
use downbeat_tui::{Encoder, Painter, depth};
use downbeat_view::Colours;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

fn main() -> io::Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let colours = depth(Colours::Auto);
    let mut out = io::stdout();
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide)?;
    for (name, view) in views::all() {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            let (columns, rows) = terminal::size()?;
            let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
            Painter::default().draw(
                &view,
                &mut buffer,
                Detail { motion: SceneryMotion::Full, colours },
            );
            out.write_all(Encoder::default().encode(&buffer, colours))?;
            execute!(out, cursor::MoveTo(0, 0), terminal::SetTitle(name))?;
            io::stdin().read_line(&mut String::new())?;
        }
    }
    execute!(out, terminal::LeaveAlternateScreen, cursor::Show)
}
