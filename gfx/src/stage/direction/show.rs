//! What each screen asks of the stage, the lights and the crowd.

use downbeat_content::fighters::Costume;
use downbeat_view::{Acting, Crowd, DuelScene, LaneScene, Outcome, Screen, Shot, View};
use downbeat_view::{Clip, Ending, Fighter, Flash, Passage, Side, Stage};
use downbeat_view::{LIMELIGHT_PLACE, Theatre};
use downbeat_view::{ease_out, facing, palette};
use glam::{Vec3, vec3};

use super::theatre;

/// The middle of the rail that the limelight's lamp runs along.
pub const GANTRY: Vec3 = vec3(0.0, 5.5, -2.7);
/// How far from the middle each fighter stands in a duel, in metres.
pub const MARK: f32 = 1.3;
/// And beside the road, where no pose reaches the widest one.
const ROADSIDE: Vec3 = vec3(3.3, 0.0, 0.0);
/// Out of sight, for a fighter who is not in a scene.
const WINGS: Vec3 = vec3(0.0, 0.0, 40.0);
/// A combo from which they play along.
const PLAYING_COMBO: i64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Performer {
    pub fighter: Fighter,
    pub costume: Costume,
    pub acting: Acting,
    pub previous: Acting,
}

#[derive(Clone, Debug)]
pub struct Show {
    /// `None` is the plain stadium, in one of its sizes.
    pub stage: Option<Stage>,
    pub cast: Option<[Performer; 2]>,
    /// Where the right fighter stands. The left one mirrors it.
    pub mark: Vec3,
    /// In place of that, in a scene of the story: where each stands, and which way it faces.
    pub blocking: Option<[(Vec3, f32); 2]>,
    /// The left and the right side's colours.
    pub teams: [Vec3; 2],
    /// From -1, when the left side has all the light and the crowd, to 1.
    pub favour: f32,
    /// How bright the limelight is, from 0 to 1, like `house` and `exposure`.
    pub limelight: f32,
    /// The lights of the stadium and the set.
    pub house: f32,
    pub exposure: f32,
    /// How much the left third is darkened for a menu.
    pub calm: f32,
    pub crowd: Crowd,
    /// The angle that a stadium wave has reached, and its height from 0 to 1.
    pub wave: [f32; 2],
    pub beats: f32,
    pub throb: f32,
    pub seconds: f32,
    /// The song's shape: -1 in a rest, 0 in a verse and 1 in a chorus.
    pub lift: f32,
    /// False with reduced motion, when nothing may sweep, chase or flare.
    pub is_lively: bool,
}

pub fn rgb(colour: palette::Rgb) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}

impl Performer {
    /// They play while the combo holds, and each stumbles at a miss on their own side of the road.
    fn beside_road(side: Side, lanes: &LaneScene, view: &View) -> Self {
        let (groove, beats) = (Acting::idle(view.pulse.beats), view.pulse.beats);
        let is_own = |flash: &&Flash| {
            (2 * usize::from(flash.lane) < lanes.keys.len()) == (side == Side::One)
        };
        let is_miss = |flash: &&Flash| flash.is_fault();
        let miss = lanes.flashes.iter().filter(is_own).find(is_miss).map(|flash| flash.age * 2.0);
        let (clip, beats) = match (lanes.ending, miss) {
            (Some((Ending::Cleared, age)), _) => (Clip::Win, age * 2.0),
            (Some((Ending::Failed, age)), _) => (Clip::Loss, age * 2.0),
            _ if view.look.reduced_motion => (groove.clip, groove.beats),
            (_, Some(beats)) if beats < Clip::Stumble.beats() => (Clip::Stumble, beats),
            _ if lanes.combo >= PLAYING_COMBO => (Clip::Solo, beats.rem_euclid(1.0) as f32),
            _ => (groove.clip, groove.beats),
        };
        let acting = Acting { clip, beats };
        let previous = if clip == Clip::Solo { acting } else { groove };
        Self { fighter: Fighter::default_pair()[side], costume: Costume::Classic, acting, previous }
    }
}

