//! What must hold for any case.

mod delivery;
mod judging;
mod meters;
mod variants;

use std::fmt::{self, Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use downbeat_sim::{Event, Time};

use crate::case::PlayedCase;
use crate::{Case, scramble};

/// What went wrong, in words.
type Checked = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($words:tt)+) => {
        if !$holds {
            return Err(format!($($words)+));
        }
    };
}

use ensure;

#[derive(Clone, Copy, Debug)]
pub struct Property {
    /// One word, for the command line.
    pub name: &'static str,
    pub claim: &'static str,
    check: fn(&Case, &PlayedCase) -> Checked,
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Property {
    /// Checked along with any other, since each plays its case.
    pub const SURVIVES: Self =
        Self::new("survives", "the simulation never panics or hangs", |_, _| Ok(()));

    pub const ALL: [Self; 10] = [
        Self::SURVIVES,
        Self::new("once", "every note is judged exactly once", judging::once),
        Self::new("meters", "meters stay in range", meters::in_range),
        Self::new("model", "a plain model of the rules agrees", judging::model),
        Self::new("cutting", "any cutting of time into frames agrees", delivery::cutting),
        Self::new("rewind", "cloning, rewinding and running again agrees", delivery::rewind),
        Self::new("live", "a live play equals its replay", delivery::live),
        Self::new("mirror", "swapping the duellists mirrors the result", variants::mirror),
        Self::new("nearer", "a lone press nearer its note is never worse", variants::nearer),
        Self::new("tempo", "musical time runs forward", meters::tempo),
    ];

    /// The first few are for every play. The rest play it again, and so take turns.
    const CONSTANT: usize = 4;
    const TURNS: u64 = 18;

    const fn new(
        name: &'static str,
        claim: &'static str,
        check: fn(&Case, &PlayedCase) -> Checked,
    ) -> Self {
        Self { name, claim, check }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub property: Property,
    pub evidence: String,
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it is not true that {}: {}", self.property.claim, self.evidence)
    }
}

impl std::error::Error for Violation {}

/// Returns how many notes were judged or exchanges fired.
pub fn check<'a>(
    case: &Case,
    properties: impl IntoIterator<Item = &'a Property>,
) -> Result<u64, Violation> {
    let checked = catch_unwind(AssertUnwindSafe(|| {
        let outcome = case.run();
        for &property in properties {
            (property.check)(case, &outcome)
                .map_err(|evidence| Violation { property, evidence })?;
        }
        Ok(outcome.size())
    }));
    checked.unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked");
        Err(Violation { property: Property::SURVIVES, evidence: words.into() })
    })
}

/// Checks the properties that are for every play, and for a third of all turns one of the others.
pub fn check_in_turn(case: &Case, turn: u64) -> Result<u64, Violation> {
    let (constant, rotating) = Property::ALL.split_at(Property::CONSTANT);
    check(case, constant.iter().chain(rotating.get((turn % Property::TURNS) as usize)))
}

/// A choice below `limit` that follows from a time in the case. Shrinking leaves most as they were.
fn whim(time: Time, purpose: u64, limit: i64) -> i64 {
    (scramble(scramble(purpose) ^ time.micros() as u64) % limit as u64) as i64
}

/// Names the first event in which `found` is not as `expected`.
fn same_events(found: &[Event], expected: &[Event], source: impl Display) -> Checked {
    let length = found.len().max(expected.len());
    let Some(index) = (0..length).find(|&index| found.get(index) != expected.get(index)) else {
        return Ok(());
    };
    let [found, expected] = [found, expected].map(|events| match events.get(index) {
        Some(Event { time, what, meter }) => format!("{what:?} at {time}, meter {meter}"),
        None => "nothing more".into(),
    });
    Err(format!("event {index} is {found}, where {source} has {expected}"))
}

fn same<T: PartialEq + Debug>(found: T, expected: T, what: impl Display) -> Checked {
    ensure!(found == expected, "{what} is {found:?}, and should be {expected:?}");
    Ok(())
}
