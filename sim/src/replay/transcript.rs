//! A play in words, and what differs between two tellings of it.
//!
//! A replay keeps only hashes of what happened. A transcript kept beside it says what they were of.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{figures, words};
use crate::{Difference, Input, Replay, Tick, Time};

/// How many lines of one tick an explanation shows. A chord can have many more.
const LINES_SHOWN: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Each event, and each press that caused none, in order.
    moments: Vec<(Time, String)>,
    result: Vec<(String, String)>,
}

impl Replay {
    /// What happens in it under today's simulation.
    pub fn transcript(&self) -> Transcript {
        let (sim, events) = self.simulate();
        let is_idle = |input: &&Input| {
            input.down && events.binary_search_by_key(&input.time, |event| event.time).is_err()
        };
        let idle = self.inputs.iter().filter(is_idle);
        let idle = idle.map(|input| (input.time, format!("{}, to no effect", words::input(input))));
        let told = events.iter().map(|event| (event.time, words::event(event, sim.state())));
        let mut moments: Vec<_> = told.chain(idle).collect();
        moments.sort_by_key(|(time, _)| *time);
        let stored = figures(&sim).into_iter().map(|(name, value)| (name, value.to_string()));
        let result = stored.chain(words::result(&sim)).chain([("hash", sim.hash().to_string())]);
        Transcript { moments, result: result.map(|(name, value)| (name.into(), value)).collect() }
    }

    /// Lines that follow `difference`: the inputs that led to it, what was recorded, what happens
    /// now, and how the result changes. `kept` is believed only if it tells of this recording.
    pub fn explain(&self, difference: &Difference, kept: Option<Transcript>) -> Vec<String> {
        let hash = ("hash".into(), self.hash.to_string());
        let was = kept.filter(|kept| kept.result.contains(&hash)).unwrap_or_else(|| self.outline());
        let now = self.transcript();
        let Difference::At { tick, .. } = *difference else { return was.result_changes(&now) };
        let earlier = &self.inputs[..self.inputs.partition_point(|input| input.time < tick.end())];
        let last = earlier.chunk_by(|one, next| one.time.tick() == next.time.tick()).next_back();
        let inputs = last.into_iter().flatten().take(LINES_SHOWN);
        let inputs = inputs.map(|input| format!("after   {}  {}", input.time, words::input(input)));
        inputs.chain(was.contrast(&now, tick)).collect()
    }

    /// As much of a transcript as the recording itself holds.
    fn outline(&self) -> Transcript {
        let told = "something else (a replay keeps only its hash)";
        let moments = self.checkpoints.iter().map(|point| (point.tick.start(), told.into()));
        let result = self.result.iter().map(|(name, value)| (name.clone(), value.to_string()));
        Transcript { moments: moments.collect(), result: result.collect() }
    }
}

impl Transcript {
    /// Reads what `Display` wrote. Lines of any other form are passed over.
    pub fn parse(text: &str) -> Self {
        let mut transcript = Self::default();
        for line in text.lines() {
            let line = line.trim_start_matches('\u{feff}').replace(char::is_control, "");
            if let Some((seconds, told)) = line.split_once(" s  ")
                && let Ok(micros) = seconds.replace('.', "").parse()
            {
                transcript.moments.push((Time::from_micros(micros), told.into()));
            } else if let Some((name, value)) = line.split_once(": ") {
                transcript.result.push((name.into(), value.into()));
            }
        }
        transcript
    }

    /// Lines that give the first moment at which `now` differs, and how its result does.
    pub fn changes(&self, now: &Self) -> Vec<String> {
        let same =
            self.moments.iter().zip(&now.moments).take_while(|(was, now)| was == now).count();
        match [self, now].iter().filter_map(|each| each.moments.get(same)).min() {
            Some((time, _)) => self.contrast(now, time.tick()),
            None => self.result_changes(now),
        }
    }

    fn contrast(&self, now: &Self, tick: Tick) -> Vec<String> {
        [self.during(tick, "was"), now.during(tick, "now"), self.result_changes(now)].concat()
    }

    fn during(&self, tick: Tick, label: &str) -> Vec<String> {
        let mut later = self.moments.iter().skip_while(|(time, _)| time.tick() < tick);
        let within = later.clone().take_while(|(time, _)| time.tick() == tick).take(LINES_SHOWN);
        let lines: Vec<_> =
            within.map(|(time, told)| format!("{label:<8}{time}  {told}")).collect();
        match later.next() {
            _ if !lines.is_empty() => lines,
            Some((time, told)) => Vec::from([format!("{label:<8}nothing; at {time}, {told}")]),
            None => Vec::from([format!("{label:<8}nothing more")]),
        }
    }

    fn result_changes(&self, now: &Self) -> Vec<String> {
        let changed = now.result.iter().filter_map(|(name, now)| {
            let (_, was) = self.result.iter().find(|(other, _)| other == name)?;
            (was != now).then(|| format!("result  {name} was {was}, and is now {now}"))
        });
        changed.collect()
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moments.iter().try_for_each(|(time, told)| writeln!(f, "{time}  {told}"))?;
        writeln!(f)?;
        self.result.iter().try_for_each(|(name, value)| writeln!(f, "{name}: {value}"))
    }
}