impl Show {
    pub fn of(view: &View) -> Self {
        let idle = Self::idle(view);
        let groove = Acting::idle(view.pulse.beats);
        let performer = |fighter, acting| Performer {
            fighter,
            costume: Costume::Classic,
            acting,
            previous: groove,
        };
        let grooving = |fighters: [Fighter; 2]| fighters.map(|it| performer(it, groove));
        let apart = Vec3::X * 2.6;
        match &view.screen {
            Screen::Duel(duel) => idle.duel(duel, view.look.reduced_motion),
            Screen::Lanes(lanes) => idle.lanes(lanes, view),
            Screen::Title(_) => Self {
                calm: 1.0,
                limelight: 1.0,
                mark: Vec3::X * 1.12,
                ..idle.starring(grooving(Fighter::default_pair()))
            },
            Screen::Versus(versus) => {
                let acting = |side| versus.acting(side, view.age, view.pulse.beats);
                let cast = Side::BOTH.map(|side| {
                    let corner = &versus.corners[side];
                    Performer { costume: corner.costume, ..performer(corner.fighter, acting(side)) }
                });
                let lit = versus.picking.or(versus.winner);
                let (favour, limelight) = lit.map_or((0.0, 0.0), |side| (-facing(side), 1.0));
                let stage = Some(versus.stage);
                Self { stage, mark: apart, house: 0.85, favour, limelight, ..idle.starring(cast) }
            }
            Screen::Results(results) => match &results.outcome {
                Outcome::Duel(result) => {
                    let cast = Side::BOTH.map(|it| Performer {
                        costume: result.costumes[it],
                        ..performer(result.fighters[it], result.acting(it, view.age))
                    });
                    let crowd = Crowd { energy: 1.0, cheer_age: Some(view.age), ..idle.crowd };
                    let favour = -facing(result.winner);
                    Self {
                        stage: result.stage,
                        mark: apart,
                        favour,
                        limelight: 1.0,
                        house: 0.75,
                        crowd,
                        ..idle.starring(cast)
                    }
                }
                Outcome::Lanes(_) => Self { exposure: 0.5, ..idle },
            },
            Screen::Dialogue(_) | Screen::Street(_) | Screen::Victory(_) => {
                view.screen.theatre().into_iter().fold(idle, Self::scene)
            }
            Screen::Songs(_)
            | Screen::Profile(_)
            | Screen::Menu(_)
            | Screen::Map(_)
            | Screen::Room(_)
            | Screen::SideBySide(_) => Self { exposure: 0.5, ..idle },
            Screen::Calibration(_) => {
                Self { exposure: 0.35, beats: 0.0, throb: 0.0, crowd: Crowd::default(), ..idle }
            }
        }
    }

    fn idle(view: &View) -> Self {
        Self {
            stage: None,
            cast: None,
            mark: Vec3::X * MARK,
            blocking: None,
            teams: palette::sides(Fighter::default_pair()).map(rgb),
            favour: 0.0,
            limelight: 0.0,
            house: 1.0,
            exposure: 1.0,
            calm: 0.0,
            crowd: Crowd { energy: 0.4, ..Crowd::default() },
            wave: [0.0; 2],
            beats: wrapped(view.pulse.beats),
            throb: view.pulse.throb,
            seconds: wrapped(view.age.into()),
            lift: 0.0,
            is_lively: !view.look.reduced_motion,
        }
    }

    fn scene(self, scene: &Theatre) -> Self {
        let parts = Fighter::default_pair().map(|fighter| {
            let actor = scene.fighters().find(|(own, _)| *own == fighter).map(|(_, actor)| actor);
            let acting = actor.map_or(Acting::idle(0.0), |actor| actor.acting());
            let previous = Acting::idle(actor.map_or(0.0, |actor| actor.beats.into()));
            let place = actor.map_or((WINGS, 1.0), |actor| (theatre::stand(actor), actor.facing));
            (Performer { fighter, costume: Costume::Classic, acting, previous }, place)
        });
        Self {
            blocking: Some(parts.map(|(_, place)| place)),
            limelight: f32::from(scene.scenery == LIMELIGHT_PLACE),
            house: 0.6,
            // The crowd has not been allowed to make a sound for a year.
            crowd: Crowd::default(),
            ..self.starring(parts.map(|(performer, _)| performer))
        }
    }

    fn starring(self, cast: [Performer; 2]) -> Self {
        let teams = palette::sides(cast.map(|performer| performer.fighter)).map(rgb);
        Self { cast: Some(cast), teams, ..self }
    }

