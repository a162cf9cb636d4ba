//! What the hidden and sudden mods, and a boss's tricks, leave in sight. Places are a note's `ahead`.

/// With hidden, a note fades out between these places, and with sudden it fades in between those.
const HIDDEN: [f32; 2] = [0.24, 0.4];
const SUDDEN: [f32; 2] = [0.56, 0.72];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Veil {
    pub hidden: bool,
    pub sudden: bool,
    /// How much of the way fog covers, from the far edge.
    pub fog: f32,
    /// How much of a note that is to be echoed fades out, as it would with hidden.
    pub echo: f32,
}

impl Veil {
    /// From 0 where nothing is seen to 1.
    pub fn opacity(self, ahead: f32) -> f32 {
        let across = |[near, far]: [f32; 2]| ((ahead - near) / (far - near)).clamp(0.0, 1.0);
        let hidden = if self.hidden { across(HIDDEN) } else { 1.0 };
        let sudden = if self.sudden { 1.0 - across(SUDDEN) } else { 1.0 };
        let fog =
            if self.fog > 0.0 { 1.0 - across([0.92 - self.fog, 1.0 - self.fog]) } else { 1.0 };
        hidden.min(sudden).min(fog).min(1.0 - self.echo * (1.0 - across(HIDDEN)))
    }

    /// The part of a stretch that is more seen than not, nearest end first.
    pub fn clip(self, [one, other]: [f32; 2]) -> Option<[f32; 2]> {
        let middle = |[near, far]: [f32; 2]| near.midpoint(far);
        let (near, far) = (one.min(other), one.max(other));
        let near = if self.hidden { near.max(middle(HIDDEN)) } else { near };
        let far = if self.sudden { far.min(middle(SUDDEN)) } else { far };
        let far = if self.fog > 0.0 { far.min(0.96 - self.fog) } else { far };
        (near < far).then_some([near, far])
    }
}
