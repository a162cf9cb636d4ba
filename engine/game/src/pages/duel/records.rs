//! What each fighter has done in the arcade and in survival, and the costumes that it has earned.

use downbeat_content::fighters::{Costume, Fighter};
use serde::{Deserialize, Serialize};

use crate::context::Context;

const SURVIVAL_FOR_COSTUME: u32 = 5;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Records {
    /// These two are of finished ladders.
    pub arcade_points: Option<i64>,
    pub fewest_losses: Option<u32>,
    pub survival_wins: u32,
}

fn name(fighter: Fighter) -> String {
    format!("records of {}", fighter.id())
}

impl Records {
    pub fn of(context: &Context, fighter: Fighter) -> Self {
        context.library.database.choice(&name(fighter)).unwrap_or_default()
    }

    /// Stores the better of each of these and of what is there. Returns the costumes that this earns.
    pub fn keep(self, context: &mut Context, fighter: Fighter) -> Vec<Costume> {
        let old = Self::of(context, fighter);
        let best = Self {
            arcade_points: self.arcade_points.max(old.arcade_points),
            fewest_losses: self.fewest_losses.into_iter().chain(old.fewest_losses).min(),
            survival_wins: self.survival_wins.max(old.survival_wins),
        };
        if best != old {
            let kept = context.library.database.keep_choice(&name(fighter), &best);
            context.tried_saving(kept.map_err(|it| it.context("the record was not saved")));
        }
        best.costumes().into_iter().filter(|it| old.lacks(*it).is_some()).collect()
    }

    pub fn costumes(&self) -> Vec<Costume> {
        Costume::ALL.into_iter().filter(|it| self.lacks(*it).is_none()).collect()
    }

    /// What has still to be done for it.
    pub fn lacks(&self, costume: Costume) -> Option<String> {
        match costume {
            Costume::Encore if self.fewest_losses.is_none() => Some("finish the Arcade".into()),
            Costume::Midnight if self.survival_wins < SURVIVAL_FOR_COSTUME => {
                Some(format!("win {SURVIVAL_FOR_COSTUME} in Survival"))
            }
            Costume::Understudy if self.fewest_losses != Some(0) => {
                Some("finish the Arcade unbeaten".into())
            }
            _ => None,
        }
    }
}
