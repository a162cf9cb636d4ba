//! The boxes of a layout, and what can be asked of each.

use std::borrow::Cow;

use downbeat_view::Target;
use glam::Vec2;
use taffy::style_helpers::{auto, length, percent, zero};
use taffy::{AlignItems, FlexDirection, FlexWrap, JustifyContent, Style};

use crate::ui::draw::colour::Colour;
use crate::ui::draw::{Align, Canvas, Slab, TextStyle, Transform};

/// How far a plate runs off the edge of the window, which hides its slant.
const BLEED: f32 = 20.0;

type Decoration<'a> = Box<dyn Fn(&mut Canvas, Slab) + 'a>;

#[derive(Default)]
pub struct Element<'a> {
    pub(super) style: Style,
    pub(super) children: Vec<Element<'a>>,
    pub(super) writing: Option<Writing<'a>>,
    pub(super) under: Vec<Decoration<'a>>,
    pub(super) over: Vec<Decoration<'a>>,
    /// About its centre. It moves nothing else.
    pub(super) pose: Transform,
    pub(super) is_mirrored: bool,
    pub(super) is_clipped: bool,
    is_absent: bool,
}

pub(super) struct Writing<'a> {
    pub words: Cow<'a, str>,
    pub style: TextStyle,
    /// `None` for a line that never wraps.
    pub lines_max: Option<usize>,
}

/// From the top down, each as wide as the whole.
pub fn column<'a>(children: impl IntoIterator<Item = Element<'a>>) -> Element<'a> {
    let children = children.into_iter().filter(|child| !child.is_absent).collect();
    let (flex_direction, min_size) = (FlexDirection::Column, zero());
    let style = Style { flex_direction, min_size, flex_shrink: 0.0, ..Style::default() };
    Element { children, style, ..Element::default() }
}

/// From left to right, with their middles level.
pub fn row<'a>(children: impl IntoIterator<Item = Element<'a>>) -> Element<'a> {
    column(children).centred().styled(|it| it.flex_direction = FlexDirection::Row)
}

/// Takes up the room that is left.
pub fn space<'a>() -> Element<'a> {
    column([]).grow()
}

/// A box with no size of its own, to draw in freely.
pub fn painted<'a>(paint: impl Fn(&mut Canvas, Slab) + 'a) -> Element<'a> {
    column([]).under(paint)
}

/// One line. With no words it is left out, like its gap and its paint.
pub fn text<'a>(words: impl Into<Cow<'a, str>>, style: TextStyle) -> Element<'a> {
    written(Writing { words: words.into(), style, lines_max: None })
}

pub fn paragraph(words: &str, style: TextStyle, lines_max: usize) -> Element<'_> {
    written(Writing { words: words.into(), style, lines_max: Some(lines_max) })
}

fn written(writing: Writing) -> Element {
    Element { is_absent: writing.words.is_empty(), writing: Some(writing), ..column([]) }
}

pub fn maybe<'a, T>(value: Option<T>, element: impl FnOnce(T) -> Element<'a>) -> Element<'a> {
    value.map_or_else(|| column([]).when(false), element)
}

