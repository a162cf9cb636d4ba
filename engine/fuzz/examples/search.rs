//! `downbeat fuzz` on one core, without building the game: `search SECONDS SEED [PROPERTY]`.

use std::process::ExitCode;
use std::time::Duration;

use downbeat_fuzz::{FuzzSearch, Property};

fn main() -> ExitCode {
    let argument = |index| std::env::args().nth(index);
    let number = |index| argument(index)?.parse().ok();
    let named = |name| Property::ALL.into_iter().find(|property| property.name == name);
    let only = argument(3).map(|name| named(name).expect("the name of a property"));
    let time_max = Some(Duration::from_secs(number(1).expect("a number of seconds")));
    let search = FuzzSearch {
        seed: number(2).expect("a seed"),
        plays_max: None,
        time_max,
        threads: 1,
        only,
    };
    let (progress, found) = search.run(|_| {});
    println!("{progress}");
    let Some((seed, finding)) = found else { return ExitCode::SUCCESS };
    println!("{finding}\nSeed: {seed}");
    ExitCode::FAILURE
}
