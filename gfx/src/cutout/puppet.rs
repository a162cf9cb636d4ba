//! A puppet as pieces: one for each run of parts on a bone, and four for each part on a limb.

use downbeat_content::art::{ArtMedium, Outline, Point, PosedBones, Puppet, Shape};
use glam::{Affine2, FloatExt, Vec2, vec2};

use super::brush::{Brush, Coats, Mark, capsule};
use super::sheet::{Cutter, Patch, Piece, Sheet};

const LINE: f32 = 1.0;
/// From above and in front.
const LIGHT: Vec2 = vec2(0.6, 0.8);
/// No picture reaches further than this from its bone.
const REACH: f32 = 400.0;

pub struct CutPuppet {
    sheet: Sheet,
    /// From back to front, each with the first of its parts.
    cuts: Vec<(&'static Shape, Cut)>,
}

enum Cut {
    Bone(Piece),
    /// Both halves' lines and then both their fills, so that no line crosses the joint.
    Limb([Piece; 4]),
    Guest,
}

impl CutPuppet {
    pub fn new(puppet: &'static Puppet, scale: f32) -> Self {
        let line = puppet.line.unwrap_or(LINE);
        let brush = Brush { inks: &puppet.inks, line, light: LIGHT, scale, coats: Coats::Both };
        let mut cutter = Cutter::default();
        let mut piece = |brush: Brush, marks: &[Mark]| {
            let reach =
                brush.reach(marks).map(|at| at.clamp(Vec2::splat(-REACH), Vec2::splat(REACH)));
            cutter.cut(brush.paint(marks, reach))
        };
        let parts: Vec<_> = puppet.parts.iter().filter(|it| it.is_in(ArtMedium::Window)).collect();
        let is_flat = |part: &Shape| !matches!(part.outline, Outline::Limb(_) | Outline::Guest(_));
        let runs = parts.chunk_by(|one, next| one.on == next.on && is_flat(one) && is_flat(next));
        let cut = |run: &[&'static Shape]| {
            let cut = match (&run[0].outline, puppet.limbs.get(&run[0].on)) {
                (Outline::Limb(stops), Some(limb)) => {
                    let coats = [Coats::Line, Coats::Line, Coats::Fill, Coats::Fill];
                    Cut::Limb(std::array::from_fn(|index| {
                        let marks = half_limb(run[0], stops, (index % 2) as f32, limb.length);
                        piece(Brush { coats: coats[index], light: Vec2::Y, ..brush }, &marks)
                    }))
                }
                (Outline::Guest(_), _) => Cut::Guest,
                _ => {
                    let marks: Vec<_> = run.iter().flat_map(|part| Mark::all(part)).collect();
                    Cut::Bone(piece(brush, &marks))
                }
            };
            (run[0], cut)
        };
        let cuts = runs.map(cut).collect();
        Self { sheet: cutter.finish(), cuts }
    }

    /// Lays out the cuts that start at `next`, as far as a guest, whose part it returns.
    pub fn lay(
        &self,
        puppet: &Puppet,
        skeleton: &PosedBones,
        place: Affine2,
        next: &mut usize,
        out: &mut Vec<Patch>,
    ) -> Option<&'static Shape> {
        let (scale, facing) = (place.x_axis.length(), -place.matrix2.determinant().signum());
        loop {
            let (part, cut) = self.cuts.get(*next)?;
            *next += 1;
            match cut {
                Cut::Guest => return Some(part),
                Cut::Bone(piece) => {
                    if let Some(bone) = skeleton.shown(&part.on) {
                        self.sheet.lay(piece, bone, 1.0, out);
                    }
                }
                Cut::Limb(pieces) => {
                    let limb = &puppet.limbs[&part.on];
                    let Some(joints) = skeleton.reach(limb, scale, facing) else { continue };
                    for (piece, half) in pieces.iter().zip([0, 1, 0, 1]) {
                        let along = (joints[half + 1] - joints[half]) / limb.length;
                        let across = -along.normalize_or_zero().perp() * scale * facing;
                        let place = Affine2::from_cols(along, across, joints[half]);
                        self.sheet.lay(piece, place, 1.0, out);
                    }
                }
            }
        }
    }
}

/// What a part has between the place `from` on its limb and the next joint, laid along x.
fn half_limb<'a>(shape: &'a Shape, stops: &[Point], from: f32, length: f32) -> Vec<Mark<'a>> {
    let stretch = |&[[start, near], [end, far]]: &[Point; 2]| {
        let [low, high] = [start.max(from), end.min(from + 1.0)];
        let stop = |at: f32| [(at - from) * length, at.remap(start, end, near, far)];
        Some(Mark { shape, path: (low < high).then(|| capsule(stop(low), stop(high)))?? })
    };
    stops.array_windows().filter_map(stretch).collect()
}
