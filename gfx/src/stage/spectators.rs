//! The spectators' sheet: a row for each build, and four frames of each of five clips.
//!
//! Its channels are the whole figure, bare skin, the glow stick, and the part in shade.

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Sheet};

const CELL: [usize; 2] = [56, 80];
const REACH: f32 = 0.14;
const FRAMES: usize = 4;

#[derive(Clone, Copy)]
enum Hair {
    Crop,
    Afro,
    Long,
    Spikes,
    Cap,
    Buns,
    Ponytail,
    Hood,
}

/// Half the width of the shoulders, the head's radius, and what is on the head.
const BUILDS: [(f32, f32, Hair); 8] = [
    (0.19, 0.115, Hair::Crop),
    (0.16, 0.11, Hair::Afro),
    (0.135, 0.11, Hair::Long),
    (0.165, 0.11, Hair::Spikes),
    (0.225, 0.12, Hair::Cap),
    (0.13, 0.115, Hair::Buns),
    (0.145, 0.105, Hair::Ponytail),
    (0.2, 0.11, Hair::Hood),
];

/// In the order that `crowd.wgsl` counts them.
#[derive(Clone, Copy)]
enum Clip {
    Clap,
    Pump,
    Wave,
    Cheer,
    Groan,
}

const CLIPS: [Clip; 5] = [Clip::Clap, Clip::Pump, Clip::Wave, Clip::Cheer, Clip::Groan];

struct Stance {
    head: Vec2,
    /// The elbow and hand of the left arm, then of the right.
    arms: [[Vec2; 2]; 2],
    /// The way that each hand's glow stick points.
    sticks: [Option<Vec2>; 2],
}

impl Clip {
    /// `swing` goes from 0 to 1 through the frames.
    fn stance(self, swing: f32) -> Stance {
        let both =
            |elbow: Vec2, hand: Vec2| [[elbow, hand].map(|it| vec2(-it.x, it.y)), [elbow, hand]];
        let resting = [vec2(-0.29, -0.14), vec2(-0.2, -0.34)];
        let lean = swing * 2.0 - 1.0;
        match self {
            Self::Clap => Stance {
                head: vec2(0.0, 0.33 + 0.02 * swing),
                arms: both(vec2(0.27 + 0.05 * swing, -0.1), vec2(0.04 + 0.24 * swing, 0.1)),
                sticks: [None; 2],
            },
            Self::Pump => Stance {
                head: vec2(-0.02, 0.32 + 0.03 * swing),
                arms: [
                    resting,
                    [
                        vec2(0.28 + 0.09 * swing, 0.36 - 0.26 * swing),
                        vec2(0.3, 0.61 - 0.26 * swing),
                    ],
                ],
                sticks: [None, Some(Vec2::from_angle(1.4 + 0.5 * swing))],
            },
            Self::Wave => Stance {
                head: vec2(0.025 * lean - 0.02, 0.35),
                arms: [resting, [vec2(0.26 + 0.05 * lean, 0.36), vec2(0.22 + 0.15 * lean, 0.6)]],
                sticks: [None, Some(Vec2::from_angle(1.72 - 0.7 * lean))],
            },
            Self::Cheer => Stance {
                head: vec2(0.0, 0.36),
                arms: both(
                    vec2(0.29 + 0.05 * swing, 0.37 - 0.06 * swing),
                    vec2(0.33 + 0.1 * swing, 0.61 - 0.07 * swing),
                ),
                sticks: [-1.0, 1.0].map(|side| Some(vec2(side * 0.4 * swing, 1.0).normalize())),
            },
            Self::Groan => Stance {
                head: vec2(0.025 * lean, 0.25),
                arms: both(vec2(0.35, 0.22), vec2(0.11, 0.34)),
                sticks: [None; 2],
            },
        }
    }
}

pub fn sheet() -> Sheet {
    let columns = CLIPS.len() * FRAMES;
    let mut sheet = Sheet::new(CELL, [columns, BUILDS.len()], 4);
    for cell in 0..columns * BUILDS.len() {
        let stance =
            CLIPS[cell % columns / FRAMES].stance((cell % FRAMES) as f32 / (FRAMES - 1) as f32);
        let [mut whole, mut skin, mut stick, mut shade] =
            [(); 4].map(|()| Canvas::new(CELL, REACH));
        let build = BUILDS[cell / columns];
        figure(&mut whole, build, &stance, Vec2::ZERO);
        // What the same figure, moved away from the light, leaves uncovered is its lit rim.
        figure(&mut shade, build, &stance, vec2(0.014, -0.036));
        skin.disc(stance.head - Vec2::Y * 0.025, build.1 * 0.84);
        for ([elbow, hand], pointing) in stance.arms.into_iter().zip(stance.sticks) {
            skin.stroke(&[elbow.extend(0.045), hand.extend(0.052)]);
            if let Some(pointing) = pointing {
                stick.stroke(&[0.07, 0.27].map(|along| (hand + pointing * along).extend(0.024)));
            }
        }
        for (channel, canvas) in [whole, skin, stick, shade].iter().enumerate() {
            canvas.print(&mut sheet, cell, channel);
        }
    }
    sheet
}

fn figure(
    canvas: &mut Canvas,
    (width, skull, hair): (f32, f32, Hair),
    stance: &Stance,
    shift: Vec2,
) {
    let mut line = |points: &[(Vec2, f32)]| {
        canvas.stroke(
            &points.iter().map(|&(at, radius)| (at + shift).extend(radius)).collect::<Vec<_>>(),
        );
    };
    let head = stance.head;
    line(&[(vec2(0.0, 0.1), 0.05), (head, 0.045)]);
    line(&[(head - Vec2::Y * 0.025, skull * 0.85), (head, skull)]);
    line(&[(vec2(0.0, 0.15 - width), width), (vec2(0.0, -0.35), width * 0.85)]);
    for (side, [elbow, hand]) in [-1.0, 1.0].into_iter().zip(stance.arms) {
        let shoulder = vec2(side * width * 0.85, 0.1);
        line(&[(vec2(0.0, 0.11), 0.06), (shoulder, 0.068), (elbow, 0.048), (hand, 0.04)]);
        line(&[(hand, 0.054); 2]);
    }
    let mut lock = |from: [f32; 3], to: [f32; 3]| {
        line(&[from, to].map(|[x, y, radius]| (head + vec2(x, y), radius)))
    };
    match hair {
        Hair::Crop => lock([-0.04, 0.06, 0.08], [0.07, 0.1, 0.05]),
        Hair::Afro => lock([-0.02, 0.06, 0.16], [0.02, 0.06, 0.16]),
        Hair::Long => lock([0.0, 0.02, 0.125], [0.0, -0.12, 0.145]),
        Hair::Spikes => [-0.15, -0.06, 0.05, 0.14].into_iter().for_each(|x: f32| {
            lock([x * 0.4, 0.05, 0.055], [x, 0.26 - x.abs() * 0.6, 0.005]);
        }),
        Hair::Cap => lock([-0.05, 0.06, 0.07], [0.2, 0.05, 0.018]),
        Hair::Buns => {
            [-0.11, 0.11].into_iter().for_each(|x| lock([x, 0.11, 0.06], [x, 0.11, 0.06]))
        }
        Hair::Ponytail => lock([-0.11, 0.1, 0.055], [-0.19, -0.1, 0.02]),
        Hair::Hood => lock([0.0, -0.02, 0.145], [0.0, 0.08, 0.1]),
    }
}
