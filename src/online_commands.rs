//! What `host` and `join` ask of the game.

use anyhow::{Result, ensure};
use downbeat_game::{Arrival, DuelOptions, LaneOptions, Mode, OnlineBot, Request, Way};
use downbeat_library::{Folders, Need};
use downbeat_sim::bots::BotLevel;

use crate::arguments::{HostArguments, JoinArguments, ModeName, Visitor};

impl HostArguments {
    pub fn way(&self) -> Result<Way> {
        let is_race = self.mode == ModeName::Race;
        ensure!(
            is_race || self.chart.is_none() && self.judge.is_none(),
            "--chart and --judge are for --mode race"
        );
        ensure!(!is_race || self.pace.is_none(), "--pace is for --mode duel");
        let need = if is_race { Need::Charts } else { Need::Beat };
        let song = crate::song_commands::ready_song(&self.song, need, &Folders::find()?)?;
        let mode = if is_race {
            let chart = song.chart_named(self.chart.as_deref())?;
            Mode::Lanes(LaneOptions { chart, judge: self.judge, ..<_>::default() })
        } else {
            Mode::Duel(DuelOptions { relaxed: self.pace, ..<_>::default() })
        };
        Ok(Way::Host(Request { song: song.into(), mode }))
    }
}

impl JoinArguments {
    pub fn way(&self) -> Result<Way> {
        Ok(Way::Join { invite: self.invite.concat().parse()?, is_watching: self.watch })
    }
}

impl Visitor {
    pub fn arrival(&self, way: Way) -> Arrival {
        Arrival { way, name: self.name.clone(), fighter: self.fighter }
    }

    pub fn bot(&self, players: Option<u8>) -> OnlineBot {
        OnlineBot {
            level: self.bot.unwrap_or(BotLevel::Normal),
            players: players.unwrap_or(2).into(),
        }
    }
}
