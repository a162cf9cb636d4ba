//! The sprite atlas: every drawing as a signed distance field, in a cell of one texture.

mod electronic;
pub mod flipbooks;
mod jazz;
pub mod stills;

use glam::{Vec2, vec2};

use crate::distance_field::DistanceField;
use flipbooks::{FRAMES, Flipbook};
use stills::StillCell;

/// The same as in `sprites.wgsl`.
const CELL: usize = 192;
pub const COLUMNS: usize = FRAMES;
const REACH: f32 = 0.125;
const ANIMATED_CELLS: usize = Flipbook::ALL.len() * FRAMES;

pub struct SpriteAtlas {
    pub size: [u32; 2],
    pub texels: Vec<u8>,
    /// The left, bottom, right and top of all that is drawn in each cell.
    pub extents: Vec<[f32; 4]>,
}

impl SpriteAtlas {
    /// A cell's middle is its origin, Y is up, and its edges are at 1.
    pub fn draw() -> Self {
        let cells = ANIMATED_CELLS + StillCell::ALL.len();
        let [width, height] = [COLUMNS, cells.div_ceil(COLUMNS)].map(|count| count * CELL);
        let (mut texels, mut extents) = (vec![0; width * height], Vec::new());
        // The first frame waits for this, so two threads take alternate cells.
        let halves = std::thread::scope(|scope| {
            let half = move |first| (first..cells).step_by(2).map(draw_cell).collect::<Vec<_>>();
            let odd = scope.spawn(move || half(1));
            [half(0), odd.join().expect("the effects are drawn")]
        });
        for cell in 0..cells {
            let (drawn, extent) = &halves[cell % 2][cell / 2];
            let corner = (cell / COLUMNS * width + cell % COLUMNS) * CELL;
            for (row, drawn) in texels[corner..].chunks_mut(width).zip(drawn.chunks(CELL)) {
                row[..CELL].copy_from_slice(drawn);
            }
            extents.push(*extent);
        }
        Self { size: [width as u32, height as u32], texels, extents }
    }
}

/// Its texels and its extent.
fn draw_cell(cell: usize) -> (Vec<u8>, [f32; 4]) {
    let half = CELL as f32 / 2.0;
    let mut field = DistanceField::new([CELL; 2], Vec2::splat(half), vec2(half, -half), REACH);
    match cell.checked_sub(ANIMATED_CELLS) {
        Some(still) => StillCell::ALL[still].draw(&mut field),
        None => Flipbook::ALL[cell / FRAMES].draw(&mut field, cell % FRAMES),
    }
    let [low, high] = field.changed().map(|corner| corner.clamp(Vec2::NEG_ONE, Vec2::ONE));
    (field.texels(), if low.x < high.x { [low.x, low.y, high.x, high.y] } else { [0.0; 4] })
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
