//! What the player has chosen, kept in a TOML file that they can also edit.

mod bindings;
mod deck;
mod file;
mod judging;
mod layout;
mod mistakes;
mod online;
mod playfield;
#[cfg(test)]
mod saving_tests;
mod song_offset;
mod values;

use std::collections::BTreeMap;

pub(crate) use bindings::{Bindings, Control, Group, MenuKey};
use downbeat_audio::{Offsets, Volumes};
use downbeat_sim::Time;
pub(crate) use judging::JudgeSettings;
pub(crate) use layout::Layout;
use online::OnlineSettings;
use playfield::PlayfieldSettings;
use serde::{Deserialize, Serialize};
pub use song_offset::{SongOffset, song_offset};
pub(crate) use values::Within;
use values::in_any_case;

use downbeat_view::{Colours, Direction, FramePacing, Look, Quality};

/// An offset, written in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Offset(Time);

impl Offset {
    const MAX: Time = Time::from_seconds(1);

    /// To the nearest tenth of a millisecond.
    pub fn new(time: Time) -> Self {
        let tenths = (time.clamp(-Self::MAX, Self::MAX).micros() + 50).div_euclid(100);
        Self(Time::from_micros(tenths * 100))
    }

    pub fn get(self) -> Time {
        self.0
    }

    pub fn add(&mut self, step: Time) {
        *self = Self::new(self.0 + step);
    }
}

impl TryFrom<f64> for Offset {
    type Error = String;
    fn try_from(ms: f64) -> Result<Self, String> {
        let offset = Self(downbeat_text::time_of_seconds(ms / 1e3));
        (ms.abs() <= 1e3).then_some(offset).ok_or(format!("{ms} is not from -1000 to 1000 ms"))
    }
}

impl From<Offset> for f64 {
    fn from(offset: Offset) -> Self {
        downbeat_text::millis(offset.0)
    }
}

impl std::fmt::Display for Offset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:+} ms", f64::from(*self))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub sound: SoundSettings,
    pub picture: PictureSettings,
    pub playfield: PlayfieldSettings,
    pub judge: JudgeSettings,
    pub online: OnlineSettings,
    /// By the name of the output device.
    pub offsets: BTreeMap<String, DeviceOffsets>,
    /// By song id. Positive for a song whose music is later than its chart. Each replaces the song's lag.
    pub song_offsets_ms: BTreeMap<String, Offset>,
    pub keys: Bindings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SoundSettings {
    /// Empty for the system's default.
    pub device: String,
    pub master_volume: Within<0, 100>,
    pub music_volume: Within<0, 100>,
    pub effects_volume: Within<0, 100>,
    #[serde(deserialize_with = "in_any_case")]
    pub hit_sounds: HitSounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HitSounds {
    Press,
    /// In time with the music whatever is pressed, for devices too slow to answer a key.
    Note,
    Off,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PictureSettings {
    /// In percent.
    pub scroll_speed: Within<30, 400>,
    #[serde(deserialize_with = "in_any_case")]
    pub scroll_direction: Direction,
    pub frame_cap: Within<15, 500>,
    #[serde(deserialize_with = "in_any_case")]
    pub colours: Colours,
    pub reduced_motion: bool,
    #[serde(deserialize_with = "in_any_case")]
    pub quality: Quality,
    /// In percent.
    pub render_scale: Within<50, 200>,
    pub fullscreen: bool,
    /// `None` until it is chosen, as in every file from before there was a choice.
    #[serde(deserialize_with = "some_in_any_case")]
    pub frame_pacing: Option<FramePacing>,
}

fn some_in_any_case<'a, D: serde::Deserializer<'a>, T: Deserialize<'a>>(
    word: D,
) -> Result<Option<T>, D::Error> {
    in_any_case(word).map(Some)
}

/// Positive for a player who presses late.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeviceOffsets {
    pub audio_ms: Offset,
    pub visual_ms: Offset,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self {
            device: String::new(),
            master_volume: Within(100),
            music_volume: Within(90),
            effects_volume: Within(80),
            hit_sounds: HitSounds::Press,
        }
    }
}

impl SoundSettings {
    pub fn device(&self) -> Option<&str> {
        Some(self.device.as_str()).filter(|name| !name.is_empty())
    }
}

impl Default for PictureSettings {
    fn default() -> Self {
        let look = Look::default();
        Self {
            scroll_speed: Within(100),
            scroll_direction: look.direction,
            frame_cap: Within(look.frame_cap.into()),
            colours: look.colours,
            reduced_motion: look.reduced_motion,
            quality: look.quality,
            render_scale: Within(100),
            fullscreen: look.fullscreen,
            frame_pacing: None,
        }
    }
}

impl PictureSettings {
    /// The usual cap is written into every file, so only another is the player's own wish.
    pub fn frame_pacing(&self) -> FramePacing {
        let has_own_cap = self.frame_cap != Self::default().frame_cap;
        self.frame_pacing.unwrap_or(if has_own_cap {
            FramePacing::Capped
        } else {
            FramePacing::Auto
        })
    }
}

impl Settings {
    /// Without what suits the player's own speakers and screen, which a video is not bound to.
    pub fn without_device(mut self) -> Self {
        self.offsets.clear();
        self.sound.master_volume = SoundSettings::default().master_volume;
        self.picture.render_scale = PictureSettings::default().render_scale;
        self
    }

    pub fn look(&self) -> Look {
        let picture = &self.picture;
        Look {
            frame_cap: picture.frame_cap.get() as u32,
            direction: picture.scroll_direction,
            playfield: self.playfield.look(),
            reduced_motion: picture.reduced_motion,
            colours: picture.colours,
            quality: picture.quality,
            render_scale: picture.render_scale.get() as f32 / 100.0,
            fullscreen: picture.fullscreen,
            frame_pacing: picture.frame_pacing(),
        }
    }

    pub fn volumes(&self) -> Volumes {
        // Squared, so that equal steps sound about equal.
        let gain = |volume: Within<0, 100>| volume.fullness().powi(2);
        Volumes {
            master: gain(self.sound.master_volume),
            music: gain(self.sound.music_volume),
            effects: gain(self.sound.effects_volume),
        }
    }

    pub fn device_offsets(&self, device: &str) -> DeviceOffsets {
        self.offsets.get(device).copied().unwrap_or_default()
    }

    /// From now on the device counts as calibrated.
    pub fn device_offsets_mut(&mut self, device: &str) -> &mut DeviceOffsets {
        self.offsets.entry(device.into()).or_default()
    }

    pub fn offsets(&self, device: &str, song: Time) -> Offsets {
        let device = self.device_offsets(device);
        Offsets { player: device.audio_ms.get(), song, visual: device.visual_ms.get() }
    }
}
