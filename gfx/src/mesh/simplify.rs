//! Quadric edge collapse (Garland and Heckbert), onto vertices that the mesh already has, so that
//! the coarser mesh shares their animation.
//!
//! Clustering on a fixed grid would be simpler, but at so few triangles it loses whole limbs.

use std::collections::{HashMap, HashSet};

use glam::{Mat4, Vec3};

type Triangle = [usize; 3];

/// Indices of at most `wanted` triangles.
pub fn reduce(points: &[Vec3], indices: &[u32], wanted: usize) -> Vec<u32> {
    let mut welded = HashMap::new();
    let mut weld = |index: u32| {
        let bits = points[index as usize].to_array().map(f32::to_bits);
        *welded.entry(bits).or_insert(index as usize)
    };
    let mut triangles = distinct(indices.as_chunks::<3>().0.iter().map(|it| it.map(&mut weld)));
    let mut planes = planes(points, &triangles);
    while triangles.len() > wanted {
        let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let harm = |(from, to): (usize, usize)| {
            let place = points[to].extend(1.0);
            (place.dot((planes[from] + planes[to]) * place), from, to)
        };
        let mut moves: Vec<_> = edges.map(harm).collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cluster: Vec<_> = (0..points.len()).collect();
        let mut is_touched = vec![false; points.len()];
        // A few at a time, as each changes the harm of those around it.
        for &(_, from, to) in &moves[..(triangles.len() - wanted).div_ceil(4)] {
            if !is_touched[from] && !is_touched[to] {
                (is_touched[from], is_touched[to], cluster[from]) = (true, true, to);
                planes[to] = planes[to] + planes[from];
            }
        }
        triangles = distinct(triangles.iter().map(|it| it.map(|corner| cluster[corner])));
    }
    triangles.as_flattened().iter().map(|corner| *corner as u32).collect()
}

/// Numbers the vertices in use from zero, and returns the number that each had.
pub fn compact(indices: &mut [u32]) -> Vec<usize> {
    let mut kept: Vec<_> = indices.iter().map(|index| *index as usize).collect();
    kept.sort_unstable();
    kept.dedup();
    for index in indices {
        *index = kept.partition_point(|old| *old < *index as usize) as u32;
    }
    kept
}

/// For each vertex, the quadric that sums a point's squared distances from its faces. Distance from
/// the vertex itself counts a little, or a straight limb would shorten for nothing.
fn planes(points: &[Vec3], triangles: &[Triangle]) -> Vec<Mat4> {
    let form = |normal: Vec3, through: Vec3| {
        let plane = normal.extend(-normal.dot(through));
        Mat4::from_cols_array_2d(&plane.to_array().map(|it| (plane * it).to_array()))
    };
    let mut planes = vec![Mat4::ZERO; points.len()];
    let sides = |&[a, b, c]: &Triangle| [(a, b), (b, c), (c, a)];
    let edges: HashSet<_> = triangles.iter().flat_map(sides).collect();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| points[corner]);
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        for &corner in triangle {
            let anchor: Mat4 = Vec3::AXES.iter().map(|axis| form(*axis, points[corner])).sum();
            planes[corner] += (form(normal, a) + anchor * 0.1) * area.sqrt();
        }
        // An open edge also has a plane across it, or hems and strands of hair would fray.
        for (from, to) in sides(triangle).into_iter().filter(|&(a, b)| !edges.contains(&(b, a))) {
            let (across, length) = (points[to] - points[from]).cross(normal).normalize_and_length();
            let fence = form(across, points[from]) * length * 10.0;
            [from, to].into_iter().for_each(|end| planes[end] += fence);
        }
    }
    planes
}

/// Drops those that have collapsed, and repeats.
fn distinct(triangles: impl Iterator<Item = Triangle>) -> Vec<Triangle> {
    let mut seen = HashSet::new();
    let is_new = |&[a, b, c]: &Triangle| {
        a != b && b != c && c != a && seen.insert([a, b, c].min([b, c, a]).min([c, a, b]))
    };
    triangles.filter(is_new).collect()
}
