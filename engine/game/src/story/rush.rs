//! A boss rush in progress.

use downbeat_sim::{Lanes, Sim, Time};

use super::plan::{Section, chapters};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rush {
    beaten: usize,
    pub(super) health_lost: i64,
    /// In every attempt, won or not.
    pub(super) time: Time,
}

impl Rush {
    /// `None` once they are all beaten.
    pub fn boss(self) -> Option<&'static Section> {
        chapters().get(self.beaten)?.sections.iter().find(|section| section.boss().is_some())
    }

    pub(super) fn take(&mut self, sim: &Sim, won: Option<&Lanes>) {
        self.time += sim.tick().end().max(Time::ZERO);
        if let Some(lanes) = won {
            self.beaten += 1;
            self.health_lost = lanes.setup().rules.health_full - lanes.health();
        }
    }

    pub(super) fn progress(self) -> String {
        let time = downbeat_text::clock(downbeat_text::seconds(self.time));
        format!("Boss rush: {} of {} in {time}.", self.beaten, chapters().len())
    }
}
