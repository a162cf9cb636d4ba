//! A glTF file's animations, matched to our clips by name and stretched to their beats.

use anyhow::{Context, ensure};
use downbeat_view::{Acting, Clip, ease_in_out};
use glam::{Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::{Animation, Document};

use super::nodes::Local;
use crate::fighters::playback;

/// Over all clips. Motion capture has a key for every joint on every frame.
const KEYS_MAX: usize = 10_000_000;

/// The keys of one property of one node.
struct NodeTrack {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    seconds: Vec<f32>,
    /// A cubic spline has three to a key: the tangent in, the value and the tangent out.
    values: Vec<Vec4>,
}

/// The tracks of each clip, which are none where the file lacks it.
pub struct Animations(Vec<Vec<NodeTrack>>);

/// Some exporters put the armature's name first, as in "Armature|jab".
pub fn named<'a>(document: &'a Document, name: &str) -> Option<Animation<'a>> {
    document.animations().find(|animation| {
        let own = animation.name().and_then(|own| own.rsplit('|').next());
        own.is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
    })
}

impl Animations {
    /// Takes each clip's name, and the animation that is to play it.
    pub fn read<const N: usize>(
        chosen: [(&str, Option<Animation>); N],
        blob: &[u8],
    ) -> anyhow::Result<Self> {
        let (mut clips, mut values) = (Vec::new(), 0);
        for (name, found) in chosen {
            let mut tracks = Vec::new();
            for channel in found.iter().flat_map(Animation::channels) {
                values += channel.sampler().output().count();
                ensure!(values <= KEYS_MAX, "its animations have over {KEYS_MAX} keys");
                tracks
                    .extend(NodeTrack::read(&channel, blob).with_context(|| format!("in {name}"))?);
            }
            clips.push(tracks);
        }
        Ok(Self(clips))
    }

    pub fn at(&self, acting: Acting, rest: &[Local]) -> Vec<Local> {
        let is_missing = self.0[acting.clip.index()].is_empty();
        let acting = if is_missing { Acting { clip: Clip::Idle, ..acting } } else { acting };
        let share = playback::playhead(acting) / acting.clip.beats();
        self.partway(acting.clip.index(), share, rest)
    }

    /// `share` goes from 0 at a clip's first key to 1 at its last.
    pub fn partway(&self, clip: usize, share: f32, rest: &[Local]) -> Vec<Local> {
        let tracks = &self.0[clip];
        let times =
            || tracks.iter().flat_map(|it| [it.seconds[0], it.seconds[it.seconds.len() - 1]]);
        let (start, end) = (times().fold(f32::MAX, f32::min), times().fold(0.0, f32::max));
        let second = start + (end - start) * share;
        let mut locals = rest.to_vec();
        for track in tracks {
            let (value, local) = (track.at(second), &mut locals[track.node]);
            match track.property {
                Property::Translation => local.shift = value.truncate(),
                Property::Rotation => local.turn = Quat::from_vec4(value.normalize_or(Vec4::W)),
                Property::Scale | Property::MorphTargetWeights => local.size = value.truncate(),
            }
        }
        locals
    }
}

impl NodeTrack {
    /// Morph targets are left out.
    fn read(channel: &gltf::animation::Channel, blob: &[u8]) -> anyhow::Result<Option<Self>> {
        let reader = channel.reader(|_| Some(blob));
        let keys = reader.read_inputs().zip(reader.read_outputs());
        let (seconds, outputs) = keys.context("its keys lie outside the file")?;
        let values: Vec<_> = match outputs {
            ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => {
                values.map(|value| Vec3::from(value).extend(0.0)).collect()
            }
            ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
            ReadOutputs::MorphTargetWeights(_) => return Ok(None),
        };
        let (seconds, interpolation): (Vec<_>, _) =
            (seconds.collect(), channel.sampler().interpolation());
        let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let is_sound = values.len() == seconds.len() * each
            && values.iter().all(|value| value.is_finite())
            && seconds.iter().all(|second| second.is_finite())
            && seconds.is_sorted();
        ensure!(is_sound, "its keys are out of order, incomplete or not numbers");
        let (node, property) = (channel.target().node().index(), channel.target().property());
        Ok(Some(Self { node, property, interpolation, seconds, values }))
    }

    fn at(&self, second: f32) -> Vec4 {
        let passed = self.seconds.partition_point(|key| *key <= second);
        let (from, to) = (passed.saturating_sub(1), passed.min(self.seconds.len() - 1));
        let span = self.seconds[to] - self.seconds[from];
        let t = if span > 0.0 { (second - self.seconds[from]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [from, to].map(|key| Quat::from_vec4(self.values[key]));
                from.slerp(to, t).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::CubicSpline => {
                let (from, to) = (&self.values[from * 3..], &self.values[to * 3..]);
                from[1].lerp(to[1], ease_in_out(t))
                    + (from[2] * (1.0 - t) - to[0] * t) * (span * t * (1.0 - t))
            }
        }
    }
}
