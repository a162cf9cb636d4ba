//! The ways in which a player can change a chart, or how it is shown.

use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Chart, Note, NoteKind};

/// The setup holds the chart as it was played, so no rule knows of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mods {
    pub mirror: bool,
    /// The lanes change places, by a seed.
    pub shuffle: bool,
    /// Holds and rolls become taps.
    pub no_holds: bool,
    /// Notes vanish before the hit line.
    pub hidden: bool,
    /// Notes appear late.
    pub sudden: bool,
    /// The chart's scroll changes are not shown.
    pub constant_speed: bool,
    pub practice: bool,
}

impl Mods {
    /// Replays store these names.
    pub(super) fn switches(&mut self) -> [(&'static str, &mut bool); 7] {
        [
            ("mirror", &mut self.mirror),
            ("shuffle", &mut self.shuffle),
            ("no-holds", &mut self.no_holds),
            ("hidden", &mut self.hidden),
            ("sudden", &mut self.sudden),
            ("constant-speed", &mut self.constant_speed),
            ("practice", &mut self.practice),
        ]
    }

    /// With one more switched on. `None` if no mod has that name.
    pub fn with(mut self, name: &str) -> Option<Self> {
        *self.switches().into_iter().find(|(known, _)| *known == name)?.1 = true;
        Some(self)
    }

    /// Of those that are on.
    pub fn names(mut self) -> impl Iterator<Item = &'static str> {
        self.switches().map(|(name, is_on)| is_on.then_some(name)).into_iter().flatten()
    }

    /// For each lane of a chart as it was written, the lane in which it is played. Replays store
    /// only the seed, so what a seed gives may never change.
    pub fn lane_order(self, lanes: u8, shuffle_seed: u64) -> Vec<u8> {
        let mut order: Vec<u8> = (0..lanes).collect();
        // A shuffle is neither the chart nor its mirror image, as far as there are lanes for it.
        let is_plain = |order: &[u8]| {
            (lanes > 1 && order.is_sorted()) || (lanes > 2 && order.iter().rev().is_sorted())
        };
        let mut deal = 0_u8;
        while self.shuffle && is_plain(&order) {
            order.sort_by_key(|&lane| xxh3_64_with_seed(&[deal, lane], shuffle_seed));
            deal = deal.wrapping_add(1);
        }
        if self.mirror {
            order.iter_mut().for_each(|lane| *lane = lanes - 1 - *lane);
        }
        order
    }

    /// `chart` as it is played.
    pub fn applied_to(self, chart: &Chart, shuffle_seed: u64) -> Chart {
        let order = self.lane_order(chart.lanes(), shuffle_seed);
        let change = |note: &Note| {
            let is_cut = self.no_holds && note.kind.end().is_some();
            let kind = if is_cut { NoteKind::Tap } else { note.kind };
            Note { time: note.time, lane: order[usize::from(note.lane)], kind }
        };
        chart.with_notes(chart.notes().iter().map(change).collect()).expect("the same times")
    }
}
