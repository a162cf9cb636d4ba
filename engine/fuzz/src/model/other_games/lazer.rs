//! osu!lazer, where a press is offered to each note of the lane in turn.

use downbeat_sim::{LaneRules, Note, Tier};

use super::strike::{Key, Outcome, Target, osu_windows, tier};

pub fn play(rules: &LaneRules, notes: &[Note], keys: &[Key]) -> Vec<Outcome> {
    // Counted in microseconds, every edge is exact.
    let windows = osu_windows(rules, true).map(|window| (window + 0.5) * 1e3);
    let (releases, [.., meh, miss]) = (windows.map(|window| window * 1.5), windows);
    let clock = |time| rules.rate.song_time(time).micros() as f64;
    let mut targets: Vec<_> = notes.iter().map(|note| Target::of(note, clock)).collect();
    for key in keys {
        let now = clock(key.time);
        for target in &mut targets {
            if now > target.end + releases[4] {
                target.lose();
            } else if now > target.start + meh {
                target.outcome.head.get_or_insert(Tier::Miss);
            }
            if !key.down && std::mem::take(&mut target.is_held) && target.awaits_tail() {
                let is_capped = target.was_let_go || target.outcome.head == Some(Tier::Miss);
                let best = if is_capped { Tier::Fifth } else { Tier::Best };
                let error = now - target.end;
                target.outcome.tail =
                    (error >= -releases[5]).then(|| tier(&releases, error).max(best));
                target.was_let_go = true;
            }
        }
        let latest_due = notes.iter().rposition(|note| note.time <= key.time).unwrap_or(0);
        for place in (latest_due..targets.len()).filter(|_| key.down) {
            let (earlier, [target, ..]) = targets.split_at_mut(place) else { break };
            if now < target.start - miss {
                break;
            }
            target.is_held = now <= target.end + meh;
            if target.outcome.head.is_none() {
                if *target.outcome.head.insert(tier(&windows, now - target.start)) < Tier::Miss {
                    earlier.iter_mut().for_each(Target::lose);
                }
                break;
            }
        }
    }
    targets.into_iter().map(|target| target.outcome).collect()
}
