//! Whose keys are whose in a play, and which of them are down.

use downbeat_sim::{Action, Lanes, Setup, Side};

use crate::context::Context;
use crate::pages::Press;
use crate::request::{Mode, PlayerKind, Request};
use crate::settings::{Control, Group};
use downbeat_handles::{Key, Motion};

type Actor = (Side, Action);

pub(in crate::pages) struct Hands {
    pub group: Group,
    /// The control of each lane.
    pub lanes: Vec<Control>,
    has_skill: bool,
    is_human: [bool; 2],
    /// The keys that are down, and what each is holding.
    held: Vec<(Key, Actor)>,
}

impl Hands {
    pub fn new(request: &Request, setup: &Setup) -> Self {
        let in_story = request.section().is_some();
        let (group, lanes) = match setup {
            Setup::Lanes(setup) => {
                Group::of_chart(request.chart_style(), setup.chart.lanes(), in_story)
            }
            Setup::Duel(_) => (Group::Duel, Vec::new()),
        };
        let is_human = match request.mode {
            Mode::Lanes(options) => [!options.auto, false],
            Mode::Duel(options) => options.players.map(|player| player == PlayerKind::Human),
        };
        Self { group, lanes, has_skill: in_story, is_human, held: Vec::new() }
    }

    /// Who acts when this control is pressed. Someone alone in a duel may use either side's keys.
    pub fn actor(&self, control: Control) -> Option<Actor> {
        let (side, action) = match control.action()? {
            (side, Action::Lane(_)) => {
                (side, Action::Lane(self.lanes.iter().position(|own| *own == control)? as u8))
            }
            (_, Action::Skill) if !self.has_skill => return None,
            actor => actor,
        };
        Some(([side, side.other()].into_iter().find(|side| self.is_human[*side])?, action))
    }

    /// Notes a press or release, and returns whether it is news to the simulation.
    pub fn track(&mut self, context: &Context, press: Press, actor: Actor) -> bool {
        let down = press.motion == Motion::Down;
        self.held.retain(|(key, _)| *key != press.key);
        let held_by_another = self.holds(actor);
        // With no release to come, nothing is known to be held.
        if down && (press.key.is_pad() || !context.is_tap_only()) {
            self.held.push((press.key, actor));
        }
        down || matches!(actor.1, Action::Lane(_)) && !held_by_another
    }

    /// For when releases may never come.
    pub fn let_go(&mut self) {
        self.held.clear();
    }

    /// The inputs that release the lanes whose keys came up during a pause, and take hold again of
    /// what had slipped.
    pub fn catch_up(&self, lanes: &Lanes) -> Vec<(Actor, bool)> {
        let input = |lane| {
            let actor = (Side::One, Action::Lane(lane));
            let is_held = self.holds(actor);
            let differs = if is_held { lanes.is_slipping(lane) } else { lanes.is_down(lane) };
            (differs && self.is_human[Side::One]).then_some((actor, is_held))
        };
        (0..lanes.setup().chart.lanes()).filter_map(input).collect()
    }

    fn holds(&self, actor: Actor) -> bool {
        self.held.iter().any(|(_, held)| *held == actor)
    }
}
