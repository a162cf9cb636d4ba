//! What the profile shows.

use downbeat_sim::Rate;

use super::{LISTS, List, ProfilePage};
use crate::context::Context;
use crate::pages::PageView;
use crate::pages::cursor::{BACK, CONFIRM, LEFT_RIGHT, UP_DOWN};
use crate::settings::MenuKey;
use downbeat_library::{
    LaneAccuracy, LaneTally, Pattern, ProfilePlay, RatingStep, Suggestion, YARDSTICK,
};
use downbeat_text::{capitalised, counted, early_or_late, percent};
use downbeat_view::{Figure, Hint, LaneBars, ProfileEntry, ProfileView, RatingGraph};
use downbeat_view::{Screen, StrengthBar};

impl ProfilePage {
    pub(super) fn shows(&self, context: &Context) -> PageView {
        let (profile, pattern) = (&self.profile, self.pattern());
        let strength = |own: Pattern| StrengthBar {
            name: capitalised(own.name()),
            rating: profile.strengths[own as usize].map(|strength| strength.rating),
            is_weakest: profile.weakest() == Some(own),
            is_trained: self.list == List::Training && own == pattern,
        };
        let suggestions = self.suggestions().iter().map(|it| of_suggestion(it, pattern));
        let view = ProfileView {
            rating: format!("{:.2}", profile.rating),
            caption: match &self.measuring {
                Some(job) => format!("Measuring: {:.0}%", job.progress.share() * 100.0),
                None => counted(profile.plays, "play"),
            },
            graph: graph(&profile.history),
            strengths: Pattern::ALL.map(strength).into(),
            lanes: profile.lanes.get(self.lanes).map(lane_bars).unwrap_or_default(),
            tabs: ["Top plays", "Recent", "Train"].map(String::from).into(),
            tab: LISTS.iter().position(|list| *list == self.list).unwrap_or(0),
            entries: self.plays().iter().map(of_play).chain(suggestions).collect(),
            selected: self.cursor.0,
            help: self.help(),
        };
        PageView::still(Screen::Profile(Box::new(view)), self.hints(context))
    }

    fn help(&self) -> String {
        let (pattern, play) = (self.pattern(), self.plays().get(self.cursor.0));
        let (name, judge) = (pattern.name(), YARDSTICK.title());
        match (play, self.list) {
            (Some(ProfilePlay { stars, accuracy, adds, played_at, .. }), _) => {
                let counts = match adds {
                    0.005.. => format!("It makes {adds:.2} of your rating."),
                    _ if *adds > 0.0 => "It makes a little of your rating.".into(),
                    _ => "Only each song's best play counts.".into(),
                };
                let accuracy = percent(*accuracy);
                format!("{}: {stars:.1} stars at {accuracy} by {judge}. {counts}", date(played_at))
            }
            (None, List::Training) if self.training.is_none() => {
                "Looking through your library…".into()
            }
            (None, List::Training) if self.count() == 0 => {
                format!("No chart in your library has many {name}.")
            }
            (None, List::Training) if self.profile.weakest() == Some(pattern) => {
                format!("You are weakest at {name}. These have the most, near your level.")
            }
            (None, List::Training) => format!("These have the most {name}, near your level."),
            (None, _) if self.measuring.is_some() => "Your plays are being measured.".into(),
            (None, _) if self.profile.plays > 0 => {
                format!("A play counts once it is over 50% by {judge}.")
            }
            (None, _) => {
                "Clear a chart to get a rating. Your best play of each song adds to it.".into()
            }
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let (enter, tab) =
            if self.list == List::Training { ("play", "pattern") } else { ("watch", "play") };
        let (has_entry, has_other_lanes) = (self.count() > 0, self.profile.lanes.len() > 1);
        let hints: [(bool, (&[MenuKey], &str)); 6] = [
            (has_entry, (CONFIRM, enter)),
            (has_entry || self.list == List::Training, (&[MenuKey::More], tab)),
            (has_entry, (UP_DOWN, "choose")),
            (true, (LEFT_RIGHT, "list")),
            (has_other_lanes, (&[MenuKey::Reset], "lanes")),
            (true, (BACK, "back")),
        ];
        let hints = hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint));
        context.menu_hints(&hints.collect::<Vec<_>>())
    }
}

fn date(time: &str) -> &str {
    time.split(' ').next().unwrap_or_default()
}

fn of_play(play: &ProfilePlay) -> ProfileEntry {
    let rate = if play.rate == Rate::NORMAL { String::new() } else { format!("{} · ", play.rate) };
    ProfileEntry {
        title: play.title.clone(),
        figure: format!("{:.2}", play.worth),
        chart: format!("{rate}{}K · {}", play.lanes, play.chart),
        aside: percent(play.accuracy),
    }
}

fn of_suggestion(
    Suggestion { title, chart, facts, .. }: &Suggestion,
    pattern: Pattern,
) -> ProfileEntry {
    ProfileEntry {
        title: title.clone(),
        figure: format!("{:.1}", facts.stars),
        chart: format!("{}K · {chart}", facts.lanes),
        aside: format!("{}% {}", facts.percents[pattern as usize], pattern.name()),
    }
}

/// Its ends are times of day while all the plays are of one day.
fn graph(history: &[RatingStep]) -> RatingGraph {
    let Some((first, last)) = history.first().zip(history.last()) else {
        return RatingGraph::default();
    };
    let span = (last.at - first.at).max(1) as f32;
    let times = [first, last].map(RatingStep::time);
    let part = if date(&times[0]) == date(&times[1]) { 11..16 } else { 0..10 };
    RatingGraph {
        steps: history
            .iter()
            .map(|step| ((step.at - first.at) as f32 / span, step.rating))
            .collect(),
        ends: times.map(|time| time.get(part.clone()).unwrap_or_default().into()),
    }
}

fn lane_bars(accuracy: &LaneAccuracy) -> LaneBars {
    let hand = |(label, tally): (&str, LaneTally)| {
        let value =
            format!("{} · {}", percent(tally.accuracy()?), early_or_late(tally.mean_error()));
        Some(Figure { label: label.into(), value })
    };
    let (lanes, plays) = (counted(accuracy.lanes.len(), "lane"), counted(accuracy.plays, "play"));
    LaneBars {
        caption: format!("{lanes} · last {plays}"),
        accuracies: accuracy.lanes.iter().map(|it| Some(it.accuracy()? as f32 / 100.0)).collect(),
        hands: ["Left hand", "Right hand"]
            .into_iter()
            .zip(accuracy.hands())
            .filter_map(hand)
            .collect(),
    }
}
