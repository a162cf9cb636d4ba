//! What is being practised, and the menu that sets it.

use downbeat_sim::{Chart, Rate, Time};

use crate::pages::cursor::{button, choice, row, switch};
use crate::pages::hot_keys::stepped_rate;
use crate::request::{Loop, NumberedBar};
use downbeat_text::{clock, seconds};
use downbeat_view::{Menu, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Drill {
    pub bars: Loop,
    pub rate: Rate,
    /// After each clean pass.
    pub speeds_up: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PanelRow {
    Play,
    FirstBar,
    LastBar,
    Rate,
    SpeedUp,
    WholeSong,
    Quit,
}

impl PanelRow {
    pub const ALL: [Self; 7] = {
        use PanelRow::{FirstBar, LastBar, Play, Quit, Rate, SpeedUp, WholeSong};
        [Play, FirstBar, LastBar, Rate, SpeedUp, WholeSong, Quit]
    };
}

/// How far through a chart that lasts `length` this is, from 0 to 1.
pub(super) fn share(time: Time, length: Time) -> f32 {
    (seconds(time) / seconds(length).max(1e-3)).clamp(0.0, 1.0) as f32
}

impl Drill {
    /// With the value on `line` one step down or up.
    pub fn changed(self, chart: &Chart, line: PanelRow, step: i64) -> Self {
        match line {
            PanelRow::FirstBar => Self { bars: self.bars.with_first_moved(chart, step), ..self },
            PanelRow::LastBar => Self { bars: self.bars.with_last_moved(chart, step), ..self },
            PanelRow::Rate => self.faster(step),
            PanelRow::SpeedUp => Self { speeds_up: !self.speeds_up, ..self },
            PanelRow::Play | PanelRow::WholeSong | PanelRow::Quit => self,
        }
    }

    pub fn faster(self, steps: i64) -> Self {
        Self { rate: stepped_rate(self.rate, steps), ..self }
    }

    /// `length` is the whole chart's.
    pub fn menu(self, length: Time) -> Menu {
        let bar = |label, bar: NumberedBar, time| {
            let text = format!("{} · {}", bar.number, clock(seconds(time)));
            row(label, Value::Slider(text, share(time, length)))
        };
        let Loop { first, last } = self.bars;
        let line = |line| match line {
            PanelRow::Play => button("Play the loop"),
            PanelRow::FirstBar => bar("First bar", first, first.start),
            PanelRow::LastBar => bar("Last bar", last, last.end),
            PanelRow::Rate => row("Rate", choice(self.rate)),
            PanelRow::SpeedUp => row("Faster when clean", switch(self.speeds_up)),
            PanelRow::WholeSong => button("Play the whole song"),
            PanelRow::Quit => button("Quit"),
        };
        Menu { title: "Practice".into(), rows: PanelRow::ALL.map(line).into(), ..Menu::default() }
    }
}
