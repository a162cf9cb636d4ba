//! A skin.ini's `[Mania]` section for one number of keys.

use std::collections::HashMap;

/// Keys are in small letters. As in osu!, what cannot be read has its default.
#[derive(Debug, Default)]
pub(super) struct ManiaSection(HashMap<String, String>);

impl ManiaSection {
    /// The first section for so many keys. Its `Keys` line may come anywhere in it.
    pub fn parse(text: &str, lanes: u8) -> Self {
        let (mut section, mut is_mania) = (Self::default(), false);
        let is_wanted = |section: &Self| section.number("keys") == Some(lanes.into());
        for line in text.split(['\n', '\r']) {
            let line = line.split("//").next().unwrap_or(line).trim();
            if let Some((heading, _)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
                if is_wanted(&section) {
                    break;
                }
                (section, is_mania) =
                    (Self::default(), heading.trim().eq_ignore_ascii_case("mania"));
            } else if let Some((key, value)) = line.split_once(':').filter(|_| is_mania) {
                let key = key.trim().to_ascii_lowercase();
                // Some skins leave out the heading between two numbers of keys.
                if key == "keys" && section.0.contains_key(&key) {
                    if is_wanted(&section) {
                        break;
                    }
                    section = Self::default();
                }
                section.0.insert(key, value.trim().into());
            }
        }
        if is_wanted(&section) { section } else { Self::default() }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.listed(key, 0)
    }

    /// One of a list with commas between.
    pub fn listed(&self, key: &str, index: usize) -> Option<f32> {
        let number = self.text(key)?.split(',').nth(index)?.trim().parse().ok();
        number.filter(|it: &f32| it.is_finite())
    }

    /// A switch that is on unless it is turned off for this lane's image, or for all of its kind.
    pub fn is_on(&self, key: &str, suffix: &str) -> bool {
        self.number(&format!("{key}{suffix}")).or(self.number(key)) != Some(0.0)
    }

    /// Which of osu!'s three default images a lane has: `1`, `2` or the special `s`.
    pub fn default_image(&self, lane: u8, lanes: u8) -> char {
        // Ten keys and more are two stages side by side.
        let is_split = lanes >= 10 && lanes.is_multiple_of(2);
        let (mut lanes, is_second) =
            if is_split { (lanes / 2, lane >= lanes / 2) } else { (lanes, false) };
        let mut lane = lane % lanes;
        let style = self.number("specialstyle").filter(|_| lanes > 4 && lanes.is_multiple_of(2));
        if let Some(style @ (1.0 | 2.0)) = style {
            let is_left = (style == 1.0) != is_second;
            if lane == if is_left { 0 } else { lanes - 1 } {
                return 's';
            }
            (lane, lanes) = (lane - u8::from(is_left), lanes - 1);
        } else if 2 * lane + 1 == lanes {
            return 's';
        }
        ['1', '2'][usize::from(lane.min(lanes - 1 - lane) % 2)]
    }
}
