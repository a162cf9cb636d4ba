//! A failure, made small enough to read.

use std::fmt::{self, Display};

use downbeat_sim::{Input, Replay, Setup};

use crate::shrink::{shrink, unusual_rules};
use crate::{Case, Property, Violation, check};

/// Of notes, and of inputs.
const LISTED_MAX: usize = 12;

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Violation,
    /// Fails in the same way.
    pub replay: Replay,
}

impl Finding {
    /// Checks `case` against each of `properties`, and shrinks it if it fails one.
    pub fn in_case(case: Case, properties: &[Property]) -> Option<Self> {
        let property = check(&case, properties).err()?.property;
        // A panic may come from any of the checks.
        let suspects = if property == Property::SURVIVES { properties } else { &[property] };
        let fault = |case: &Case| check(case, suspects).err().filter(|f| f.property == property);
        let case = shrink(case, |case| fault(case).is_some());
        let mut replay = case.replay(property.claim);
        // A replay stops where its play ends, and that may be the very thing that is wrong.
        if fault(&replay.clone().into()).is_none() {
            replay.end = case.end;
        }
        Some(Self { fault: fault(&case)?, replay })
    }

    /// A case that does not finish can be neither shrunk nor played.
    pub(crate) fn hanging(case: &Case) -> Self {
        let (property, evidence) = (Property::SURVIVES, "one play does not finish".into());
        Self { fault: Violation { property, evidence }, replay: case.unplayed(property.claim) }
    }
}

/// The broken property, and then the whole case in a few lines.
impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Violation { property, evidence } = &self.fault;
        write!(f, "Broken: {} ({})\n  {evidence}", property.claim, property.name)?;
        let case = Case::from(self.replay.clone());
        let rules = unusual_rules(&case).into_iter();
        list(f, "Rules that are not the defaults", rules.map(|(name, n)| format!("{name} = {n}")))?;
        let tempos = case.setup.tempo().tempos().iter();
        list(f, "Tempos", tempos.map(|t| format!("{}  a beat of {}", t.time, t.beat.time())))?;
        if let Setup::Lanes(setup) = &case.setup {
            let notes = setup.chart.notes().iter().map(|note| {
                let end = note.kind.end().map_or(String::new(), |end| format!(" until {end}"));
                format!("{}  {} in lane {}{end}", note.time, note.kind.name(), note.lane)
            });
            list(f, "Notes", notes)?;
        }
        if let Setup::Duel(setup) = &case.setup {
            let fighters = setup.fighters.iter().map(|fighter| {
                let perks = fighter.perks.values().into_iter().filter(|(_, value)| *value != 0);
                let strings = fighter.strings().each_ref().map(|string| string.moves);
                format!("strings {strings:?}, perks {:?}", perks.collect::<Vec<_>>())
            });
            list(f, "Fighters", fighters)?;
        }
        let inputs = case.inputs.iter().map(|Input { time, side, action, down }| {
            let verb = if *down { "presses" } else { "releases" };
            format!("{time}  player {} {verb} {action:?}", side.number())
        });
        list(f, "Inputs", inputs)
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    lines: impl ExactSizeIterator<Item = String>,
) -> fmt::Result {
    let count = lines.len();
    if count > 0 {
        write!(f, "\n{heading}:")?;
    }
    lines.take(LISTED_MAX).try_for_each(|line| write!(f, "\n  {line}"))?;
    if count > LISTED_MAX {
        write!(f, "\n  and {} more", count - LISTED_MAX)?;
    }
    Ok(())
}
