//! Who and what is on the stage, as the directions so far have left it.

use std::time::{Duration, Instant};

use downbeat_content::art::Puppet;
use downbeat_content::story::art::{puppet, still};
use downbeat_content::story::{Mood, Speaker};
use downbeat_view::{Actor, Theatre, ease_in_out};

use super::direction::{Deed, Direction, Mark, Role};
use super::plan::{Kind, Section};

/// In hundredths of the stage a second.
const WALKING_SPEED: f32 = 42.0;
const WALK_SECONDS: [f32; 2] = [0.3, 1.1];
/// Where each wing is.
const WINGS: [f32; 2] = [-14.0, 114.0];
const FADE_SECONDS: f32 = 0.25;
const SHAKE_SECONDS: f32 = 0.45;
const FLASH_SECONDS: f32 = 0.6;
/// No gesture takes longer.
const GESTURE: Duration = Duration::from_millis(1_300);
const BEATS_A_SECOND: f32 = 1.6;
/// How many of a place's units go by as the view moves a hundredth of the stage.
const PLACE_UNITS: f32 = 1.16;

#[derive(Clone)]
pub(crate) struct Staging {
    scenery: String,
    /// How far along it the stage is, in its own units.
    along: f32,
    still: Vec<String>,
    players: Vec<Player>,
    /// Poses that the choices so far call for, taken by whoever or whatever has them.
    pub carried: Vec<&'static str>,
    pan: Glide,
    opened: Instant,
    cut: Instant,
    shaken: Option<Instant>,
    flashed: Option<Instant>,
    busy_until: Instant,
}

#[derive(Clone)]
struct Player {
    role: Role,
    glide: Glide,
    size: f32,
    facing: f32,
    /// When it began to fade in, and out.
    came: Option<Instant>,
    went: Option<Instant>,
    /// With how many lines have begun since.
    mood: Option<(Mood, u8)>,
    poses: Vec<String>,
    kept: (String, Instant),
    gesture: Option<(String, Instant)>,
}

/// From one place, across and up, to another.
#[derive(Clone, Copy)]
struct Glide {
    ends: [[f32; 2]; 2],
    since: Instant,
}

impl Glide {
    fn resting(at: [f32; 2], since: Instant) -> Self {
        Self { ends: [at; 2], since }
    }

    /// From 0, and past 1 once it has arrived.
    fn along(self, at: Instant) -> f32 {
        let seconds = (self.ends[1][0] - self.ends[0][0]).abs() / WALKING_SPEED;
        (at - self.since).as_secs_f32() / seconds.clamp(WALK_SECONDS[0], WALK_SECONDS[1])
    }

    fn place(self, at: Instant) -> [f32; 2] {
        let ([from, to], along) = (self.ends, ease_in_out(self.along(at)));
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along)
    }

    fn on_to(self, to: [f32; 2], now: Instant) -> Self {
        Self { ends: [self.place(now), to], since: now }
    }
}

impl Staging {
    pub fn new(scenery: &str, now: Instant) -> Self {
        Self {
            scenery: scenery.into(),
            along: 0.0,
            still: Vec::new(),
            players: Vec::new(),
            carried: Vec::new(),
            pan: Glide::resting([0.0; 2], now),
            opened: now,
            cut: now,
            shaken: None,
            flashed: None,
            busy_until: now + GESTURE,
        }
    }

    /// Puts Pip before a section's foe, unless a scene has just left its own picture.
    pub fn face_off(&mut self, section: &Section, now: Instant) {
        let is_bare = self.players.is_empty() && self.still.is_empty();
        if let Some(foe) = section.foe.filter(|_| is_bare) {
            let size = if section.kind == Kind::Boss { 1.55 } else { 0.85 };
            let marks = [Mark::at(28.0), Mark { size, ..Mark::at(72.0) }];
            for (who, mark) in [Speaker::Pip.id(), foe.id()].into_iter().zip(marks) {
                self.follow(&Direction::Actor(Role(who, 1), Deed::Put(mark)), now);
            }
        }
    }

