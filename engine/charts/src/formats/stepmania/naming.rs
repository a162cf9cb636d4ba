//! Telling apart the charts of a song that share a difficulty, as its edits do.

use std::collections::HashSet;

use crate::{NamedChart, plain_text};

/// Charts of different styles may share a difficulty, but each edit needs a name of its own. The
/// first with the fewest lanes keeps the plain one, and the rest add their description or a number.
pub(super) fn tell_apart(charts: &mut [NamedChart], descriptions: &[&str]) {
    let mut taken: HashSet<_> = charts.iter().map(|named| named.name.to_lowercase()).collect();
    let mut order: Vec<_> = charts.iter_mut().zip(descriptions).collect();
    order.sort_by_key(|(named, _)| named.chart.lanes());
    let mut seen = HashSet::new();
    for (named, description) in order {
        let name = named.name.to_lowercase();
        let style = if name == "edit" { String::new() } else { named.style.clone() };
        if !seen.insert((name, style)) {
            let described = Some(plain_text(description)).filter(|text| !text.is_empty());
            let marks = described.into_iter().chain((2u32..).map(|number| number.to_string()));
            let mut names = marks.map(|mark| format!("{} {mark}", named.name));
            named.name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        }
    }
}
