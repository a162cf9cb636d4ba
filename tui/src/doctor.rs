//! What this terminal can do, for `downbeat doctor`.

use std::env;
use std::sync::Arc;

use downbeat_view::Colours;

use crate::output;
use crate::terminal::{self, SIZE_MIN, Terminal};

const BETTER: &str = "kitty, foot, Ghostty and Alacritty 0.13 or later report them";

/// A name and a finding for each thing that matters, with what to do about any that falls short.
pub fn diagnose() -> Vec<(String, String)> {
    let findings = match terminal::unfit() {
        Some(why) => {
            let unknown = format!("unknown, because {why}; run this in the terminal you play in");
            [unknown.clone(), colours().into(), unknown, multiplexer().into()]
        }
        None => [key_releases(), colours().into(), size(), multiplexer().into()],
    };
    ["Key releases", "Colours", "Size", "tmux"]
        .map(String::from)
        .into_iter()
        .zip(findings)
        .collect()
}

fn key_releases() -> String {
    let terminal = Arc::new(Terminal::default());
    let asked = terminal.enter().and_then(|()| terminal.listen(|_| {}));
    let answer = asked.map(|()| terminal.key_releases(terminal::patience()));
    terminal.leave();
    match answer {
        Ok(Some(true)) => "yes, so holds, rolls and lifts are judged in full".into(),
        Ok(Some(false)) => format!("no, so plays are tap-only; {BETTER}"),
        Ok(None) => format!("the terminal did not answer, so plays are tap-only; {BETTER}"),
        Err(error) => format!("unknown, because the terminal cannot be set up: {error}"),
    }
}

fn colours() -> &'static str {
    match output::depth(Colours::Auto) {
        Colours::Auto | Colours::Full => "true colour",
        Colours::Indexed => "256; if the terminal has true colour, set COLORTERM=truecolor",
        Colours::Basic => "16; if the terminal has more, choose them under Colours in Settings",
        Colours::None => "none; unset NO_COLOR, or choose them under Colours in Settings",
    }
}

fn size() -> String {
    let size = terminal::size();
    let advice = if size.width < SIZE_MIN.width || size.height < SIZE_MIN.height {
        "too small; enlarge the window or shrink its font to reach 80×24"
    } else if size.width < 120 || size.height < 40 {
        "enough; 120×40 shows more"
    } else {
        "plenty"
    };
    format!("{}×{}, {advice}", size.width, size.height)
}

fn multiplexer() -> &'static str {
    if env::var_os("TMUX").is_some() || env::var_os("STY").is_some() {
        "inside tmux or screen, which hides key releases and adds delay; play outside it"
    } else {
        "not in use"
    }
}
