//! Painted pieces, cut into tiles and packed on pages. Empty tiles are dropped, since a software
//! renderer pays for every pixel that it blends.

use downbeat_view::Picture;
use glam::{Affine2, UVec2, Vec2, uvec2};
use tiny_skia::{IntRect, Pixmap};

const TILE: u32 = 62;
/// A tile with a pixel of its neighbours all round, so that no seam shows.
const CELL: u32 = TILE + 2;
const CELLS_ACROSS: u32 = 16;
const PAGE_CELLS: usize = (CELLS_ACROSS * Picture::SIDE_MAX / CELL) as usize;

/// One tile, laid out.
pub struct Patch {
    pub picture: Picture,
    /// In pixels: top left, top right, bottom left and bottom right, as it was painted.
    pub corners: [Vec2; 4],
    /// Its top left and bottom right in the picture, from 0 to 1.
    pub spots: [Vec2; 2],
    pub alpha: f32,
}

/// A pixmap, whose outermost pixels are only margin.
pub struct Painting {
    pub pixmap: Pixmap,
    pub to_pixels: Affine2,
}

#[derive(Default)]
pub struct Piece {
    from_pixels: Affine2,
    tiles: Vec<Tile>,
}

struct Tile {
    cell: usize,
    /// Of its cell, in the painting.
    corner: UVec2,
    /// The part of its cell that has anything on it.
    inked: [UVec2; 2],
}

#[derive(Default)]
pub struct Cutter(Vec<Pixmap>);

pub struct Sheet(Vec<Picture>);

impl Cutter {
    pub fn cut(&mut self, painting: Option<Painting>) -> Piece {
        let Some(Painting { pixmap, to_pixels }) = painting else { return Piece::default() };
        let starts = |side: u32| (0..side.saturating_sub(2)).step_by(TILE as usize);
        let corners =
            starts(pixmap.height()).flat_map(|y| starts(pixmap.width()).map(move |x| uvec2(x, y)));
        let tile = |corner: UVec2| {
            let area = IntRect::from_xywh(corner.x as i32, corner.y as i32, CELL, CELL)?;
            let cell = pixmap.clone_rect(area)?;
            let inked = inked(&cell)?;
            self.0.push(cell);
            Some(Tile { cell: self.0.len() - 1, corner, inked })
        };
        Piece { from_pixels: to_pixels.inverse(), tiles: corners.filter_map(tile).collect() }
    }

    pub fn finish(self) -> Sheet {
        let page = |cells: &[Pixmap]| {
            let size = uvec2(CELLS_ACROSS, (cells.len() as u32).div_ceil(CELLS_ACROSS)) * CELL;
            let mut rgba = vec![0; size.element_product() as usize * 4];
            for (index, cell) in cells.iter().enumerate() {
                let corner = cell_corner(index);
                for (y, row) in (corner.y..).zip(cell.data().chunks(cell.width() as usize * 4)) {
                    rgba[(y * size.x + corner.x) as usize * 4..][..row.len()].copy_from_slice(row);
                }
            }
            Picture::new(size.into(), rgba)
        };
        Sheet(self.0.chunks(PAGE_CELLS).map(page).collect())
    }
}

fn cell_corner(cell: usize) -> UVec2 {
    let on_page = (cell % PAGE_CELLS) as u32;
    uvec2(on_page % CELLS_ACROSS, on_page / CELLS_ACROSS) * CELL
}

/// With a clear pixel round it, for a smooth edge, and without the cell's own margin.
fn inked(cell: &Pixmap) -> Option<[UVec2; 2]> {
    let size = uvec2(cell.width(), cell.height());
    let (mut low, mut high) = (size, UVec2::ZERO);
    for (y, row) in (0..).zip(cell.pixels().chunks(size.x as usize)) {
        let Some(first) = row.iter().position(|pixel| pixel.alpha() > 0) else { continue };
        let last = row.iter().rposition(|pixel| pixel.alpha() > 0)?;
        (low, high) = (low.min(uvec2(first as u32, y)), high.max(uvec2(last as u32, y)));
    }
    let [low, high] = [low.saturating_sub(UVec2::ONE).max(UVec2::ONE), (high + 2).min(size - 1)];
    low.cmplt(high).all().then_some([low, high])
}

impl Sheet {
    /// `place` is from the piece's units to pixels.
    pub fn lay(&self, piece: &Piece, place: Affine2, alpha: f32, out: &mut Vec<Patch>) {
        let place = place * piece.from_pixels;
        out.extend(piece.tiles.iter().map(|&Tile { cell, corner, inked: [low, high] }| {
            let picture = self.0[cell / PAGE_CELLS].clone();
            let size = UVec2::from(picture.size()).as_vec2();
            Patch {
                corners: [low, uvec2(high.x, low.y), uvec2(low.x, high.y), high]
                    .map(|at| place.transform_point2((corner + at).as_vec2())),
                spots: [low, high].map(|at| (cell_corner(cell) + at).as_vec2() / size),
                picture,
                alpha,
            }
        }));
    }
}
