//! Quaver.

use downbeat_sim::{LaneRules, Note, NoteKind, Tier};

use super::strike::{Key, Outcome, Target, song_millisecond, tier};

pub fn play(rules: &LaneRules, notes: &[Note], keys: &[Key]) -> Vec<Outcome> {
    let scaled = |tenths: f64| {
        let percent = f64::from(rules.rate.percent());
        [18.0, 43.0, 76.0, 106.0, 127.0, 164.0].map(|window| window * percent * tenths / 1e3)
    };
    let (windows, releases) = (scaled(10.0), scaled(15.0));
    let clock = |time| song_millisecond(rules, time);
    let mut targets: Vec<_> = notes.iter().map(|note| Target::of(note, clock)).collect();
    let mut down_since = None;
    for key in keys {
        let (now, mut is_unspent) = (clock(key.time), key.down);
        for (target, note) in targets.iter_mut().zip(notes) {
            let (late, overheld) = (now - target.start, now - target.end);
            if note.kind == NoteKind::Mine {
                if late >= -windows[0]
                    && down_since.is_some_and(|it| it - target.start <= windows[0])
                {
                    target.outcome.is_set_off = true;
                    target.outcome.head = Some(Tier::Miss);
                }
            } else if target.outcome.head.is_some() {
                // A release is never an Okay, and one that comes too late is a Good.
                if target.awaits_tail() && overheld < -releases[4] {
                    target.lose();
                } else if target.awaits_tail() {
                    target.outcome.tail = Some(tier(&releases, overheld).min(Tier::Fourth));
                }
            } else if late >= windows[4] {
                target.lose();
            } else if std::mem::take(&mut is_unspent) && late >= -windows[5] {
                match tier(&windows, late) {
                    Tier::Miss => target.lose(),
                    tier => target.outcome.head = Some(tier),
                }
            }
        }
        down_since = key.down.then_some(now);
    }
    targets.into_iter().map(|target| target.outcome).collect()
}
