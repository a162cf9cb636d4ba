//! Stored scores under another judge, by playing their presses again.

use downbeat_sim::{LaneRules, Play, Replay, Side};
use rayon::prelude::*;

use super::Library;
use super::ranking::result_of;
use crate::storage::{Category, Conditions, Folders, KeptScore, LaneConditions, replays};

/// Only so many of the best that were earned under other judges are played again to find a best.
const RIVALS_MAX: usize = 50;

/// The play that earned `score`, as `rules` judge it. One that was judged so already stays as it
/// was earned. `None` if its replay is gone or damaged.
pub fn replay_under(folders: &Folders, score: &KeptScore, rules: &LaneRules) -> Option<Replay> {
    let replay = replays::read_own(folders, score.replay.as_ref()?).ok()?;
    let conditions = score.category.conditions.lanes()?;
    match conditions.is_judged_by(rules) {
        true => Some(replay),
        false => Some(played_again(&replay, conditions, rules).replay(replay.about)),
    }
}

/// The same for the score alone, which needs no replay if it was judged so already.
pub fn score_under(folders: &Folders, score: &KeptScore, rules: &LaneRules) -> Option<KeptScore> {
    let conditions = score.category.conditions.lanes()?;
    if conditions.is_judged_by(rules) {
        return Some(score.clone());
    }
    let replay = replays::read_own(folders, score.replay.as_ref()?).ok()?;
    let play = played_again(&replay, conditions, rules);
    let conditions = Conditions::Lanes(conditions.judged_by(rules));
    let result =
        result_of(play.sim(), Side::One, Category { conditions, ..score.category.clone() })?;
    Some(KeptScore { replay: score.replay.clone(), played_at: score.played_at.clone(), ..result })
}

/// Only a cleared play has a score, so it is played to its end.
fn played_again(replay: &Replay, conditions: &LaneConditions, rules: &LaneRules) -> Play {
    let LaneConditions { tap_only, no_fail, .. } = *conditions;
    replay.play_by(LaneRules { tap_only, no_fail, ..*rules }).run_out()
}

impl Library {
    /// The score to beat in `category` under `rules`, whichever judge it was earned under. It comes
    /// as it was earned, with its points under those rules.
    pub fn best_under(&self, category: &Category, rules: &LaneRules) -> Option<(KeptScore, i64)> {
        let mut scores = self.database.scores_of(&category.song, &category.title).ok()?;
        scores.retain(|score| category.ranks(&score.category));
        let is_judged_so = |score: &KeptScore| {
            score.category.conditions.lanes().is_some_and(|it| it.is_judged_by(rules))
        };
        let (alike, others): (Vec<_>, Vec<_>) = scores.into_iter().partition(is_judged_so);
        let rivals: Vec<_> =
            alike.into_iter().take(1).chain(others.into_iter().take(RIVALS_MAX)).collect();
        let folders = &self.folders;
        let points = |score: KeptScore| {
            let points = score_under(folders, &score, rules)?.score;
            Some((score, points))
        };
        let judged: Vec<_> = rivals.into_par_iter().filter_map(points).collect();
        judged.into_iter().min_by_key(|(_, points)| -points)
    }
}
