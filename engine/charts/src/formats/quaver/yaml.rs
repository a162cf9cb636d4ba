//! A YAML document as a tree, within limits. saphyr does the parsing.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use saphyr_parser::{Event, Parser};

use crate::ImportError;

/// A map's keysounds lie five deep.
const DEPTH_MAX: usize = 32;
/// A note has about seven.
const VALUES_MAX: usize = 4_000_000;
/// An alias is a copy. Quaver makes them of a note or its keysounds, and a larger one is left empty.
const ALIASED_SIZE_MAX: usize = 1_024;

#[derive(Clone)]
pub(super) enum Node<'a> {
    Missing,
    Scalar(Cow<'a, str>),
    Sequence(Vec<Self>),
    /// Keys and values by turns.
    Mapping(Vec<Self>),
}

/// The first document in `text`.
pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<Node<'a>, ImportError> {
    let (mut open, mut anchored, mut values) = (Vec::new(), HashMap::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, _) = event.map_err(|cause| ImportError::malformed(path, "YAML", cause))?;
        values += 1;
        ImportError::check_count(path, values, VALUES_MAX, "values")?;
        ImportError::check_count(path, open.len(), DEPTH_MAX, "lists within lists")?;
        let (node, anchor) = match event {
            Event::Scalar(text, _, anchor, _) => (Node::Scalar(text), anchor),
            Event::Alias(anchor) => {
                let (node, size) = anchored.get(&anchor).cloned().unwrap_or((Node::Missing, 0));
                values += size;
                (node, 0)
            }
            Event::SequenceStart(anchor, _) => {
                open.push((Node::Sequence(Vec::new()), anchor));
                continue;
            }
            Event::MappingStart(anchor, _) => {
                open.push((Node::Mapping(Vec::new()), anchor));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd if let Some(closed) = open.pop() => closed,
            _ => continue,
        };
        if let Some(size) = (anchor != 0).then(|| node.size()).filter(|&it| it <= ALIASED_SIZE_MAX)
        {
            anchored.insert(anchor, (node.clone(), size));
        }
        match open.last_mut() {
            Some((Node::Sequence(inside) | Node::Mapping(inside), _)) => inside.push(node),
            _ => return Ok(node),
        }
    }
    Ok(Node::Missing)
}

impl Node<'_> {
    /// Its values and the bytes of their text.
    fn size(&self) -> usize {
        1 + match self {
            Self::Sequence(inside) | Self::Mapping(inside) => inside.iter().map(Self::size).sum(),
            other => other.text().len(),
        }
    }

    pub fn get(&self, key: &str) -> &Self {
        let Self::Mapping(inside) = self else { return &Self::Missing };
        let mut pairs = inside.as_chunks::<2>().0.iter();
        let found = pairs.find(|[own, _]| own.text().eq_ignore_ascii_case(key));
        found.map_or(&Self::Missing, |[_, value]| value)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Sequence(items) = self { items } else { &[] }
    }

    /// Empty for all but a scalar.
    pub fn text(&self) -> &str {
        if let Self::Scalar(text) = self { text } else { "" }
    }

    pub fn number(&self) -> Option<f64> {
        self.text().parse().ok().filter(|number: &f64| !number.is_nan())
    }

    pub fn is_true(&self) -> bool {
        self.text().eq_ignore_ascii_case("true")
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing)
    }
}
