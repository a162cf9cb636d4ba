//! The commands and their options.

mod online;
mod values;

pub use online::{HostArguments, JoinArguments, ModeName, Visitor};
pub use values::GivenTempo;

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use downbeat_content::fighters::{Fighter, Stage};
use downbeat_fuzz::Property;
use downbeat_game::PlayerKind;
use downbeat_sim::bots::Topic;
use downbeat_sim::{Judge, Rate, Side};
use downbeat_view::{LaneStyle, Quality};
use values::default_fighter;
use values::{
    QUALITIES, TEMPO_FACTORS, duration, fighter, judge, one_of, player, rate, seconds, size,
};

/// A rhythm game for the terminal and the window
///
/// With no command, opens the title screen. `downbeat doctor` shows where settings, scores and
/// replays are kept, and DOWNBEAT_HOME=DIR puts them all under one folder.
#[derive(Parser)]
#[command(name = "downbeat", version)]
pub struct Arguments {
    /// Use a window, not the terminal
    #[arg(long, global = true)]
    pub window: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a lane level. Four lanes are d f j k
    Play(PlayArguments),
    /// Fight a duel. Jab, Smash, Guard and Solo are a s d f, and j k l ;
    Duel(DuelArguments),
    /// Open an online room, and get an invite for your friends
    ///
    /// DOWNBEAT_NETWORK overrides the setting for how far the game may reach: public, local,
    /// loopback, or the URL of your own relay.
    Host(HostArguments),
    /// Join a friend's online room
    Join(JoinArguments),
    /// Play the story
    Story {
        /// Let a bot play it through on a scratch save
        #[arg(long)]
        auto: bool,
        /// With no screen or sound, flat out, and print how long it was
        #[arg(long, requires = "auto", conflicts_with = "window")]
        headless: bool,
        /// Decides the bot's choices
        #[arg(long, value_name = "N", default_value = "0", requires = "auto")]
        seed: u64,
    },
    /// Measure how late your sound and picture are
    Calibrate,
    /// Check the audio, terminal and graphics, and show where files are kept
    Doctor,
    /// List the songs, add your own, or export one
    Songs {
        #[arg(long)]
        json: bool,
        /// Only those with all of these words and filters, such as "camellia stars>5 keys=7 unplayed"
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        #[command(subcommand)]
        command: Option<Songs>,
    },
    /// List your scores, best first
    Scores {
        /// Only those of this song: an id, a file or a song folder
        song: Option<PathBuf>,
        #[arg(long)]
        json: bool,
    },
    /// Show your skill rating, best plays, strengths, and what to train
    Profile {
        #[arg(long)]
        json: bool,
    },
    /// Look inside a chart file, or make one from audio
    #[command(subcommand)]
    Chart(ChartCommand),
    /// Find the beats of an audio file, and print their times in seconds
    Beats(BeatsOptions),
    /// Verify, show, watch or render a recorded play
    #[command(subcommand)]
    Replay(ReplayCommand),
    /// Test the rules on random plays, and save a shrunk replay of any failure
    Fuzz(Fuzz),
    /// Make your own spectators
    #[command(subcommand)]
    Crowd(CrowdCommand),
    /// Print a script that completes these commands in your shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write it into this folder instead, with a page for each command
        #[arg(long, value_name = "DIR")]
        into: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct PlayArguments {
    /// A song's id, a chart, score or audio file, an archive, or a song folder
    pub song: PathBuf,
    /// Such as Hard [default: the gentlest]
    #[arg(long, value_name = "NAME")]
    pub chart: Option<String>,
    /// [default: scene for a written song, highway for an imported one]
    #[arg(long, value_parser = one_of([("scene", LaneStyle::Scene), ("highway", LaneStyle::Highway)]))]
    pub view: Option<LaneStyle>,
    /// From 0.5 to 2; the pitch is kept
    #[arg(long, value_name = "R", default_value = "1", value_parser = rate)]
    pub rate: Rate,
    /// Whose rules to be judged by [default: those of the chart's own game]
    #[arg(long, value_name = "NAME", value_parser = judge(), ignore_case = true)]
    pub judge: Option<Judge>,
    /// Play on with no health left
    #[arg(long)]
    pub no_fail: bool,
    /// Watch it played flawlessly
    #[arg(long)]
    pub auto: bool,
    /// Flip the lanes from left to right
    #[arg(long)]
    pub mirror: bool,
    /// Deal the lanes in another order
    #[arg(long)]
    pub shuffle: bool,
    /// The same seed gives the same order [default: a new one]
    #[arg(long, value_name = "N", requires = "shuffle")]
    pub seed: Option<u64>,
    /// Turn holds and rolls into taps
    #[arg(long)]
    pub no_holds: bool,
    /// Notes vanish before they reach the line
    #[arg(long)]
    pub hidden: bool,
    /// Notes appear late
    #[arg(long)]
    pub sudden: bool,
    /// Scroll at one speed, whatever the chart's tempo, stops and velocities
    #[arg(long)]
    pub constant_speed: bool,
    /// Do not race your best replay
    #[arg(long)]
    pub no_ghost: bool,
    /// Loop a few bars, which you choose on screen; never fails, and is not ranked
    #[arg(long)]
    pub practice: bool,
    /// Practise from the bar at this point of the song
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub from: Option<f64>,
    /// Practise up to the bar at this point
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub to: Option<f64>,
    #[command(flatten)]
    pub recording: Recording,
}

#[derive(Args)]
pub struct DuelArguments {
    /// A song's id, a chart, score or audio file, an archive, or a song folder
    #[arg(default_value = downbeat_content::songs::DUEL_DEFAULT)]
    pub song: PathBuf,
    /// Who is on the left
    #[arg(long, value_name = "WHO", default_value = "human", value_parser = player())]
    pub p1: PlayerKind,
    /// Who is on the right
    #[arg(long, value_name = "WHO", default_value = "normal", value_parser = player())]
    pub p2: PlayerKind,
    /// The left fighter
    #[arg(long, value_name = "NAME", default_value = default_fighter(Side::One), value_parser = fighter())]
    pub fighter1: Fighter,
    /// The right fighter
    #[arg(long, value_name = "NAME", default_value = default_fighter(Side::Two), value_parser = fighter())]
    pub fighter2: Fighter,
    /// Where to fight [default: the right fighter's own]
    #[arg(long, value_name = "NAME", value_parser = one_of(Stage::ALL.map(|it| (it.id(), it))))]
    pub stage: Option<Stage>,
    /// [default: relaxed against easy or trainer]
    #[arg(long, value_parser = one_of([("full", false), ("relaxed", true)]))]
    pub pace: Option<bool>,
    /// Take the lesson, as the left fighter
    #[arg(long, conflicts_with_all = ["song", "p1", "p2", "fighter2", "stage", "pace", "drill"])]
    pub lesson: bool,
    /// Drill one situation, as the left fighter
    #[arg(long, value_name = "TOPIC", value_parser = one_of(Topic::ALL.map(|it| (it.id(), it))))]
    #[arg(conflicts_with_all = ["song", "p1", "p2", "fighter2", "stage", "pace"])]
    pub drill: Option<Topic>,
    /// Make the bots play the same way each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub recording: Recording,
}

#[derive(Args)]
pub struct Recording {
    /// Write the replay here as the play ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Run flat out with no screen or sound, and print the result; needs bots or --auto
    #[arg(long, conflicts_with = "window")]
    pub headless: bool,
}

#[derive(Subcommand)]
pub enum Songs {
    /// Add the songs in and below a folder, which is never changed
    Add { dir: PathBuf },
    /// List the song folders of other games on this computer, to be added
    Find {
        #[arg(long)]
        json: bool,
    },
    /// Take a folder's songs off the list; their files and scores are kept
    Remove { dir: PathBuf },
    /// Say how much later than its chart a song's sound comes, as allowed for in play
    Sync {
        song: PathBuf,
        /// For a chart that has audio of its own
        #[arg(long, value_name = "NAME")]
        chart: Option<String>,
        #[arg(long)]
        json: bool,
    },
    /// Write a song's music as a WAV file
    Export {
        song: PathBuf,
        #[arg(short, long, value_name = "FILE.wav")]
        output: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum ChartCommand {
    /// List a file's charts, or with --json all their notes
    Show {
        file: PathBuf,
        #[arg(long)]
        json: bool,
    },
    /// Chart an audio file at four or five difficulties, and save that as a StepMania file to edit
    Make {
        audio: PathBuf,
        #[arg(short, long, value_name = "FILE.sm")]
        output: PathBuf,
    },
}

#[derive(Args)]
pub struct BeatsOptions {
    pub audio: PathBuf,
    /// Go by about this tempo, as if you had tapped it, or with "auto" by none; this is remembered
    #[arg(long, value_name = "BPM|auto", value_parser = values::given_tempo)]
    pub bpm: Option<GivenTempo>,
    /// Correct the tempo that was found; this is remembered for the song
    #[arg(long, value_name = "FACTOR", value_parser = one_of(TEMPO_FACTORS))]
    pub times: Option<(i8, i8)>,
    /// Move the beats by half of one, or back again; this is remembered too
    #[arg(long, value_name = "on|off", hide_possible_values = true, value_parser = one_of([("on", true), ("off", false)]))]
    pub half_beat: Option<bool>,
}

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Play files, or folders of them, again and check that nothing differs
    Verify {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the result, or with --json every input and judgement too
    Show {
        file: PathBuf,
        /// Play the same presses again under this judge
        #[arg(long, value_name = "NAME", value_parser = judge(), ignore_case = true)]
        judge: Option<Judge>,
        #[arg(long)]
        json: bool,
    },
    /// Turn an osu!mania replay into one of ours, or add a folder of them to your scores
    Import(Import),
    /// Watch it, with pause, seek and speed
    Watch { file: PathBuf },
    /// Draw it as the window would, into a video with sound or a picture of one moment
    Render(Render),
}

#[derive(Args)]
pub struct Import {
    /// A replay, a folder of them, or osu!'s own folder
    #[arg(value_name = "FILE.osr")]
    pub file: PathBuf,
    /// The .osu or .osz that it was played on [default: the map in your library with its MD5]
    #[arg(long, value_name = "FILE", requires = "output")]
    pub chart: Option<PathBuf>,
    /// Write it here [default: keep it among your replays, with its score]
    #[arg(short, long, value_name = "FILE.dbr")]
    pub output: Option<PathBuf>,
    /// Whose replays to take from a folder [default: whoever has most there]
    #[arg(long, value_name = "NAME", conflicts_with = "output")]
    pub player: Option<String>,
}

#[derive(Subcommand)]
pub enum CrowdCommand {
    /// Turn a skinned, animated model into spectators. As fighters/crowd.dbc in the data folder,
    /// they fill the stands
    Bake {
        #[arg(value_name = "MODEL.glb")]
        model: PathBuf,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(Args)]
pub struct Fuzz {
    /// Check these replays, or folders of them, in place of random plays
    #[arg(conflicts_with_all = ["seconds", "plays", "seed"])]
    pub replays: Vec<PathBuf>,
    /// Stop after this long [default: 10, unless --plays is given]
    #[arg(long, value_name = "N", value_parser = duration)]
    pub seconds: Option<Duration>,
    /// Stop after this many plays
    #[arg(long, value_name = "N")]
    pub plays: Option<NonZeroU64>,
    /// The same seed gives the same plays [default: a new one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Check one property, on every play
    #[arg(long, value_name = "PROPERTY", value_parser = one_of(Property::ALL.map(|p| (p.name, p))))]
    pub only: Option<Property>,
    /// Where to save a failure [default: fuzz-PROPERTY-HASH.dbr]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Render {
    pub file: PathBuf,
    /// A video (.mp4, .webm or .gif, which need ffmpeg) or a picture (.png)
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The moment that a picture shows
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub at: Option<f64>,
    /// Where a video starts [default: with the lead-in]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub from: Option<f64>,
    /// Where it ends [default: after the play]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub to: Option<f64>,
    /// A video's frames a second [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N")]
    pub fps: Option<u32>,
    /// [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// How many spectators [default: the quality's own]
    #[arg(long, value_name = "N")]
    pub crowd: Option<u32>,
    /// [default: high for a picture; for a video, what suits the graphics card]
    #[arg(long, value_parser = one_of(QUALITIES))]
    pub quality: Option<Quality>,
    /// [default: the director's choice]
    #[arg(long)]
    pub camera: Option<CameraName>,
    /// Repeat the frame, and print median timings as JSON
    #[arg(long)]
    pub stats: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CameraName {
    Fight,
    Wide,
}
