//! A fighter that is not in the roster, made from a manifest and another fighter's art.

use std::sync::LazyLock;

use downbeat_content::fighters::{Fighter, FighterFiles};
use downbeat_game::{DuelOptions, Mode, replay_view};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Event, EventKind, PlayerKind, Replay, Side};
use downbeat_view::words::seconds;
use downbeat_view::{Screen, View};

const MANIFEST: &str = r#"
name = "Brass"
billing = "A stand-in"
badge = "horn"
stage = "cellar"
theme = "limelight"
strength = "Gains more from Jabs and Guards"
colour = [0x40, 0xe0, 0x60]
perks = { jab_power_more = 70, guard_power_more = 40 }
strings = [
  ["Blue Note", ["Jab", "Jab", "Guard"]],
  ["Turnaround", ["Guard", "Guard", "Smash"]],
  ["Shout Chorus", ["Smash", "Smash", "Jab"]],
]
sound = { solo = "piano", part = "guitar" }
terminal = { burst = "stave" }

[window]
emblem = "quaver"
signs = ["quaver", "beamed", "quaver"]
ring = "shock_rings"
halo = 0.1
border = 0.12
jab = { drawing = "stave_thrust", middle = [0.2, 1.5], half = [2.6, 2.2] }
smash = { drawing = "bolt_drop", middle = [0.45, 1.65], half = [1.9, 1.95], grounded = true }
guard = { drawing = "stave_ring", middle = [-0.8, 1.4], half = [1.5, 1.5] }
"#;

pub static FIGHTER: LazyLock<Fighter> = LazyLock::new(|| {
    let art = Fighter::default_pair()[1].files();
    Fighter::load(FighterFiles { id: "sample-brass", manifest: MANIFEST, ..art })
        .expect("a sound manifest")
});

/// A bots' duel with it on the left, as read back from its file.
fn replay(seed: u64) -> Replay {
    let players = [PlayerKind::Bot(BotLevel::Hard); 2];
    let fighters = [*FIGHTER, Fighter::default_pair()[0]];
    let options = DuelOptions { players, fighters, seed: Some(seed), ..<_>::default() };
    let request = crate::request(crate::DUEL_DEFAULT, |_| Mode::Duel(options));
    let played = request.play(false).expect("a playable duel").run_out().replay(request.about());
    let read = Replay::decode(&played.encode()).expect("it was just written");
    assert!(read == played && read.verify().is_ok_and(|sim| sim.is_over()));
    read
}

/// Its first winning finisher: as this game shows it, with a stand-in, and as one that has it would.
pub fn finisher() -> [View; 2] {
    let lands = |event: &Event| {
        let EventKind::Fired(exchange) = event.what else { return false };
        let is_finisher = exchange.strikes[0].is_some_and(|strike| strike.finisher.is_some());
        is_finisher && exchange.winner == Some(Side::One) && !exchange.is_clash()
    };
    let landed = (1..20).map(replay).find_map(|replay| {
        let time = replay.simulate().1.into_iter().find(lands)?.time;
        Some(replay_view(&replay, seconds(time) + 0.05))
    });
    let stand_in = landed.expect("it finishes a string");
    let mut own = stand_in.clone();
    let Screen::Duel(duel) = &mut own.screen else { unreachable!("it is a duel") };
    duel.fighters[Side::One].fighter = *FIGHTER;
    [stand_in, own]
}
