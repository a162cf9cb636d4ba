//! The options of `host` and `join`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Judge, Side};

use super::values::{default_fighter, fighter, judge, one_of};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ModeName {
    Duel,
    Race,
}

#[derive(Args)]
pub struct HostArguments {
    /// A song's id, a chart, score or audio file, an archive, or a song folder
    #[arg(default_value = downbeat_content::songs::DUEL_DEFAULT)]
    pub song: PathBuf,
    /// What is played first
    #[arg(long, default_value = "duel")]
    pub mode: ModeName,
    /// Of a race [default: the gentlest]
    #[arg(long, value_name = "NAME")]
    pub chart: Option<String>,
    /// Of a race [default: that of the chart's own game]
    #[arg(long, value_name = "NAME", value_parser = judge(), ignore_case = true)]
    pub judge: Option<Judge>,
    /// Of a duel [default: relaxed]
    #[arg(long, value_parser = one_of([("full", false), ("relaxed", true)]))]
    pub pace: Option<bool>,
    /// With --headless, how many players to wait for, counting the host [default: 2]
    #[arg(long, value_name = "N", requires = "headless", value_parser = clap::value_parser!(u8).range(2..=8))]
    pub players: Option<u8>,
    #[command(flatten)]
    pub visitor: Visitor,
}

#[derive(Args)]
pub struct JoinArguments {
    /// As the host copied it
    #[arg(required = true)]
    pub invite: Vec<String>,
    /// Come as a spectator
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub visitor: Visitor,
}

#[derive(Args)]
pub struct Visitor {
    /// What the others see [default: the one in your settings]
    #[arg(long)]
    pub name: Option<String>,
    /// Yours, in a duel
    #[arg(long, value_name = "NAME", default_value = default_fighter(Side::One), value_parser = fighter())]
    pub fighter: Fighter,
    /// Write each match's replay here as it ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play or watch one match flat out, with no screen or sound. A host first prints its invite
    #[arg(long, conflicts_with = "window")]
    pub headless: bool,
    /// Who plays with --headless [default: normal]
    #[arg(long, value_name = "LEVEL", requires = "headless", value_parser = one_of(BotLevel::ALL.map(|it| (it.name(), it))))]
    pub bot: Option<BotLevel>,
}
