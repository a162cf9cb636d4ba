//! Recording a replay's inputs again, under today's simulation.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use downbeat_sim::*;

#[derive(Default, clap::Args)]
pub struct Changes {
    /// A replay to take the chart, rules and inputs from, such as a bug report's
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// End the play here, and leave out the notes that it never reaches
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = moment)]
    pub until: Option<Time>,
    /// Set a rule value, such as one that the replay is too old to have
    #[arg(long, value_name = "NAME=NUMBER", value_parser = rule)]
    pub rule: Vec<(String, i64)>,
    /// A new replay's line in the index
    #[arg(long, value_name = "TEXT")]
    pub shows: Option<String>,
}

impl Changes {
    pub(super) fn alter_the_play(&self) -> bool {
        self.from.is_some() || self.until.is_some() || !self.rule.is_empty()
    }

    pub(super) fn retake(&self, replay: &Replay) -> Result<Replay> {
        let setup: Setup = match &replay.setup {
            Setup::Lanes(setup) => {
                let rules = LaneRules::from_values(&self.values(setup.rules.values())?)?;
                let chart = self.until.map_or(Ok(setup.chart.clone()), |until| {
                    reached(&setup.chart, until + rules.lift_reach.max(rules.spot_max))
                })?;
                LaneSetup { chart, rules }.into()
            }
            Setup::Duel(setup) => {
                let rules = DuelRules::from_values(&self.values(setup.rules.values())?)?;
                DuelSetup { rules, ..(**setup).clone() }.into()
            }
        };
        let mut play = Play::new(setup).with_script(replay.inputs.clone());
        play.commit(self.until.map_or(replay.end, Time::tick));
        ensure!(!play.events().is_empty(), "nothing has happened by {}", play.sim().tick().start());
        Ok(play.replay(replay.about.clone()))
    }

    fn values(&self, mut values: Vec<(&'static str, i64)>) -> Result<Vec<(&'static str, i64)>> {
        for (name, number) in &self.rule {
            let value = values.iter_mut().find(|(known, _)| known == name);
            value.with_context(|| format!("this mode has no rule named {name:?}"))?.1 = *number;
        }
        Ok(values)
    }
}

/// The notes up to `horizon`, and one more so that the level does not end early.
fn reached(chart: &Chart, horizon: Time) -> Result<Chart, ChartError> {
    let count = chart.notes().partition_point(|note| note.time <= horizon) + 1;
    let notes = chart.notes().iter().take(count).copied();
    Chart::new(chart.lanes(), notes.collect(), chart.tempo().clone())
}

fn moment(text: &str) -> Result<Time, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite());
    let time = seconds.map(|seconds| Time::from_micros((seconds * 1e6).round() as i64));
    time.filter(|time| time.is_within_limit()).ok_or("give seconds, such as 12.5")
}

fn rule(text: &str) -> Result<(String, i64), &'static str> {
    let rule = text.split_once('=').and_then(|(name, n)| Some((name.into(), n.parse().ok()?)));
    rule.ok_or("give a name and a whole number, such as slip=90000")
}
