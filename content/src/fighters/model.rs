//! A fighter at rest: arms out, facing +Z, with its left toward +X. Metres and degrees.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Costume;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// Parents come first. A name that ends in `.l` brings a mirrored `.r` with it.
    pub joints: Vec<Joint>,
    pub trails: Vec<ModelTrail>,
    pub paints: BTreeMap<String, Paint>,
    /// What each costume changes of `paints`. One that is left out changes nothing.
    #[serde(default)]
    pub costumes: BTreeMap<Costume, BTreeMap<String, Repaint>>,
    #[serde(rename = "group")]
    pub groups: Vec<PartGroup>,
}

impl Model {
    pub fn wearing(mut self, costume: Costume) -> Self {
        for (name, Repaint(surface, colour, far)) in
            self.costumes.remove(&costume).unwrap_or_default()
        {
            let paint = self.paints.get_mut(&name);
            *paint.unwrap_or_else(|| panic!("no paint is called {name}")) = Paint(surface, colour);
            let parts = self.groups.iter_mut().flat_map(|group| &mut group.parts);
            for part in parts.filter(|part| part.paint == name) {
                part.fade = part.fade.map(|(_, from, to)| (far.unwrap_or(colour), from, to));
            }
        }
        self
    }
}

/// Its name, its parent's name (empty for a root) and its place.
#[derive(Debug, Deserialize)]
pub struct Joint(pub String, pub String, pub [f32; 3]);

/// A chain of joints that trails behind the body: a coat tail, a lock of hair, a cable.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelTrail {
    /// From the root to the free end.
    pub joints: Vec<String>,
    /// From 0, which tilts with the body, to 1, which hangs the same way whatever it does.
    pub hang: f32,
    /// How readily motion and wind swing it.
    pub sway: f32,
}

/// A surface, and its sRGB colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Paint(pub Surface, pub u32);

/// A `Paint`, and then the colour that its parts fade to, if they still do.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Repaint(pub Surface, pub u32, #[serde(default)] pub Option<u32>);

/// In the order of the branches of the window's surface shader.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    #[default]
    Paint,
    Flame,
    Ebony,
    Gold,
    Chrome,
    Satin,
    Porcelain,
    Vinyl,
    Grille,
    Paper,
    Valve,
    Neon,
    Lacquer,
    Denim,
    Ink,
}

/// Parts that share an origin and a skinning.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartGroup {
    /// One joint, or a chain: the skin passes from each to the next at the next one's place.
    pub joints: Vec<String>,
    /// Half the width of that passage.
    #[serde(default)]
    pub soft: f32,
    /// Joints that also drag whatever is within the given distance, such as a mouth's corners.
    #[serde(default)]
    pub pulls: Vec<(String, f32)>,
    #[serde(default)]
    pub at: [f32; 3],
    /// Makes the right side from the left.
    #[serde(default)]
    pub mirror: bool,
    pub parts: Vec<ModelPart>,
}

#[derive(Debug, Deserialize)]
pub struct ModelPart {
    #[serde(flatten)]
    pub form: Form,
    /// For `onto` and the tests.
    pub name: Option<String>,
    pub paint: String,
    /// A second colour, and where it begins and ends: along a loft or lathe, or from a slab's
    /// edge (0) to its middle (1).
    pub fade: Option<(u32, f32, f32)>,
    /// The colour of a slab's back.
    pub lining: Option<u32>,
    /// The paint and radius of a cord round a slab's edge.
    pub piping: Option<(String, f32)>,
    /// Joins the points by straight lines with corners of this radius. Otherwise a smooth curve
    /// passes through them, and a point given twice is a corner.
    pub round: Option<f32>,
    /// The section of a loft or lathe: 2 is an ellipse, and higher is squarer.
    pub square: Option<f32>,
    /// Narrows the section's front by this share, as in a chin.
    #[serde(default)]
    pub keel: f32,
    /// The count and depth of grooves along a loft or lathe.
    pub flutes: Option<(u16, f32)>,
    pub size: Option<[f32; 3]>,
    /// About X, then Y, then Z.
    #[serde(default)]
    pub turn: [f32; 3],
    #[serde(default)]
    pub at: [f32; 3],
    pub repeat: Option<Repeat>,
    /// Adds a copy across the group's own middle, on the same joints.
    #[serde(default)]
    pub pair: bool,
    /// Lays the part on the front of an earlier one, so that its Z is a height above that.
    pub onto: Option<String>,
    /// The outline's width from 0 to 1, where the part's size gives a poor one.
    pub ink: Option<f32>,
    /// Divides the error allowed in its curves, for what the eye goes to.
    pub detail: Option<f32>,
    /// Left out of the reduced mesh.
    #[serde(default)]
    pub fine: bool,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Form {
    /// A section swept along `[x, y, z, radius]` or `[x, y, z, half width, half depth]` points.
    Loft {
        loft: Vec<Vec<f32>>,
        /// Which way the width lies at the start. X by default.
        across: Option<[f32; 3]>,
        /// Keeps every section horizontal.
        #[serde(default)]
        level: bool,
    },
    /// A `[radius, y]` profile turned about Y.
    Lathe {
        lathe: Vec<[f32; 2]>,
        /// The profile is a loop, as in a ring.
        #[serde(default)]
        hollow: bool,
    },
    /// An `[x, y]` outline, all of it in sight of its middle, given thickness along Z.
    Slab {
        slab: Vec<[f32; 2]>,
        /// Half the thickness, the bevel's width, and how far the faces swell.
        depth: [f32; 3],
        middle: Option<[f32; 2]>,
        /// The points are the right half, from the axis round to the axis.
        #[serde(default)]
        halved: bool,
        /// Bends it: Z gains these times X² and Y².
        #[serde(default)]
        curl: [f32; 2],
    },
}

/// Copies of a part, each moved and turned about the group's origin from the one before.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: u16,
    #[serde(default)]
    pub step: [f32; 3],
    #[serde(default)]
    pub turn: [f32; 3],
}
