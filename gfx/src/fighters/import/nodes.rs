//! A glTF file's tree of nodes.

use anyhow::ensure;
use glam::{Mat4, Quat, Vec3};
use gltf::Document;

const NODES_MAX: usize = 4096;

/// A node's place within its parent.
#[derive(Clone, Copy)]
pub struct Local {
    pub shift: Vec3,
    pub turn: Quat,
    pub size: Vec3,
}

impl Local {
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            shift: self.shift.lerp(other.shift, share),
            turn: self.turn.lerp(other.turn, share),
            size: self.size.lerp(other.size, share),
        }
    }
}

pub struct Nodes {
    pub rest: Vec<Local>,
    names: Vec<String>,
    /// Each node with its parent, parents first.
    order: Vec<(usize, Option<usize>)>,
}

impl Nodes {
    pub fn read(document: &Document) -> anyhow::Result<Self> {
        let count = document.nodes().len();
        ensure!(count <= NODES_MAX, "it has {count} nodes, and the most is {NODES_MAX}");
        let mut parents = vec![None; count];
        for node in document.nodes() {
            node.children().for_each(|child| parents[child.index()] = Some(node.index()));
        }
        let depth =
            |node| std::iter::successors(Some(node), |&up| parents[up]).take(count + 1).count();
        ensure!(
            (0..count).all(|node| depth(node) <= count),
            "one of its nodes is its own ancestor"
        );
        let mut order: Vec<_> = parents.iter().copied().enumerate().collect();
        order.sort_by_cached_key(|(node, _)| depth(*node));
        let rest = document.nodes().map(|node| {
            let (shift, turn, size) = node.transform().decomposed();
            Local {
                shift: shift.into(),
                turn: Quat::from_array(turn).normalize(),
                size: size.into(),
            }
        });
        let names = document.nodes().map(|node| node.name().unwrap_or_default().to_owned());
        Ok(Self { rest: rest.collect(), names: names.collect(), order })
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.eq_ignore_ascii_case(name))
    }

    /// Each node's place in the file's own space.
    pub fn place(&self, locals: &[Local]) -> Vec<Mat4> {
        let mut placed = vec![Mat4::IDENTITY; locals.len()];
        for &(node, parent) in &self.order {
            let Local { shift, turn, size } = locals[node];
            placed[node] = parent.map_or(Mat4::IDENTITY, |parent| placed[parent])
                * Mat4::from_scale_rotation_translation(size, turn, shift);
        }
        placed
    }
}
