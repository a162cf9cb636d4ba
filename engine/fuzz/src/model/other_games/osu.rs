//! osu!mania stable, under either of its scoring systems.

use downbeat_sim::{LaneRules, Note, Tier};

use super::strike::{Key, Outcome, Target, osu_windows, song_millisecond, tier};

struct Osu {
    windows: [f64; 6],
    /// Under ScoreV2, which judges a release apart.
    release_windows: Option<[f64; 6]>,
}

pub fn play(rules: &LaneRules, notes: &[Note], keys: &[Key]) -> Vec<Outcome> {
    let windows = osu_windows(rules, false);
    let release_windows = rules.score_v2.then(|| windows.map(|window| (window * 1.5).floor()));
    let (osu, clock) = (Osu { windows, release_windows }, |time| song_millisecond(rules, time));
    let mut targets: Vec<_> = notes.iter().map(|note| Target::of(note, clock)).collect();
    for key in keys {
        let now = clock(key.time);
        targets.iter_mut().for_each(|target| osu.wait(target, now));
        if key.down {
            osu.press(&mut targets, now);
        } else {
            let held = targets.iter_mut().filter(|it| it.is_held && osu.is_pending(it));
            held.for_each(|hold| osu.release(hold, now));
        }
    }
    targets.into_iter().map(|target| target.outcome).collect()
}

impl Osu {
    fn is_summed(&self, target: &Target) -> bool {
        target.is_hold && self.release_windows.is_none()
    }

    fn is_pending(&self, target: &Target) -> bool {
        target.outcome.head.is_none() || !self.is_summed(target) && target.awaits_tail()
    }

    fn lose(&self, target: &mut Target) {
        if self.is_summed(target) { target.outcome.head = Some(Tier::Miss) } else { target.lose() }
    }

    fn wait(&self, target: &mut Target, now: f64) {
        let [.., hundred, fifty, _] = self.windows;
        if !self.is_pending(target) {
            return;
        }
        if self.is_summed(target) {
            let is_short = target.end - target.start <= 2.0 * fifty;
            let is_given_up = is_short && target.was_let_go && now > target.end - fifty;
            if target.is_held && now >= target.end + hundred {
                target.outcome.head = Some(self.summed(target, fifty));
            } else if !target.is_held && (is_given_up || now >= target.end + hundred) {
                self.lose(target);
            }
        } else if self.release_windows.is_some_and(|windows| now >= target.end + windows[3]) {
            target.lose();
        } else if now >= target.start + hundred {
            target.outcome.head.get_or_insert(Tier::Miss);
        }
    }

    fn press(&self, targets: &mut [Target], now: f64) {
        let patience = self.release_windows.unwrap_or(self.windows)[4];
        let is_in_reach = |target: &Target| now >= target.start - self.windows[5];
        if targets.iter().any(|target| !self.is_pending(target) && now < target.start) {
            return;
        }
        let mut pending = targets.iter_mut().filter(|target| self.is_pending(target)).peekable();
        while let Some(target) = pending.next_if(|target| is_in_reach(target)) {
            let is_forgotten = target.last_press.is_none() && now > target.start + patience;
            if is_forgotten && pending.peek().is_some_and(|next| is_in_reach(next)) {
                self.lose(target);
                continue;
            }
            (target.is_held, target.last_press) = (target.is_hold, Some(now));
            if !self.is_summed(target) {
                target.outcome.head.get_or_insert(tier(&self.windows, now - target.start));
            }
            return;
        }
    }

    fn release(&self, hold: &mut Target, now: f64) {
        let error = now - hold.end;
        hold.is_held = false;
        match &self.release_windows {
            _ if error < -self.windows[4] => hold.was_let_go = true,
            None => hold.outcome.head = Some(self.summed(hold, error.abs())),
            Some(windows) => {
                let best = if hold.was_let_go { Tier::Fifth } else { Tier::Best };
                hold.outcome.tail = Some(tier(windows, error).max(best));
            }
        }
    }

    fn summed(&self, hold: &Target, release_error: f64) -> Tier {
        let pressed = hold.last_press.filter(|time| *time >= hold.start - self.windows[4]);
        let head = (pressed.unwrap_or(hold.end - 1.0) - hold.start).abs();
        let is_earned = |place: &usize| {
            let tenths = self.windows[*place] * [12.0, 11.0, 10.0, 10.0][*place];
            head * 10.0 <= tenths && (head + release_error) * 5.0 <= tenths
        };
        let best = if hold.was_let_go { 2 } else { 0 };
        Tier::ALL[(best..4).find(is_earned).unwrap_or(4)]
    }
}
