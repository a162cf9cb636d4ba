//! True colour, reduced to what the terminal has.

use std::env;
use std::sync::LazyLock;

use downbeat_view::Colours;
use downbeat_view::palette::{NIGHT, Rgb};
use ratatui::style::Color;

use crate::art::{distance, luma};
use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// The terminal's own text colour and background, which are all there is without colour.
    Text,
    Ground,
    Basic(u8),
    Indexed(u8),
    True(Rgb),
}

/// Without colour, whatever is at least this bright is drawn.
const LIT: u8 = 96;

/// The player's choice, with `Auto` settled by the environment.
pub fn depth(chosen: Colours) -> Colours {
    static DECLARED: LazyLock<Colours> =
        LazyLock::new(|| declared(&terminal::term(), |name| env::var(name).unwrap_or_default()));
    if chosen == Colours::Auto { *DECLARED } else { chosen }
}

fn declared(term: &str, variable: impl Fn(&'static str) -> String) -> Colours {
    // ssh passes TERM on, but not COLORTERM.
    let is_named = terminal::is_modern(term) || term.ends_with("direct");
    // xterm takes true colour, yet its TERM claims only eight.
    let is_xterm = term.starts_with("xterm") && !variable("XTERM_VERSION").is_empty();
    let says_so = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit");
    if !variable("NO_COLOR").is_empty() {
        Colours::None
    } else if says_so || is_named || is_xterm || cfg!(windows) {
        Colours::Full
    } else if term.contains("256") {
        Colours::Indexed
    } else {
        Colours::Basic
    }
}

pub fn reduce(colour: Rgb, depth: Colours) -> Ink {
    match depth {
        Colours::Auto | Colours::Full => Ink::True(colour),
        Colours::Indexed => Ink::Indexed(indexed(colour)),
        Colours::Basic => Ink::Basic(basic(colour)),
        Colours::None if luma(colour) >= LIT => Ink::Text,
        Colours::None => Ink::Ground,
    }
}

/// All drawing is in true colour, so anything else is a cell that was left alone.
pub fn rgb(colour: Color) -> Rgb {
    if let Color::Rgb(red, green, blue) = colour { [red, green, blue] } else { NIGHT }
}

/// The nearest of the 6×6×6 cube and the 24 greys. The first 16 vary with the player's theme.
fn indexed(colour: Rgb) -> u8 {
    let steps = colour.map(|level| if level < 48 { 0 } else { (level.max(75) - 35) / 40 });
    let in_cube = steps.map(|step| if step == 0 { 0 } else { 55 + step * 40 });
    let mean = colour.iter().map(|&level| u16::from(level)).sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if distance(colour, in_cube) < distance(colour, [8 + grey * 10; 3]) {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    } else {
        232 + grey
    }
}

/// By hue, since themes differ too much for distance to mean anything. Dim scenery goes black,
/// which leaves the notes standing out.
fn basic(colour: Rgb) -> u8 {
    let [red, green, blue] = colour;
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let range = most - least;
    match luma(colour) {
        ..64 => 0,
        ..128 if range < most / 2 => 8,
        ..215 if range < most / 3 => 7,
        _ if range < most / 3 => 15,
        _ => {
            let [red, green, blue] = colour.map(|level| u8::from(level > least + range / 3));
            red + 2 * green + 4 * blue + if most > 200 { 8 } else { 0 }
        }
    }
}

#[cfg(test)]
mod tests {
    use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};

    use super::*;

    #[test]
    #[cfg(unix)]
    fn the_environment_settles_the_depth() {
        let with =
            |term, set| declared(term, |name| if name == set { "truecolor" } else { "" }.into());
        assert_eq!(with("xterm-kitty", "NO_COLOR"), Colours::None);
        assert_eq!(with("tmux-256color", "COLORTERM"), Colours::Full);
        assert_eq!(with("xterm-kitty", ""), Colours::Full);
        assert_eq!(with("xterm", "XTERM_VERSION"), Colours::Full);
        assert_eq!(with("screen-256color", "XTERM_VERSION"), Colours::Indexed);
        assert_eq!(with("xterm-256color", ""), Colours::Indexed);
        assert_eq!(with("linux", ""), Colours::Basic);
    }

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        let colours = [[0; 3], [255; 3], [95, 135, 215], [255, 0, 175], [18; 3], [238; 3]];
        assert_eq!(colours.map(indexed), [16, 231, 68, 199, 233, 255]);
    }

    #[test]
    fn the_palette_stays_distinct_in_16() {
        assert_eq!(
            [NIGHT, DUSK, GOLD, MAGENTA, CYAN, LIMELIGHT].map(basic),
            [0, 7, 11, 13, 14, 15]
        );
    }
}
