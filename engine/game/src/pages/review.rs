//! Going from miss to miss in a watched replay, and from there to practice.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use downbeat_sim::{Replay, Setup, Time};

use crate::context::Context;
use crate::present::Review;
use crate::request::{LaneOptions, Loop, Mode, Request};
use downbeat_library::Need;
use downbeat_text::counted;

/// How long before a miss a jump lands: enough to follow the notes into it, or while paused to have
/// it clear of the hit line.
const LEAD: Time = Time::from_millis(1_500);
const PAUSED_LEAD: Time = Time::from_millis(250);
/// So long either side of those, the miss that was jumped to is still the one being looked at.
const LINGER: Time = Time::from_millis(300);

#[derive(Clone)]
pub(super) struct MissCursor {
    pub review: Arc<Review>,
    /// The stop last jumped to.
    stop: Option<usize>,
}

impl MissCursor {
    /// `None` for a duel.
    pub fn new(replay: &Replay) -> Option<Self> {
        Some(Self { review: Review::of(replay)?.into(), stop: None })
    }

    /// Whether the player has begun to look at the misses.
    pub fn has_moved(&self) -> bool {
        self.stop.is_some()
    }

    fn time_of(&self, stop: usize) -> Time {
        self.review.group(stop)[0].time
    }

    fn current(&self, now: Time) -> Option<usize> {
        self.stop.filter(|stop| (-LINGER..LEAD + LINGER).contains(&(self.time_of(*stop) - now)))
    }

    /// Moves to the next miss or the one before. Gives where to watch from, and what to say.
    pub fn step(&mut self, now: Time, step: isize, is_paused: bool) -> (Option<Time>, String) {
        let Review { misses, stops, .. } = &*self.review;
        let ahead = stops.partition_point(|first| misses[*first].time <= now);
        let stop = match self.current(now) {
            Some(stop) => stop.checked_add_signed(step),
            None => ahead.checked_add_signed(step.min(0)),
        };
        let Some(stop) = stop.filter(|stop| *stop < stops.len()) else {
            return (None, format!("No {} miss.", if step < 0 { "earlier" } else { "later" }));
        };
        self.stop = Some(stop);
        let (first, more) = self.review.group(stop).split_first().expect("a stop has a miss");
        let more =
            (!more.is_empty()).then(|| format!(", and {}", counted(more.len(), "more note")));
        let (number, count, lane) = (stops[stop] + 1, misses.len(), first.lane + 1);
        let words = format!("Miss {number} of {count}: lane {lane} {}", first.how);
        let from = first.time - if is_paused { PAUSED_LEAD } else { LEAD };
        (Some(from), words + &more.unwrap_or_default())
    }

    /// A loop around the miss that is being looked at, or else around `now`. `played` is what was
    /// just played, if this is its replay.
    pub fn practice(
        &self,
        context: &Context,
        replay: &Replay,
        played: Option<&Request>,
        now: Time,
    ) -> Result<Request> {
        let request = played.cloned().map_or_else(|| request_like(context, replay), Ok)?;
        let chart = request.practisable().context("The story's sections cannot be practised.")?;
        let time = self.current(now).map_or(now, |stop| self.time_of(stop) + LINGER / 10);
        let bars = Loop::around(chart, replay.about.rate.song_time(time));
        Ok(request.practising(bars).with(|options| LaneOptions { auto: false, ..options }))
    }
}

/// The chart that `replay` is of, from the library, with its rate and mods.
fn request_like(context: &Context, replay: &Replay) -> Result<Request> {
    let (about, gone) =
        (&replay.about, "This chart is not in your library, so it cannot be practised.");
    let song = context.library.song_with_id(&about.song, Need::Charts).ok().context(gone)?;
    let played = if let Setup::Lanes(setup) = &replay.setup { Some(&setup.chart) } else { None };
    let played = played.context(gone)?;
    let namesakes = song.charts.iter().enumerate();
    let namesakes =
        namesakes.filter(|(_, it)| it.name == about.chart && it.chart.lanes() == played.lanes());
    let nearest =
        namesakes.min_by_key(|(_, it)| it.chart.notes().len().abs_diff(played.notes().len()));
    let (chart, mods) = (nearest.context(gone)?.0, about.mods);
    let options = LaneOptions {
        chart,
        rate: about.rate,
        judge: replay.judge(),
        mirror: mods.mirror,
        shuffle: mods.shuffle,
        shuffle_seed: Some(about.shuffle_seed),
        no_holds: mods.no_holds,
        hidden: mods.hidden,
        sudden: mods.sudden,
        constant_speed: mods.constant_speed,
        ..LaneOptions::default()
    };
    Ok(Request { song: song.into(), mode: Mode::Lanes(options) })
}
