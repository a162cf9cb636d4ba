//! The sprite atlas: every drawing as a signed distance field, in a cell of one texture.

pub mod canvas;
pub mod flipbooks;
pub mod stills;

use canvas::{Canvas, Sheet};
use flipbooks::{FRAMES, Flipbook};
use stills::StillCell;

/// The same as in `sprites.wgsl`.
const CELL: usize = 192;
pub const COLUMNS: usize = FRAMES;
const REACH: f32 = 0.125;
const ANIMATED_CELLS: usize = Flipbook::ALL.len() * FRAMES;

/// Also gives each cell's extent.
pub fn sheet() -> (Sheet, Vec<[f32; 4]>) {
    let mut extents = Vec::new();
    let cells = ANIMATED_CELLS + StillCell::ALL.len();
    let mut sheet = Sheet::new([CELL; 2], [COLUMNS, cells.div_ceil(COLUMNS)], 1);
    for cell in 0..cells {
        let mut canvas = Canvas::new([CELL; 2], REACH);
        match cell.checked_sub(ANIMATED_CELLS) {
            Some(still) => StillCell::ALL[still].draw(&mut canvas),
            None => Flipbook::ALL[cell / FRAMES].draw(&mut canvas, cell % FRAMES),
        }
        canvas.print(&mut sheet, cell, 0);
        extents.push(canvas.extent());
    }
    (sheet, extents)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Still(StillCell),
    Frame(Flipbook, usize),
}

impl From<StillCell> for Cell {
    fn from(still: StillCell) -> Self {
        Self::Still(still)
    }
}

impl Cell {
    pub fn index(self) -> usize {
        match self {
            Self::Still(still) => ANIMATED_CELLS + still as usize,
            Self::Frame(book, frame) => book as usize * FRAMES + frame,
        }
    }
}
