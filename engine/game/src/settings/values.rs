//! Kinds of value that any table of the settings may have.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

/// A whole number that cannot leave its range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub(crate) struct Within<const MIN: i64, const MAX: i64>(pub(super) i64);

impl<const MIN: i64, const MAX: i64> Within<MIN, MAX> {
    pub fn get(self) -> i64 {
        self.0
    }

    pub fn add(&mut self, step: i64) {
        self.0 = (self.0 + step).clamp(MIN, MAX);
    }

    /// From 0 at the least to 1 at the most.
    pub fn fullness(self) -> f32 {
        (self.0 - MIN) as f32 / (MAX - MIN) as f32
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for Within<MIN, MAX> {
    type Error = String;
    fn try_from(number: i64) -> Result<Self, String> {
        let error = || format!("{number} is not from {MIN} to {MAX}");
        (MIN..=MAX).contains(&number).then_some(Self(number)).ok_or_else(error)
    }
}

impl<const MIN: i64, const MAX: i64> From<Within<MIN, MAX>> for i64 {
    fn from(number: Within<MIN, MAX>) -> Self {
        number.0
    }
}

pub(super) fn in_any_case<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    word: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(word)?.to_lowercase().into_deserializer())
}
