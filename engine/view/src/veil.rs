//! What the hidden and sudden mods leave in sight. Places are a note's `ahead`.

/// With hidden, a note fades out between these places, and with sudden it fades in between those.
const HIDDEN: [f32; 2] = [0.24, 0.4];
const SUDDEN: [f32; 2] = [0.56, 0.72];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Veil {
    pub hidden: bool,
    pub sudden: bool,
}

impl Veil {
    /// From 0 where nothing is seen to 1.
    pub fn opacity(self, ahead: f32) -> f32 {
        let across = |[near, far]: [f32; 2]| ((ahead - near) / (far - near)).clamp(0.0, 1.0);
        let hidden = if self.hidden { across(HIDDEN) } else { 1.0 };
        let sudden = if self.sudden { 1.0 - across(SUDDEN) } else { 1.0 };
        hidden.min(sudden)
    }

    /// The part of a stretch that is more seen than not, nearest end first.
    pub fn clip(self, [one, other]: [f32; 2]) -> Option<[f32; 2]> {
        let middle = |[near, far]: [f32; 2]| near.midpoint(far);
        let (near, far) = (one.min(other), one.max(other));
        let near = if self.hidden { near.max(middle(HIDDEN)) } else { near };
        let far = if self.sudden { far.min(middle(SUDDEN)) } else { far };
        (near < far).then_some([near, far])
    }
}
