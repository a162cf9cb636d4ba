//! The story's stage: a place, and the puppets on it.

use downbeat_content::art::{Posture, Puppet};
use downbeat_content::story::art::{puppet, still};

use super::{Acting, CLIPS, Fighter, HeroAct, Musician, speaker_of};

/// The duel's ring, which is no painted place: each frontend shows its own stadium.
pub const LIMELIGHT_PLACE: &str = "limelight";
/// These loop in time with the feet, and the rest run in seconds from their start.
const CLIPS_IN_BEATS: [&str; 4] = ["idle", "walk", "run", "play"];
/// A fighter's clips are all in beats.
const FIGHTER_BEATS_A_SECOND: f32 = 2.0;

/// With reduced motion it comes with nothing moving.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theatre {
    pub scenery: String,
    /// How far the view has moved along the place, in its units.
    pub travelled: f32,
    /// From back to front.
    pub actors: Vec<Actor>,
    /// A drawing in place of all that: its name, then the poses that it takes.
    pub still: Vec<String>,
    /// For what moves by itself.
    pub seconds: f32,
    /// How far the picture is knocked, each way from -1 to 1.
    pub shake: [f32; 2],
    /// How far it is washed to white, and how far sunk in the dark of a cut, from 0 to 1.
    pub flash: f32,
    pub dark: f32,
    /// Something on it moves too fast for an idle menu's frames.
    pub is_busy: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// The name of its puppet.
    pub who: &'static str,
    /// From 0 at the left of the stage to 100 at its right.
    pub across: f32,
    /// Above the floor, in hundredths of a person's height.
    pub up: f32,
    pub size: f32,
    /// 1 as it is drawn, and -1 mirrored.
    pub facing: f32,
    pub opacity: f32,
    /// A mood, and whatever it holds.
    pub poses: Vec<String>,
    pub clip: String,
    /// Since that clip began.
    pub age: f32,
    pub beats: f32,
}

impl Theatre {
    pub fn still_posture(&self) -> Option<Posture> {
        let (name, poses) = self.still.split_first()?;
        let idling = Posture::rest(still(name)?.1).playing("idle", self.seconds);
        Some(idling.doing(poses.iter().map(String::as_str), self.seconds))
    }

    /// Those of the cast who have a model.
    pub fn fighters(&self) -> impl Iterator<Item = (Fighter, &Actor)> {
        let shown = self.actors.iter().filter(|_| self.still.is_empty());
        shown.filter_map(|actor| Some((Fighter::with_id(actor.who)?, actor)))
    }
}

impl Actor {
    fn puppet(&self) -> &'static Puppet {
        puppet(self.who).expect("the script is tested").1
    }

    pub fn posture(&self) -> Posture {
        if Fighter::with_id(self.who).is_some() {
            let Acting { clip, beats } = self.acting();
            return Posture::rest(self.puppet()).playing(clip.name(), beats);
        }
        let time = if CLIPS_IN_BEATS.contains(&&*self.clip) { self.beats } else { self.age };
        let posed =
            self.poses.iter().fold(Posture::rest(self.puppet()), |it, pose| it.holding(pose));
        posed.playing("idle", self.beats).playing(&self.clip, time)
    }

    /// For a fighter. One whose blow is over goes back to its idle.
    pub fn acting(&self) -> Acting {
        use super::Clip::{Attack, Entrance, Hit, Idle};
        let beats = self.age * FIGHTER_BEATS_A_SECOND;
        let clip =
            CLIPS.iter().find(|(_, name)| *name == self.clip).map_or(Idle, |(clip, _)| *clip);
        let is_over = matches!(clip, Attack { .. } | Entrance | Hit { .. }) && beats > clip.beats();
        if clip == Idle || is_over {
            Acting::idle(self.beats.into())
        } else {
            Acting { clip, beats }
        }
    }
}

/// In the scene view. `age` is in seconds, and the feet keep time with `beats`.
pub fn musician_posture(
    musician: Musician,
    carried: &[&str],
    act: HeroAct,
    age: f32,
    beats: f32,
) -> Posture {
    let rest = Posture::rest(puppet(speaker_of(musician).id()).expect("it is in the band").1);
    let standing = carried.iter().fold(rest, |posture, pose| posture.holding(pose));
    let clip = match act {
        HeroAct::Run => "",
        HeroAct::Switch => "switch",
        HeroAct::LaneChange => "lane_change",
        HeroAct::Attack { count } => ["attack_0", "attack_1"][count % 2],
        HeroAct::Hold => "hold",
        HeroAct::Hurt => "hurt",
        HeroAct::Cheer => return standing.holding("happy").playing("cheer", age),
        HeroAct::Fall => return standing.playing("fall", age),
    };
    standing.playing("run", beats).playing(clip, age)
}