impl<'a> Element<'a> {
    fn styled(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.style);
        self
    }

    pub fn when(self, is_present: bool) -> Self {
        Self { is_absent: self.is_absent || !is_present, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        self.styled(|it| it.size.width = length(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.styled(|it| it.size.height = length(height))
    }

    /// This fraction of its parent's width.
    pub fn share(self, fraction: f32) -> Self {
        self.styled(|it| it.size.width = percent(fraction))
    }

    pub fn width_min(self, width: f32) -> Self {
        self.styled(|it| it.min_size.width = length(width))
    }

    pub fn width_max(self, width: f32) -> Self {
        self.styled(|it| it.max_size.width = length(width))
    }

    /// Takes so many parts of the room that is left, on top of its own size.
    pub fn spare(self, parts: f32) -> Self {
        self.styled(|it| it.flex_grow = parts)
    }

    /// Takes an equal part of the room that is left, whatever it holds.
    pub fn grow(self) -> Self {
        self.spare(1.0).styled(|it| it.flex_basis = zero())
    }

    /// Gives way when there is too little room.
    pub fn shrink(self) -> Self {
        self.styled(|it| it.flex_shrink = 1.0)
    }

    pub fn gap(self, gap: f32) -> Self {
        self.styled(|it| it.gap = length(gap))
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        let ([left, right], [top, bottom]) = ([length(across); 2], [length(down); 2]);
        self.styled(|it| it.padding = taffy::Rect { left, right, top, bottom })
    }

    pub fn above(self, margin: f32) -> Self {
        self.styled(|it| it.margin.top = length(margin))
    }

    pub fn below(self, margin: f32) -> Self {
        self.styled(|it| it.margin.bottom = length(margin))
    }

    /// Runs off one edge of a column, with what it holds still `inset` from that edge.
    pub fn bleed(self, edge: Align, inset: f32) -> Self {
        let outer = (length(-BLEED), length(BLEED + inset));
        self.styled(|it| match edge {
            Align::Right => (it.margin.right, it.padding.right) = outer,
            _ => (it.margin.left, it.padding.left) = outer,
        })
    }

    /// Across its parent's direction, it keeps its own size and stands here. In a row, left is up.
    pub fn hug(self, align: Align) -> Self {
        let place = [AlignItems::START, AlignItems::CENTER, AlignItems::END][align as usize];
        self.styled(|it| {
            it.align_self = Some(place);
            if it.max_size.width == auto() {
                it.max_size.width = percent(1.0);
            }
        })
    }

    /// Where its children gather along its own direction. In a column, left is up.
    pub fn packed(self, align: Align) -> Self {
        let places = [JustifyContent::START, JustifyContent::CENTER, JustifyContent::END];
        self.styled(|it| it.justify_content = places[align as usize])
    }

    pub fn centred(self) -> Self {
        self.styled(|it| it.align_items = AlignItems::CENTER)
    }

    /// Each child of a row is as high as the whole.
    pub fn stretched(self) -> Self {
        self.styled(|it| it.align_items = AlignItems::STRETCH)
    }

    pub fn wrapping(self) -> Self {
        self.styled(|it| it.flex_wrap = FlexWrap::Wrap)
    }

    /// Children that do not fit whole are not drawn.
    pub fn clipped(self) -> Self {
        Self { is_clipped: true, ..self }
    }

    /// Swaps left and right in all that it holds, and the way that its slabs lean.
    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// Paints its box before what it holds.
    pub fn under(mut self, paint: impl Fn(&mut Canvas, Slab) + 'a) -> Self {
        self.under.push(Box::new(paint));
        self
    }

    pub fn over(mut self, paint: impl Fn(&mut Canvas, Slab) + 'a) -> Self {
        self.over.push(Box::new(paint));
        self
    }

    pub fn filled(self, colour: Colour) -> Self {
        self.backed(colour, |slab| slab)
    }

    /// Filled, after `trim` has given the slab its edge, shadow or lean.
    pub fn backed(self, colour: Colour, trim: impl Fn(Slab) -> Slab + 'a) -> Self {
        self.under(move |canvas, area| canvas.fill(trim(area), colour))
    }

    /// Lays `badge` over it, centred on these fractions of its width and height.
    pub fn pin(self, across: f32, down: f32, badge: Self) -> Self {
        if badge.is_absent {
            return self;
        }
        self.over(move |canvas, area| badge.draw_on(canvas, area.upright().at(across, down)))
    }

    pub fn target(self, target: Target) -> Self {
        self.under(move |canvas, area| canvas.target(target, area))
    }

    pub fn slid(self, across: f32, down: f32) -> Self {
        Self { pose: self.pose.moved(Vec2::new(across, down)), ..self }
    }

    pub fn turned(self, degrees: f32) -> Self {
        Self { pose: self.pose.turned(degrees), ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { pose: self.pose.scaled(scale), ..self }
    }

    pub fn faded(self, alpha: f32) -> Self {
        Self { pose: self.pose.faded(alpha), ..self }
    }
}
