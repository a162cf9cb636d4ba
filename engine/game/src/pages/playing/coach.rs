//! A word on each kind of note as it first comes, for a player who has yet to clear a song.

use downbeat_sim::{LaneSetup, NoteKind, Time};

use crate::context::Context;

/// A tip comes this long before its note, and no sooner after another.
const READING_TIME: Time = Time::from_millis(3_500);

#[derive(Default)]
pub(super) struct Coach {
    /// Each with when to give it, the last first.
    tips: Vec<(Time, &'static str)>,
    latest: &'static str,
}

fn tip(kind: NoteKind, tap_only: bool) -> Option<&'static str> {
    Some(match kind {
        NoteKind::Hold { .. } | NoteKind::Roll { .. } | NoteKind::Lift if tap_only => return None,
        NoteKind::Hold { .. } => "A long note: keep its key down until its tail has passed.",
        NoteKind::Roll { .. } => "A roll: keep tapping its key until its tail has passed.",
        NoteKind::Lift => "A lift: hold its key beforehand, and let go on time.",
        NoteKind::Mine => "A mine: leave its key alone.",
        NoteKind::Obstacle => "An obstacle: press another lane's key to step out of its way.",
        NoteKind::Collectible => {
            "A bonus: you pick it up if its lane is the last that you pressed."
        }
        NoteKind::Tap | NoteKind::Switch(_) | NoteKind::Cue(_) => return None,
    })
}

impl Coach {
    pub fn new(setup: &LaneSetup) -> Self {
        let first = "As a note reaches the marks, press its lane's key, in time with the music.";
        let mut tips = vec![(-Time::LIMIT, first)];
        let mut free = setup.chart.notes().first().map_or(Time::ZERO, |note| note.time);
        for note in setup.chart.notes() {
            let (at, tip) = (note.time - READING_TIME, tip(note.kind, setup.rules.tap_only));
            let is_new = |tip: &&str| tips.iter().all(|(_, given)| given != tip);
            if let Some(tip) = tip.filter(is_new).filter(|_| at >= free) {
                tips.push((at, tip));
                free = note.time;
            }
        }
        tips.reverse();
        Self { tips, latest: "" }
    }

    pub fn speak(&mut self, context: &mut Context, time: Time) {
        if let Some((_, tip)) = self.tips.pop_if(|(at, _)| *at <= time) {
            context.tell(tip);
            self.latest = tip;
        }
    }

    /// A tip is of no use once the play is over.
    pub fn leave(&mut self, context: &mut Context) {
        context.notice.take_if(|(line, _)| line == self.latest);
        self.tips.clear();
    }
}