    fn duel(self, duel: &DuelScene, reduced_motion: bool) -> Self {
        let cast = duel.fighters.each_ref().map(|it| Performer {
            fighter: it.fighter,
            costume: it.costume,
            acting: it.acting,
            previous: it.previous,
        });
        // The house dips for a finisher, which is too sudden a change for reduced motion.
        let finishing = duel.impacts.iter().filter(|_| !reduced_motion).filter_map(|impact| {
            impact.winning()?.1.finisher.map(|_| 1.0 - (impact.age_beats / 1.2).min(1.0).powi(3))
        });
        let hush = finishing.fold(if duel.solo.is_some() { 0.5 } else { 0.0 }, f32::max);
        let show = Self {
            stage: duel.stage,
            // Steep in the middle, so that even a small lead shows.
            favour: ease_out(duel.limelight.abs()).copysign(duel.limelight),
            limelight: 1.0,
            house: 0.92 - 0.42 * hush,
            crowd: duel.crowd,
            wave: match duel.shot {
                // It overtakes the camera that sweeps the stands between rounds.
                Shot::Sweep { progress, amount } => [1.7 - 3.4 * progress, amount],
                _ => [0.0; 2],
            },
            beats: wrapped(duel.beats),
            seconds: wrapped(duel.seconds),
            ..self.starring(cast)
        };
        if duel.stage.is_some() { show.in_passage(duel.passage) } else { show }
    }

    /// The house lights and the crowd rise for a chorus and sink for a rest. The limelight stays.
    fn in_passage(self, passage: Passage) -> Self {
        let (lift, brightening, energy) = match passage {
            Passage::Rest => (-1.0, -0.42, 0.0),
            Passage::Verse => (0.0, 0.0, self.crowd.energy),
            Passage::Fill => (0.4, 0.06, self.crowd.energy.max(0.6)),
            Passage::Chorus => (1.0, 0.22, 1.0),
        };
        // A cue comes all at once, so reduced motion has less of it.
        let house = self.house * (1.0 + brightening * if self.is_lively { 1.0 } else { 0.4 });
        Self { lift, house, crowd: Crowd { energy, ..self.crowd }, ..self }
    }

    /// The beats that lights swing by. With reduced motion they stand still.
    pub fn swing_beats(&self) -> f32 {
        if self.is_lively { self.beats } else { 1.0 }
    }

    fn lanes(self, lanes: &LaneScene, view: &View) -> Self {
        let energy = (lanes.combo as f32 / 60.0).min(1.0);
        let perform = |side| Performer::beside_road(side, lanes, view);
        Self {
            cast: Some(Side::BOTH.map(perform)),
            mark: ROADSIDE,
            teams: [palette::CYAN, palette::MAGENTA].map(rgb),
            house: 0.6 + 0.15 * energy,
            crowd: Crowd { energy, ..Crowd::default() },
            seconds: wrapped(lanes.seconds),
            ..self
        }
    }

    /// Whether the two look alike, down to their costumes.
    pub fn is_mirror_match(&self) -> bool {
        self.cast.is_some_and(|[left, right]| {
            left.fighter == right.fighter && left.costume == right.costume
        })
    }

    pub fn stand(&self, side: Side) -> Vec3 {
        self.blocking.map_or(self.mark.with_x(self.mark.x * -facing(side)), |both| both[side].0)
    }

    pub fn facing(&self, side: Side) -> f32 {
        self.blocking.map_or(facing(side), |both| both[side].1)
    }

    /// The middle of the limelight's pool on the deck, and its radius.
    pub fn pool(&self) -> (Vec3, f32) {
        (Vec3::X * self.favour * (self.mark.x + 0.2), 1.7 - 0.4 * self.favour.abs())
    }

    /// The lamp that throws the limelight.
    pub fn follow_spot(&self) -> Vec3 {
        GANTRY + self.pool().0 * 1.3
    }

    /// Where the sides' colours meet. The leader's takes the whole house only near a win.
    pub fn split(&self) -> f32 {
        -(0.55 * self.favour + 1.1 * self.favour.powi(9))
    }

    /// The colour of the lights at `across`, from -1 on the left to 1. As `team` in `uniforms.wgsl`.
    pub fn team(&self, across: f32) -> Vec3 {
        let right = ((across - self.split()) / 0.12 + 0.5).clamp(0.0, 1.0);
        self.teams[0].lerp(self.teams[1], right)
    }
}

/// Small enough to stay exact in an `f32`, and a whole number of every loop's beats.
fn wrapped(time: f64) -> f32 {
    (time + 64.0).rem_euclid(4096.0) as f32
}
