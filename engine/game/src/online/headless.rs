//! A bot or a spectator in a room, with no screen or sound, for one match.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use downbeat_handles::ExitReport;
use downbeat_library::{Folders, replays};
use downbeat_link::random;
use downbeat_net::BotPlayer;
use downbeat_sim::bots::BotLevel;
use downbeat_text::{capitalised, shown};

use super::line::Dial;
use super::terms::describe;
use super::visit::{Arrival, Played, Visit};
use crate::present::summary;
use crate::settings::Settings;

/// The protocol repeats what may have been lost, and so needs the time even when nothing arrives.
const IDLE_WAKE: Duration = Duration::from_millis(15);

#[derive(Clone, Copy)]
pub struct OnlineBot {
    pub level: BotLevel,
    /// It is ready once so many are there to play, itself included.
    pub players: usize,
}

/// Plays as fast as the others confirm. A host gives its invite to `publish`.
pub fn play_online_headless(
    (arrival, bot): (Arrival, OnlineBot),
    folders: &Folders,
    record: Option<&Path>,
    publish: impl Fn(String) -> Result<()>,
) -> Result<ExitReport> {
    let record = record.map(|path| replays::output(path, folders, Vec::new())).transpose()?;
    let (wake, woken) = mpsc::sync_channel(1);
    let dial = Dial::real(Arc::new(move || _ = wake.try_send(())));
    let name = arrival.name.or_else(|| Some(format!("{} bot", capitalised(bot.level.name()))));
    let (settings, _) = Settings::load(&folders.settings());
    let mut visit =
        Visit::open(Arrival { name, ..arrival }, (&dial, &settings), false, Instant::now())?;
    let (seed, mut player) = (u64::from_le_bytes(random()?), None);
    while visit.played.is_empty() {
        if let Some(why) = visit.ending() {
            bail!(why);
        }
        _ = woken.recv_timeout(IDLE_WAKE);
        visit.update(Instant::now(), folders);
        visit.invite.take().map(|invite| publish(invite.to_string())).transpose()?;
        let room = visit.guest.room();
        if let Some((own, terms)) = visit.guest.own().zip(room.terms.as_ref())
            && room.has_song(own) == Some(false)
        {
            let wanted = describe(terms);
            visit.leave(Instant::now());
            bail!("the room's song is not in your library. {wanted}");
        }
        let players = room.members.iter().filter(|it| !it.stance.is_watching).count();
        visit.set_ready(players >= bot.players && visit.fixture.is_none());
        player = player.or_else(|| BotPlayer::new(&visit.guest, bot.level, seed));
        while player.as_mut().is_some_and(|player| player.hurry(&mut visit.guest)) {}
        visit.send(Instant::now());
    }
    let (played, ending) = (visit.played.remove(0), visit.ending());
    visit.leave(Instant::now());

    let Played { fixture, bout } = &played;
    let play = bout.play(played.seat());
    let replay = play.replay(fixture.about(bout, played.seat()));
    let file = match record {
        Some(output) => output.write(&replay.encode()).map(|()| output.path().into())?,
        None => replays::keep(folders, &replay)?,
    };
    let lines =
        [summary(&replay.about, play.sim()), played.verdict(), format!("Replay: {}", shown(&file))];
    let losses = ending.filter(|_| !play.sim().is_over()).into_iter().collect();
    Ok(ExitReport { lines: lines.into(), losses, ..ExitReport::default() })
}
