//! The script's tags, which direct a scene. `docs/contributing/story.md` lists them.

use anyhow::{Context, Result, bail, ensure};
use downbeat_content::art::place_names;
use downbeat_content::story::art::{puppet, still};
use downbeat_synth::Sound;
use downbeat_view::LIMELIGHT_PLACE;

/// Each with its gain.
const SOUNDS: [(&str, Sound, f32); 23] = [
    ("pipe-call", Sound::PipeCall, 1.0),
    ("bell-call", Sound::BellCall, 1.0),
    ("tap", Sound::HitDrum, 0.6),
    ("boom", Sound::Boom, 1.0),
    ("thud", Sound::Smash, 0.6),
    ("stamping", Sound::Heartbeat, 1.0),
    ("heartbeat", Sound::Heartbeat, 0.8),
    ("foghorn", Sound::Foghorn, 1.0),
    ("far-horn", Sound::Foghorn, 0.35),
    ("fff", Sound::Fff, 1.0),
    ("crackle", Sound::Crackle, 1.0),
    ("coo", Sound::Coo, 1.0),
    ("kettle", Sound::Kettle, 1.0),
    ("whistle", Sound::Whistle, 1.0),
    ("roll", Sound::Roll, 1.0),
    ("chord", Sound::Chord, 1.0),
    ("swish", Sound::Swish, 1.0),
    ("clip", Sound::Commit, 1.5),
    ("smash", Sound::BrokenGuard, 1.0),
    ("sparkle", Sound::Collect, 1.0),
    ("buoy", Sound::RoundBell, 0.4),
    ("groan", Sound::Drop, 1.0),
    ("cheer", Sound::Cheer, 0.8),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Direction {
    /// With how far along it. It clears the stage too.
    Place(String, f32),
    /// Its name and poses, or nothing to go back to the stage.
    Still(Vec<String>),
    Actor(Role, Deed),
    Sound(Sound, f32),
    Music(bool),
    Shake,
    Flash,
    /// What follows waits for the player's knock.
    Knock,
    Credits,
}

/// A puppet's name, and which of several alike: `muffler.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Role(pub &'static str, pub u8);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    Put(Mark),
    /// From the nearer wing.
    Enter(Mark),
    Move(Mark),
    /// It fades where it stands.
    Exit,
    /// It walks off to the right.
    Leave,
    Face(f32),
    /// A clip, for this line or until another.
    Do(String),
    Keep(String),
    Hold(String),
    Drop(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub across: f32,
    pub up: f32,
    pub size: f32,
    pub facing: f32,
}

impl Direction {
    pub fn read(tag: &str) -> Result<Self> {
        Self::of_words(&tag.split_whitespace().collect::<Vec<_>>())
            .with_context(|| format!("the direction `{tag}` is wrong"))
    }

    fn of_words(words: &[&str]) -> Result<Self> {
        Ok(match *words {
            ["place", name, ref along @ ..] => {
                ensure!(
                    place_names().chain([LIMELIGHT_PLACE]).any(|it| it == name),
                    "no such place"
                );
                Self::Place(name.into(), along.first().map_or(Ok(0.0), |it| it.parse())?)
            }
            ["still", "off"] => Self::Still(Vec::new()),
            ["still", name, ..] => {
                still(name).context("no such still")?;
                Self::Still(words[1..].iter().map(|word| word.to_string()).collect())
            }
            ["sound", name] => {
                let (_, sound, gain) =
                    SOUNDS.iter().find(|it| it.0 == name).context("no such sound")?;
                Self::Sound(*sound, *gain)
            }
            ["music", state @ ("on" | "off")] => Self::Music(state == "on"),
            ["shake"] => Self::Shake,
            ["flash"] => Self::Flash,
            ["knock"] => Self::Knock,
            ["credits"] => Self::Credits,
            [verb, role, ref rest @ ..] => Self::Actor(Role::read(role)?, Deed::read(verb, rest)?),
            _ => bail!("no such direction"),
        })
    }
}

impl Role {
    pub fn read(word: &str) -> Result<Self> {
        let (name, number) = word.split_once('.').unwrap_or((word, "1"));
        Ok(Self(puppet(name).context("no such puppet")?.0, number.parse()?))
    }
}

impl Deed {
    fn read(verb: &str, rest: &[&str]) -> Result<Self> {
        Ok(match (verb, rest) {
            ("put", _) => Self::Put(Mark::read(rest)?),
            ("enter", _) => Self::Enter(Mark::read(rest)?),
            ("move", _) => Self::Move(Mark::read(rest)?),
            ("exit", []) => Self::Exit,
            ("leave", []) => Self::Leave,
            ("face", ["left"]) => Self::Face(-1.0),
            ("face", ["right"]) => Self::Face(1.0),
            ("do", [clip]) => Self::Do(clip.to_string()),
            ("keep", [clip]) => Self::Keep(clip.to_string()),
            ("hold", [pose]) => Self::Hold(pose.to_string()),
            ("drop", [pose]) => Self::Drop(pose.to_string()),
            _ => bail!("no such direction"),
        })
    }
}

impl Mark {
    pub fn at(across: f32) -> Self {
        Self { across, up: 0.0, size: 1.0, facing: 1.0 }
    }

    fn read(words: &[&str]) -> Result<Self> {
        let (across, options) = words.split_first().context("it does not say where")?;
        options.iter().try_fold(Self::at(across.parse()?), |mark, option| {
            Ok(match option.split_once('=').unwrap_or((option, "")) {
                ("left", "") => Self { facing: -1.0, ..mark },
                ("up", up) => Self { up: up.parse()?, ..mark },
                ("size", size) => Self { size: size.parse()?, ..mark },
                _ => bail!("no such option"),
            })
        })
    }
}