    /// Ends the last line's gestures. A mood outlasts its line by one.
    pub fn next_line(&mut self) {
        for player in &mut self.players {
            player.gesture = None;
            player.mood = player.mood.filter(|(_, lines)| *lines == 0).map(|(mood, _)| (mood, 1));
        }
    }

    pub fn set_mood(&mut self, speaker: Speaker, mood: Mood) {
        let own = self.players.iter_mut().filter(|player| player.role.0 == speaker.id());
        own.for_each(|player| player.mood = Some((mood, 0)));
    }

    pub fn is_bareheaded(&self, speaker: Speaker) -> bool {
        let own = self.players.iter().filter(|player| player.role.0 == speaker.id());
        own.flat_map(|player| &player.poses).any(|pose| pose == "bareheaded")
    }

    /// Those of the carried poses that a puppet has.
    fn carried_by(&self, puppet: Option<(&str, &'static Puppet)>) -> impl Iterator<Item = String> {
        let puppet = puppet.map(|(_, puppet)| puppet);
        let own = self.carried.iter().filter(move |pose| puppet.is_some_and(|it| it.can(pose)));
        own.map(ToString::to_string)
    }

    pub fn cut_to(&mut self, across: f32) {
        self.pan = Glide::resting([across, 0.0], self.cut);
    }

    /// Moves the view, so that `across` is at the stage's left edge.
    pub fn pan_to(&mut self, across: f32, now: Instant) {
        (self.pan, self.busy_until) = (self.pan.on_to([across, 0.0], now), now + GESTURE);
    }

    /// Returns whether it could be followed: an actor must be on the stage to be directed.
    pub fn follow(&mut self, direction: &Direction, now: Instant) -> bool {
        self.busy_until = now + GESTURE;
        match direction {
            Direction::Place(name, along) => {
                let (opened, carried) = (self.opened, std::mem::take(&mut self.carried));
                *self = Self { opened, carried, along: *along, ..Self::new(name, now) }
            }
            Direction::Still(words) => {
                if words.first() != self.still.first() {
                    self.cut = now;
                }
                self.still.clone_from(words);
            }
            Direction::Shake => self.shaken = Some(now),
            Direction::Flash => self.flashed = Some(now),
            Direction::Actor(role, deed) => return self.act(*role, deed, now),
            Direction::Sound(..) | Direction::Music(_) | Direction::Knock | Direction::Credits => {}
        }
        true
    }

    fn act(&mut self, role: Role, deed: &Deed, now: Instant) -> bool {
        if let Deed::Put(mark) | Deed::Enter(mark) = deed {
            self.players.retain(|player| player.role != role);
            // One who is there as the scene opens comes up with the lights.
            let came = (now > self.cut).then_some(now);
            let mut player = Player { came, ..Player::new(role, *mark, now) };
            if let Deed::Enter(_) = deed {
                let wing = usize::from(mark.across > 56.0 && !is_in_the_band(role));
                player.glide.ends[0][0] = WINGS[wing];
                player.came = None;
                player.turn([1.0, -1.0][wing]);
            }
            self.players.push(player);
            return true;
        }
        let is_there = |player: &&mut Player| player.role == role && player.went.is_none();
        let Some(player) = self.players.iter_mut().find(is_there) else { return false };
        match deed {
            Deed::Move(mark) => player.glide = player.glide.on_to([mark.across, mark.up], now),
            Deed::Leave => {
                player.glide = player.glide.on_to([WINGS[1], 0.0], now);
                player.turn(1.0);
            }
            Deed::Exit => player.went = Some(now),
            Deed::Face(way) => player.facing = *way,
            Deed::Do(clip) => player.gesture = Some((clip.clone(), now)),
            Deed::Keep(clip) => player.kept = (clip.clone(), now),
            Deed::Hold(pose) => player.poses.push(pose.clone()),
            Deed::Drop(pose) => player.poses.retain(|held| held != pose),
            Deed::Put(_) | Deed::Enter(_) => {}
        }
        true
    }

    /// `mouth` is whoever's is open. With `is_calm`, everything is where it will end up.
    pub fn theatre(&self, at: Instant, mouth: Option<Speaker>, is_calm: bool) -> Theatre {
        let seconds = if is_calm { 0.0 } else { (at - self.opened).as_secs_f32() };
        let at = if is_calm { self.busy_until + GESTURE } else { at };
        let fading = |since: Option<Instant>, seconds: f32| {
            since.map_or(0.0, |since| (1.0 - (at - since).as_secs_f32() / seconds).max(0.0))
        };
        let (pan, shake) = (self.pan.place(at)[0], fading(self.shaken, SHAKE_SECONDS).powi(2));
        let actor = |(player, index): (&Player, u8)| {
            let shown = player.went.map_or(1.0, |went| fading(Some(went), FADE_SECONDS));
            let opacity = shown.min(1.0 - fading(player.came, FADE_SECONDS));
            let is_talking = mouth.is_some_and(|speaker| speaker.id() == player.role.0);
            let mut actor = player.actor(at, is_talking);
            actor.poses.splice(..0, self.carried_by(puppet(actor.who)));
            // Nobody breathes in step with a neighbour.
            actor.beats += seconds * BEATS_A_SECOND + f32::from(index) * 0.37;
            (opacity > 0.0).then_some(Actor { across: actor.across - pan, opacity, ..actor })
        };
        let drawing = self.still.first().and_then(|name| still(name));
        Theatre {
            scenery: self.scenery.clone(),
            travelled: self.along + pan * PLACE_UNITS,
            actors: self.players.iter().zip(0..).filter_map(actor).collect(),
            still: self.still.iter().cloned().chain(self.carried_by(drawing)).collect(),
            seconds,
            shake: [(seconds * 55.0).cos() * shake, (seconds * 71.0).sin() * shake],
            flash: fading(self.flashed, FLASH_SECONDS),
            dark: fading(Some(self.cut), FADE_SECONDS),
            is_busy: at < self.busy_until,
        }
    }
}

fn is_in_the_band(role: Role) -> bool {
    Speaker::ALL[..3].iter().any(|speaker| speaker.id() == role.0)
}

impl Player {
    fn new(role: Role, Mark { across, up, size, facing }: Mark, now: Instant) -> Self {
        Self {
            role,
            glide: Glide::resting([across, up], now),
            size,
            facing,
            came: None,
            went: None,
            mood: None,
            poses: Vec::new(),
            kept: ("idle".into(), now),
            gesture: None,
        }
    }

