//! What others call the player, and how far the game may reach.

use downbeat_link::Network;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OnlineSettings {
    pub name: String,
    /// As it was typed. A misspelt one is refused on going online, and never gives way to the default.
    pub network: String,
}

impl Default for OnlineSettings {
    fn default() -> Self {
        Self { name: "Player".into(), network: Network::Public.to_string() }
    }
}

impl OnlineSettings {
    /// For a file with a mistake, which may have been in the line that named a nearer network.
    pub(super) fn stay_near(&mut self) {
        if self.network == Self::default().network {
            self.network = Network::Local.to_string();
        }
    }
}
