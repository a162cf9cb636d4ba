//! Sharp pictures by the kitty graphics protocol. They lie over the block characters that stand for
//! them, so nothing else that is drawn depends on it.

use std::env;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use downbeat_view::Picture;
use ratatui::layout::Rect;

use super::encoder::{BEGIN, END};
use crate::terminal;

/// The protocol takes 4,096 characters at a time.
const CHUNK_BYTES: usize = 3_072;

#[derive(Default)]
pub struct Graphics {
    shown: Vec<(Picture, Rect)>,
    /// The terminal may have lost them, or a frame may not have been sent.
    is_unsure: bool,
}

impl Graphics {
    /// `None` where blocks must do. One picture is as many bytes as a second of the scene view, which
    /// is too much for a distant terminal.
    pub fn of_this_terminal() -> Option<Self> {
        let has_protocol = ["kitty", "ghostty"].iter().any(|name| terminal::term().contains(name));
        (has_protocol && env::var_os("SSH_CONNECTION").is_none()).then(Self::default)
    }

    /// Call when the screen must be drawn afresh.
    pub fn forget(&mut self) {
        self.is_unsure = !self.shown.is_empty();
    }

    /// Adds to an encoder's `frame` whatever leaves just these pictures on screen.
    pub fn update(&mut self, wanted: &[(Picture, Rect)], frame: &mut Vec<u8>) {
        let is_unsure = std::mem::take(&mut self.is_unsure);
        if wanted == self.shown && !is_unsure {
            return;
        }
        // The encoder counts on the cursor's place, so that is saved and restored.
        let mut out = format!("\x1b7{}", command("a=d,d=a", ""));
        let is_wanted = |picture: &Picture| wanted.iter().any(|(own, _)| own == picture);
        let mut sent = Vec::new();
        for (picture, _) in std::mem::replace(&mut self.shown, wanted.into()) {
            match is_wanted(&picture) && !is_unsure {
                true => sent.push(picture),
                false => out += &command(&format!("a=d,d=I,i={}", id(&picture)), ""),
            }
        }
        for (picture, Rect { x, y, width, height }) in wanted {
            if !sent.contains(picture) {
                out.extend(transmission(picture));
                sent.push(picture.clone());
            }
            let placement = command(&format!("a=p,i={},c={width},r={height},C=1", id(picture)), "");
            out += &format!("\x1b[{};{}H{placement}", y + 1, x + 1);
        }
        if frame.is_empty() {
            frame.extend([BEGIN, END].concat());
        }
        let end = frame.len() - END.len();
        frame.splice(end..end, (out + "\x1b8").into_bytes());
    }
}

/// With `q=2` the terminal sends no answer, which would be read as keys.
fn command(keys: &str, payload: &str) -> String {
    format!("\x1b_G{keys},q=2;{payload}\x1b\\")
}

/// Never zero, which means none.
fn id(picture: &Picture) -> u64 {
    picture.id() % u64::from(u32::MAX) + 1
}

fn transmission(picture: &Picture) -> impl Iterator<Item = String> {
    let ([width, height], chunks) = (picture.size(), picture.rgba().chunks(CHUNK_BYTES));
    let (count, first) = (chunks.len(), format!("a=t,i={},s={width},v={height},", id(picture)));
    chunks.enumerate().map(move |(number, chunk)| {
        let (first, has_more) =
            (if number == 0 { &first } else { "" }, u8::from(number + 1 < count));
        command(&format!("{first}m={has_more}"), &STANDARD.encode(chunk))
    })
}

#[test]
fn a_picture_is_sent_once_moved_without_its_pixels_and_freed_when_it_goes() {
    let (picture, mut graphics) = (Picture::new([40, 20], vec![255; 3_200]), Graphics::default());
    let frame = |graphics: &mut Graphics, row: Option<u16>| {
        let (wanted, mut frame) =
            (row.map(|y| (picture.clone(), Rect::new(2, y, 8, 2))), Vec::new());
        graphics.update(wanted.as_slice(), &mut frame);
        String::from_utf8(frame).unwrap()
    };
    assert_eq!(frame(&mut graphics, None), "");
    let first = frame(&mut graphics, Some(3));
    assert!(first.contains("s=40,v=20,m=1,q=2;////") && first.contains("\x1b_Gm=0,q=2;////"));
    assert!(first.contains("\x1b[4;3H\x1b_Ga=p") && first.ends_with("\x1b8\x1b[?2026l"));
    assert_eq!(frame(&mut graphics, Some(3)), "");
    let moved = frame(&mut graphics, Some(5));
    assert!(moved.contains("\x1b[6;3H") && !moved.contains("////"));
    graphics.forget();
    assert!(frame(&mut graphics, Some(5)).contains("////"));
    assert!(frame(&mut graphics, None).contains(&format!("d=I,i={}", id(&picture))));
}