    /// Only people walk. Foes and props are drawn as they are seen, lettering and all.
    fn walks(&self) -> bool {
        puppet(self.role.0).is_some_and(|(_, puppet)| puppet.can("walk"))
    }

    fn turn(&mut self, way: f32) {
        if self.walks() {
            self.facing = way;
        }
    }

    fn actor(&self, at: Instant, is_talking: bool) -> Actor {
        let ([across, up], [from, to]) = (self.glide.place(at), self.glide.ends);
        let (clip, since) = self.gesture.as_ref().unwrap_or(&self.kept);
        let age = (at - *since).as_secs_f32();
        let is_walking = from[0] != to[0] && self.glide.along(at) < 1.0 && self.walks();
        let mood = self.mood.map_or(Mood::Calm, |(mood, _)| mood).name();
        let face = [mood].into_iter().chain(is_talking.then_some("talk")).map(String::from);
        Actor {
            who: self.role.0,
            across,
            up,
            size: self.size,
            facing: if is_walking { (to[0] - from[0]).signum() } else { self.facing },
            opacity: 1.0,
            poses: self.poses.iter().cloned().chain(face).collect(),
            clip: if is_walking { "walk".into() } else { clip.clone() },
            age,
            beats: if is_walking { (at - self.glide.since).as_secs_f32() } else { 0.0 },
        }
    }
}
