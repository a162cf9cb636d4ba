//! Has taffy place a tree of elements, and paints them in order.

use glam::{Vec2, vec2};
use taffy::style_helpers::length;
use taffy::{AvailableSpace, Layout, NodeId, Size, TaffyTree};

use super::element::{Element, Writing};
use crate::ui::draw::{Canvas, LEAN, Slab, slab};

/// Keeps rounding from wrapping a line, or clipping a child, that only just fits.
const SLACK: f32 = 0.5;
const OWN_NODES: &str = "taffy fails only for a node of another tree";

/// Each text is measured once, and carries its width on one line.
type Tree<'e> = TaffyTree<(&'e Writing<'e>, f32)>;

impl Element<'_> {
    /// Fills `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Slab) {
        let (tree, root) = self.solve(canvas, Some(area));
        self.paint(canvas, &tree, root, vec2(area.x, area.y), false);
    }

    /// At its natural size, centred on a point.
    pub fn draw_on(&self, canvas: &mut Canvas, centre: Vec2) {
        self.draw_by(canvas, centre, 0.5);
    }

    /// The same, with the point this fraction of the way down it.
    pub fn draw_by(&self, canvas: &mut Canvas, point: Vec2, down: f32) {
        let (tree, root) = self.solve(canvas, None);
        let size = tree.unrounded_layout(root).size;
        let corner = point - vec2(size.width / 2.0, size.height * down);
        self.paint(canvas, &tree, root, corner, false);
    }

    fn solve(&self, canvas: &mut Canvas, area: Option<Slab>) -> (Tree<'_>, NodeId) {
        let mut tree = Tree::with_capacity(if self.children.is_empty() { 1 } else { 32 });
        tree.disable_rounding();
        let root = self.plant(canvas, &mut tree, area);
        let room = Size { width: length(canvas.size.x), height: AvailableSpace::MaxContent };
        tree.compute_layout_with_measure(root, room, |inputs, _, writing, style| {
            let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
                let Some(&mut (writing, natural)) = writing else { return Size::ZERO };
                let room = room.width.into_option().or(known.width);
                writing.measure(canvas, room.map_or(natural, |room| room.min(natural)))
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        })
        .expect(OWN_NODES);
        (tree, root)
    }

    fn plant<'e>(&'e self, canvas: &mut Canvas, tree: &mut Tree<'e>, area: Option<Slab>) -> NodeId {
        let mut style = self.style.clone();
        if let Some(area) = area {
            style.size = Size { width: length(area.width), height: length(area.height) };
        }
        if let Some(writing) = &self.writing {
            let natural = canvas.measure(&writing.words, writing.style) + SLACK;
            return tree.new_leaf_with_context(style, (writing, natural)).expect(OWN_NODES);
        }
        let children: Vec<_> =
            self.children.iter().map(|it| it.plant(canvas, tree, None)).collect();
        tree.new_with_children(style, &children).expect(OWN_NODES)
    }

    fn paint(&self, canvas: &mut Canvas, tree: &Tree, node: NodeId, corner: Vec2, flipped: bool) {
        let (layout, flipped) = (tree.unrounded_layout(node), flipped != self.is_mirrored);
        let area = slab(corner.x, corner.y, layout.size.width, layout.size.height);
        let area = area.leaning(if flipped { -LEAN } else { LEAN });
        let place = |x: f32, y: f32, width: f32| {
            corner + vec2(if flipped { area.width - x - width } else { x }, y)
        };
        canvas.posed(self.pose.about(area.centre()), |canvas| {
            self.under.iter().for_each(|paint| paint(canvas, area));
            if let Some(writing) = &self.writing {
                let (width, height) = (layout.content_box_width(), layout.content_box_height());
                let at = place(layout.padding.left, layout.padding.top, width);
                writing.paint(canvas, slab(at.x, at.y, width, height).upright(), flipped);
            }
            for (index, child) in self.children.iter().enumerate() {
                let node = tree.child_at_index(node, index).expect(OWN_NODES);
                let &Layout { location: at, size, .. } = tree.unrounded_layout(node);
                let overhang =
                    (at.x + size.width - area.width).max(at.y + size.height - area.height);
                if !self.is_clipped || overhang.max(-at.y) < SLACK {
                    child.paint(canvas, tree, node, place(at.x, at.y, size.width), flipped);
                }
            }
            self.over.iter().for_each(|paint| paint(canvas, area));
        });
    }
}

impl Writing<'_> {
    fn measure(&self, canvas: &mut Canvas, width: f32) -> Size<f32> {
        let wrapped = |lines| canvas.paragraph_height(&self.words, self.style.within(width), lines);
        Size { width, height: self.lines_max.map_or(self.style.size, wrapped) }
    }

    fn paint(&self, canvas: &mut Canvas, area: Slab, flipped: bool) {
        let style = if flipped { self.style.mirrored() } else { self.style }.within(area.width);
        let at = area.at(style.align.fraction(), 0.5);
        match self.lines_max {
            Some(lines) => canvas.paragraph(&self.words, at, style, lines),
            None => canvas.text(&self.words, at, style),
        }
    }
}
