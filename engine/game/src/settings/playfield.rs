//! The `[playfield]` table.

use downbeat_view::{ColourBy, ColourSet, NoteStyle, Playfield, ReadoutPlace, WindowView};
use serde::{Deserialize, Serialize};

use super::values::{Within, in_any_case};

/// Every number is in percent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlayfieldSettings {
    #[serde(deserialize_with = "in_any_case")]
    pub view: WindowView,
    /// A name in the skins folder, or a whole path. Empty for none.
    pub skin: String,
    #[serde(deserialize_with = "in_any_case")]
    pub notes: NoteStyle,
    #[serde(deserialize_with = "in_any_case")]
    pub colour_by: ColourBy,
    #[serde(deserialize_with = "in_any_case")]
    pub colour_set: ColourSet,
    pub lane_width: Within<50, 200>,
    pub position: Within<-100, 100>,
    pub hit_line: Within<6, 40>,
    #[serde(deserialize_with = "in_any_case")]
    pub judgement: ReadoutPlace,
    #[serde(deserialize_with = "in_any_case")]
    pub combo: ReadoutPlace,
    #[serde(deserialize_with = "in_any_case")]
    pub error_bar: ReadoutPlace,
    pub far_cover: Within<0, 50>,
    pub near_cover: Within<0, 40>,
    pub beat_lines: bool,
    pub background_dim: Within<0, 100>,
}

impl Default for PlayfieldSettings {
    fn default() -> Self {
        let usual = Playfield::default();
        let percent = |share: f32| (share * 100.0).round() as i64;
        Self {
            view: usual.view,
            skin: String::new(),
            notes: usual.notes,
            colour_by: usual.colour_by,
            colour_set: usual.colour_set,
            lane_width: Within(percent(usual.lane_width)),
            position: Within(percent(usual.position)),
            hit_line: Within(percent(usual.hit_line)),
            judgement: usual.judgement,
            combo: usual.combo,
            error_bar: usual.error_bar,
            far_cover: Within(percent(usual.far_cover)),
            near_cover: Within(percent(usual.near_cover)),
            beat_lines: usual.beat_lines,
            background_dim: Within(percent(usual.dim)),
        }
    }
}

impl PlayfieldSettings {
    pub fn look(&self) -> Playfield {
        let share = |percent: i64| percent as f32 / 100.0;
        Playfield {
            view: self.view,
            notes: self.notes,
            colour_by: self.colour_by,
            colour_set: self.colour_set,
            lane_width: share(self.lane_width.get()),
            position: share(self.position.get()),
            hit_line: share(self.hit_line.get()),
            judgement: self.judgement,
            combo: self.combo,
            error_bar: self.error_bar,
            near_cover: share(self.near_cover.get()),
            far_cover: share(self.far_cover.get()),
            beat_lines: self.beat_lines,
            dim: share(self.background_dim.get()),
        }
    }
}
