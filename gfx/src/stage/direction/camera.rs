//! Where the camera stands for each screen and shot.

use downbeat_view::StrikeTiming;
use downbeat_view::{DuelScene, Screen, Shot, View, ease_in_out, facing};
use glam::camera::rh::{proj::directx, view};
use glam::{FloatExt, Quat, Vec3, vec2, vec3};

use super::ambience::Ambience;
use super::show::Show;
use super::theatre;
use crate::gpu::Lens;

/// A fixed camera, in place of the director's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camera {
    Fight,
    Wide,
}

/// A narrower picture keeps this one's width of view, so that nobody is cut off.
const ASPECT_MIN: f32 = 1.6;

#[derive(Clone, Copy, Debug)]
struct Framing {
    eye: Vec3,
    subject: Vec3,
    /// The vertical field of view.
    degrees: f32,
    roll: f32,
    /// How far the house is out of focus, from 0 to 1.
    blur: f32,
}

const FIGHT: Framing = Framing {
    eye: vec3(0.0, 1.05, 6.8),
    subject: vec3(0.0, 1.19, 0.0),
    degrees: 36.0,
    roll: 0.0,
    blur: 1.0,
};
const HIGHWAY: Framing =
    Framing { eye: vec3(0.0, 2.4, 7.0), subject: vec3(0.0, 1.9, 0.0), degrees: 44.0, ..FIGHT };

impl Framing {
    fn toward(self, other: Self, amount: f32) -> Self {
        Self {
            eye: self.eye.lerp(other.eye, amount),
            subject: self.subject.lerp(other.subject, amount),
            degrees: self.degrees.lerp(other.degrees, amount),
            roll: self.roll.lerp(other.roll, amount),
            blur: self.blur.lerp(other.blur, amount),
        }
    }

    /// From over the stands, with most of the house in view.
    fn wide(venue_radius: f32) -> Self {
        let eye = vec3(0.0, 0.35, 0.84) * venue_radius;
        Self { eye, subject: Vec3::Y * 0.05 * venue_radius, degrees: 60.0, roll: 0.0, blur: 0.0 }
    }

    /// A crane that swings across the front of the stage, over the pit.
    fn sweep(progress: f32, show: &Show, venue_radius: f32) -> Self {
        let crane = Ambience::of(show.stage).crane;
        let swing = ease_in_out(progress) * 2.0 - 1.0;
        let boom = (crane.eye - Vec3::Y * swing * swing) * (venue_radius / crane.room).min(1.0);
        let eye = Quat::from_rotation_y(swing * crane.swing) * boom;
        Self { eye, subject: Vec3::Y * crane.subject, degrees: 54.0, roll: swing * 0.05, blur: 0.0 }
    }

    fn duel(duel: &DuelScene, show: &Show, venue_radius: f32) -> Self {
        let lean = Vec3::X * show.favour * 0.12;
        let fight = Self { eye: FIGHT.eye - lean * 2.0, subject: FIGHT.subject + lean, ..FIGHT };
        match duel.shot {
            Shot::Fight => fight,
            Shot::PushIn { on, amount } => {
                let side = -facing(on);
                let (eye, subject) = (vec3(1.3 * side, 0.7, 5.7), vec3(0.25 * side, 1.33, 0.0));
                fight.toward(Self { eye, subject, roll: 0.05 * side, ..FIGHT }, amount)
            }
            Shot::Sweep { progress, amount } => {
                fight.toward(Self::sweep(progress, show, venue_radius), amount)
            }
        }
    }

    /// Knocks the camera the way that each on-beat blow travels.
    fn shaken(mut self, duel: &DuelScene) -> Self {
        for impact in &duel.impacts {
            let Some((side, strike)) = impact.winning() else { continue };
            if strike.timing != StrikeTiming::OffBeat {
                let force = (impact.exchange.pull as f32 / 1000.0).min(2.5);
                let fading = force * (1.0 - impact.age / 0.28).max(0.0).powi(2);
                let jolt =
                    vec3(facing(side) * (impact.age * 55.0).cos(), (impact.age * 71.0).sin(), 0.0);
                self.subject += jolt * 0.03 * fading;
                self.degrees -= 0.6 * fading;
            }
        }
        self
    }

    /// Level, so that the models stand on the same floor as the flat actors.
    fn scene(shake: [f32; 2], aspect: f32) -> Self {
        let (height, half) = theatre::sight(aspect);
        let subject = vec3(shake[0] * -0.08, height + shake[1] * 0.08, 0.0);
        let degrees = 2.0 * (half / theatre::DISTANCE / widening(aspect)).atan().to_degrees();
        Self { eye: subject.with_z(theatre::DISTANCE), subject, degrees, roll: 0.0, blur: 0.4 }
    }

    fn directed(view: &View, show: &Show, venue_radius: f32) -> Self {
        let drift = if view.look.reduced_motion { 0.0 } else { (view.age * 0.2).sin() };
        match &view.screen {
            Screen::Duel(_) if view.look.reduced_motion => FIGHT,
            Screen::Duel(duel) => Self::duel(duel, show, venue_radius).shaken(duel),
            Screen::Lanes(_) => HIGHWAY,
            Screen::Title(_) => Self {
                eye: vec3(-0.9 + 0.3 * drift, 0.8, 6.5),
                subject: vec3(-1.05, 1.35, 0.0),
                roll: -0.025,
                ..FIGHT
            },
            _ if show.cast.is_some() => {
                Self { eye: FIGHT.eye.with_z(7.2), subject: Vec3::Y * 1.33, ..FIGHT }
            }
            _ => Self { blur: 1.0, ..Self::sweep(0.5 + 0.08 * drift, show, venue_radius) },
        }
    }
}

/// The camera of a view's frame.
pub fn lens(
    view: &View,
    show: &Show,
    fixed: Option<Camera>,
    venue_radius: f32,
    aspect: f32,
) -> Lens {
    let framing = match fixed {
        _ if let Some(scene) = view.screen.theatre() => Framing::scene(scene.shake, aspect),
        Some(Camera::Wide) => Framing::wide(venue_radius),
        Some(Camera::Fight) if !matches!(view.screen, Screen::Lanes(_)) => FIGHT,
        _ => Framing::directed(view, show, venue_radius),
    };
    framed(framing, venue_radius, aspect)
}

/// The lens that the highway is laid out for, whichever one then looks at it.
pub fn highway_lens(aspect: f32) -> Lens {
    framed(HIGHWAY, 100.0, aspect)
}

fn widening(aspect: f32) -> f32 {
    (ASPECT_MIN / aspect).clamp(1.0, 4.0)
}

fn framed(framing: Framing, venue_radius: f32, aspect: f32) -> Lens {
    let Framing { eye, subject, degrees, roll, blur } = framing;
    let forward = (subject - eye).normalize();
    let right = Quat::from_axis_angle(forward, roll) * forward.cross(Vec3::Y).normalize();
    let up = right.cross(forward);
    let half_height = (degrees.to_radians() / 2.0).tan() * widening(aspect);
    let near = eye.length() / 8.0;
    let projection =
        directx::perspective(2.0 * half_height.atan(), aspect, near, venue_radius * 5.0);
    let view_projection = projection * view::look_to_mat4(eye, forward, up);
    let spread = vec2(aspect, 1.0) * half_height;
    Lens { view_projection, eye, right, up, forward, spread, near, blur }
}
