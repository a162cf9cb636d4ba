//! What each command calls.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use downbeat_game::words::clock;
use downbeat_game::{DuelOptions, Farewell, Folders, Game, LaneOptions, Launch, Library, Mode};
use downbeat_game::{Request, Song, Tourist, replays};

use crate::arguments::{Arguments, Chart, Command, Crowd, Recording, Replay, Songs};
use crate::{complain, fuzz_command, json, log, replay_commands, say, window};

pub fn run(Arguments { window, command }: Arguments) -> Result<ExitCode> {
    let start = |launch| play_on_screen(launch, window, None);
    match command {
        None => return start(Launch::Title),
        Some(Command::Story { auto: false, .. }) => return start(Launch::Story),
        Some(Command::Story { seed, .. }) => {
            say(json::tour(&Tourist { seed, ..Tourist::default() }.tour_on_scratch_save()?))?;
        }
        Some(Command::Calibrate) => return start(Launch::Calibrate),
        Some(Command::Play(play)) => {
            let mode = |song: &Song| {
                let chart = song.chart_named(play.chart.as_deref())?;
                let (style, rate, no_fail, auto) = (play.view, play.rate, play.no_fail, play.auto);
                let options = LaneOptions { chart, style, rate, no_fail, auto, ..<_>::default() };
                let (mirror, ghost, practice) = (play.mirror, !play.no_ghost, play.practice);
                let options = LaneOptions { mirror, ghost, practice, ..options };
                Ok(Mode::Lanes(options.between(play.from, play.to)?))
            };
            return play_song(&play.song, mode, &play.recording, window);
        }
        Some(Command::Duel(duel)) => {
            let (players, fighters) = ([duel.p1, duel.p2], [duel.fighter1, duel.fighter2]);
            let options = DuelOptions { players, fighters, relaxed: duel.pace, seed: duel.seed };
            return play_song(&duel.song, |_| Ok(Mode::Duel(options)), &duel.recording, window);
        }
        Some(Command::Replay(Replay::Watch { file })) => {
            return start(Launch::Watch(replays::read(&file)?.into()));
        }
        Some(Command::Replay(Replay::Verify { paths })) => return replay_commands::verify(&paths),
        Some(Command::Replay(Replay::Show { file, json })) => replay_commands::show(&file, json)?,
        Some(Command::Replay(Replay::Render(render))) => window::render(&render)?,
        Some(Command::Crowd(Crowd::Bake { model, output })) => window::bake(&model, &output)?,
        Some(Command::Fuzz(fuzz)) => return fuzz_command::run(&fuzz),
        Some(Command::Doctor) => doctor()?,
        Some(Command::Songs { json, command }) => songs(command, json)?,
        Some(Command::Chart(Chart::Show { file, json })) => show_chart(&file, json)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play_song(
    name: &Path,
    mode: impl FnOnce(&Song) -> Result<Mode>,
    Recording { record, headless }: &Recording,
    window: bool,
) -> Result<ExitCode> {
    let folders = Folders::find()?;
    let song = Library::find(name, &folders)?;
    let request = Request { mode: mode(&song)?, song: song.into() };
    match headless {
        true => part(downbeat_game::play_headless(&request, &folders, record.as_deref())?),
        false => play_on_screen(Launch::Play(request), window, record.as_deref()),
    }
}

fn play_on_screen(launch: Launch, in_window: bool, record: Option<&Path>) -> Result<ExitCode> {
    let folders = Folders::find()?;
    log::to_file(folders.log());
    let game = Game::new(launch, folders)?.recording_to(record)?;
    part(if in_window { window::run(game) } else { downbeat_tui::run(game) }?)
}

fn part(Farewell { lines, losses }: Farewell) -> Result<ExitCode> {
    losses.iter().for_each(complain);
    lines.iter().try_for_each(say)?;
    Ok(if losses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn doctor() -> Result<()> {
    let game = downbeat_game::diagnose(&Folders::find()?);
    let lines = [downbeat_tui::diagnose(), window::diagnose(), game].concat();
    lines.iter().try_for_each(|(subject, state)| say(format_args!("{subject:<14} {state}")))
}

fn songs(command: Option<Songs>, as_json: bool) -> Result<()> {
    let folders = Folders::find()?;
    match command {
        Some(Songs::Export { song, output }) => Library::find(&song, &folders)?.export(&output),
        Some(Songs::Add { dir }) => {
            let (added, problems) = Library::open(&folders).add(&dir)?;
            problems.iter().for_each(complain);
            anyhow::ensure!(added > 0, "no song could be added");
            say(format_args!("{added} added, {} left out", problems.len()))
        }
        None => {
            let library = Library::open(&folders);
            let shelf = library.shelf();
            library.problem.iter().chain(&shelf.problems).for_each(complain);
            if as_json {
                return say(json::songs(&shelf.songs));
            }
            let width = shelf.songs.iter().map(|song| song.id.len()).max().unwrap_or(0);
            shelf.songs.iter().try_for_each(|song| {
                let (id, bpm, length) = (&song.id, song.bpm, clock(song.seconds));
                let charts = song.charts.join(", ");
                say(format_args!(
                    "{id:<width$} {bpm:>4.0} BPM {length:>6}  {} ({charts})",
                    song.title
                ))
            })
        }
    }
}

fn show_chart(file: &Path, as_json: bool) -> Result<()> {
    let song = Library::find(file, &Folders::find()?)?;
    song.skipped.iter().for_each(complain);
    if as_json {
        return say(json::chart(&song));
    }
    say(if song.artist.is_empty() {
        song.title.clone()
    } else {
        format!("{}, by {}", song.title, song.artist)
    })?;
    song.charts.iter().try_for_each(|named| {
        let (lanes, notes) = (named.chart.lanes(), named.chart.notes().len());
        say(format_args!("  {:<10} {lanes:>2} lanes {notes:>6} notes  {}", named.name, named.style))
    })
}
