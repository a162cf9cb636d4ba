//! What each command calls.

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use downbeat_game::Course;
use downbeat_game::Prepared;
use downbeat_game::{DuelOptions, LaneOptions, Launch, Mode};
use downbeat_game::{Request, StoryBot, Way};
use downbeat_handles::ExitReport;
use downbeat_library::{Folders, Library, Need, found_no_beat};
use downbeat_library::{Song, replays};

use crate::arguments::Visitor;
use crate::arguments::{Arguments, Command, CrowdCommand, PlayArguments, Recording, ReplayCommand};
use crate::{
    complain, desktop, fuzz_command, history_commands, json, log, manual, replay_commands, say,
    song_commands, window,
};

pub fn run(Arguments { window, command }: Arguments) -> Result<ExitCode> {
    let start = |launch| play_on_screen(launch, window, None);
    match command {
        None => return open_title(window),
        Some(Command::Story { auto: false, .. }) => return start(Launch::Story),
        Some(Command::Story { seed, headless: false, .. }) => {
            return start(Launch::StoryShow { seed });
        }
        Some(Command::Story { seed, .. }) => {
            say(json::tour(&StoryBot { seed, ..StoryBot::default() }.tour_on_scratch_save()?))?;
        }
        Some(Command::Calibrate) => return start(Launch::Calibrate),
        Some(Command::Play(play)) => {
            let mode = |song: &Song| {
                let chart = song.chart_named(play.chart.as_deref())?;
                let (style, rate, no_fail, auto) = (play.view, play.rate, play.no_fail, play.auto);
                let options = LaneOptions { chart, style, rate, no_fail, auto, ..<_>::default() };
                let (mirror, ghost, practice) = (play.mirror, !play.no_ghost, play.practice);
                let options = LaneOptions { mirror, ghost, practice, judge: play.judge, ..options };
                let PlayArguments { shuffle, no_holds, hidden, sudden, constant_speed, .. } = play;
                let options = LaneOptions { shuffle, shuffle_seed: play.seed, no_holds, ..options };
                let options = LaneOptions { hidden, sudden, constant_speed, ..options };
                Ok(Mode::Lanes(options.between(play.from, play.to)?))
            };
            return play_song(&play.song, Need::Charts, mode, &play.recording, window);
        }
        Some(Command::Duel(duel)) if duel.lesson || duel.drill.is_some() => {
            ensure!(
                !duel.recording.headless,
                "a lesson or drill needs a keyboard: leave out --headless"
            );
            let request = Request::for_course(
                duel.drill.map_or(Course::Lesson, Course::Drill),
                duel.fighter1,
            );
            return play_on_screen(Launch::Play(request), window, duel.recording.record.as_deref());
        }
        Some(Command::Duel(duel)) => {
            let (players, fighters) = ([duel.p1, duel.p2], [duel.fighter1, duel.fighter2]);
            let (stage, relaxed, seed) = (duel.stage, duel.pace, duel.seed);
            let options = DuelOptions { players, fighters, stage, relaxed, seed, ..<_>::default() };
            return play_song(
                &duel.song,
                Need::Beat,
                |_| Ok(Mode::Duel(options)),
                &duel.recording,
                window,
            );
        }
        Some(Command::Host(host)) => {
            return visit(host.way()?, &host.visitor, host.players, window);
        }
        Some(Command::Join(join)) => return visit(join.way()?, &join.visitor, None, window),
        Some(Command::Replay(ReplayCommand::Watch { file })) => {
            return start(Launch::Watch(replays::read(&file)?.into()));
        }
        Some(Command::Replay(ReplayCommand::Verify { paths })) => {
            return replay_commands::verify(&paths);
        }
        Some(Command::Replay(ReplayCommand::Show { file, judge, json })) => {
            replay_commands::show(&file, judge, json)?
        }
        Some(Command::Replay(ReplayCommand::Import(import))) => history_commands::import(&import)?,
        Some(Command::Replay(ReplayCommand::Render(render))) => window::render(&render)?,
        Some(Command::Crowd(CrowdCommand::Bake { model, output })) => {
            window::bake(&model, &output)?
        }
        Some(Command::Fuzz(fuzz)) => return fuzz_command::run(&fuzz),
        Some(Command::Completions { shell }) => manual::completions(shell)?,
        Some(Command::Man { into }) => manual::man(into.as_deref())?,
        Some(Command::Doctor) => doctor()?,
        Some(Command::Songs { command: Some(command), .. }) => song_commands::change(command)?,
        Some(Command::Songs { json, search, .. }) => song_commands::list(search.as_deref(), json)?,
        Some(Command::Scores { song, json }) => song_commands::scores(song.as_deref(), json)?,
        Some(Command::Profile { json }) => crate::profile_command::show(json)?,
        Some(Command::Chart(chart)) => song_commands::chart(chart)?,
        Some(Command::Beats(beats)) => song_commands::beats(beats)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn open_title(window: bool) -> Result<ExitCode> {
    if !(cfg!(feature = "window") && desktop::is_launched_by_desktop()) {
        return play_on_screen(Launch::Title, window, None);
    }
    // Nobody would see an error, so a terminal is tried if the window fails.
    match play_on_screen(Launch::Title, true, None) {
        Err(_) if desktop::find_terminal() => play_on_screen(Launch::Title, false, None),
        ended => ended,
    }
}

fn play_song(
    name: &Path,
    need: Need,
    mode: impl FnOnce(&Song) -> Result<Mode>,
    Recording { record, headless }: &Recording,
    window: bool,
) -> Result<ExitCode> {
    let folders = Folders::find()?;
    let has_player = !headless && (window || std::io::stdout().is_terminal());
    let song = match song_commands::ready_song(name, need, &folders) {
        // The song list offers to take its tempo by tapping.
        Err(error) if has_player && found_no_beat(&error) => {
            let launch = Launch::Choose(Library::find(name, &folders)?.into());
            return play_on_screen(launch, window, record.as_deref());
        }
        song => song?,
    };
    let request = Request { mode: mode(&song)?, song: song.into() };
    match headless {
        true => part(downbeat_game::play_headless(&request, &folders, record.as_deref())?),
        false => play_on_screen(Launch::Play(request), window, record.as_deref()),
    }
}

fn visit(way: Way, visitor: &Visitor, players: Option<u8>, window: bool) -> Result<ExitCode> {
    let (arrival, record) = (visitor.arrival(way), visitor.record.as_deref());
    if !visitor.headless {
        return play_on_screen(Launch::Online(arrival), window, record);
    }
    let player = (arrival, visitor.bot(players));
    part(downbeat_game::play_online_headless(player, &Folders::find()?, record, say)?)
}

fn play_on_screen(launch: Launch, in_window: bool, record: Option<&Path>) -> Result<ExitCode> {
    let folders = Folders::find()?;
    log::to_file(folders.log());
    let draw_frames = window::draw_frames(&folders);
    let game = Prepared::new(launch, folders)?
        .drawing_videos_with(draw_frames)
        .recording_to(record)?
        .into();
    part(if in_window { window::run(game) } else { downbeat_tui::run(game) }?)
}

fn part(ExitReport { lines, warnings, losses }: ExitReport) -> Result<ExitCode> {
    warnings.iter().chain(&losses).for_each(complain);
    lines.iter().try_for_each(say)?;
    Ok(if losses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn doctor() -> Result<()> {
    let game = downbeat_game::diagnose(&Folders::find()?);
    let lines = [downbeat_tui::diagnose(), window::diagnose(), game].concat();
    lines.iter().try_for_each(|(subject, state)| say(format_args!("{subject:<14} {state}")))
}
