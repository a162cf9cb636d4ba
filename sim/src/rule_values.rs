//! Rules as named numbers, which is how they travel in a replay.
//!
//! A name that a replay lacks reads as zero, so zero must turn a later mechanic off.

use alloc::string::String;

use crate::{Judge, OverallDifficulty, Rate, Time, Trick};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("it uses the rule {0:?}, which needs a newer Downbeat")]
    Unknown(String),
    #[error("its rule {0:?} is out of range")]
    Range(&'static str),
}

pub(crate) trait RuleValue: Copy {
    fn to_number(self) -> i64;
    fn from_number(number: i64) -> Self;
}

impl RuleValue for i64 {
    fn to_number(self) -> i64 {
        self
    }
    fn from_number(number: i64) -> Self {
        number
    }
}

impl RuleValue for bool {
    fn to_number(self) -> i64 {
        self.into()
    }
    fn from_number(number: i64) -> Self {
        number != 0
    }
}

impl RuleValue for Time {
    fn to_number(self) -> i64 {
        self.micros()
    }
    fn from_number(number: i64) -> Self {
        Self::from_micros(number)
    }
}

impl RuleValue for Judge {
    fn to_number(self) -> i64 {
        Self::VARIANTS.iter().position(|judge| *judge == self).expect("each is listed") as i64
    }
    fn from_number(number: i64) -> Self {
        Self::VARIANTS[number as usize]
    }
}

impl RuleValue for Trick {
    fn to_number(self) -> i64 {
        self as i64
    }
    fn from_number(number: i64) -> Self {
        Self::ALL[number as usize]
    }
}

/// As hundredths above the song's own speed.
impl RuleValue for Rate {
    fn to_number(self) -> i64 {
        i64::from(self.percent()) - 100
    }
    fn from_number(number: i64) -> Self {
        Self::from_percent((number + 100) as u16).expect("its range is a rate's")
    }
}

/// As thousandths above the usual one.
impl RuleValue for OverallDifficulty {
    fn to_number(self) -> i64 {
        self.thousandths() - Self::USUAL.thousandths()
    }
    fn from_number(number: i64) -> Self {
        Self::from_thousandths(number + Self::USUAL.thousandths())
    }
}

/// Declares a rules struct from `name: type = default, range;` lines. Times are microseconds. The
/// ranges keep every sum in the simulation from overflowing, whatever a replay claims.
macro_rules! rules {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $kind:ty = $default:expr, $range:expr;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::rule_values::RuleValue::from_number($default),)* }
            }
        }

        impl $name {
            /// What a replay may claim for each rule, in the order of `values`.
            pub const RANGES: &[core::ops::RangeInclusive<i64>] = &[$($range,)*];

            pub fn values(&self) -> alloc::vec::Vec<(&'static str, i64)> {
                use $crate::rule_values::RuleValue;
                alloc::vec![$((stringify!($field), self.$field.to_number()),)*]
            }

            pub fn from_values(values: &[(&str, i64)]) -> Result<Self, $crate::RuleError> {
                use $crate::{RuleError, rule_values::RuleValue};
                const NAMES: &[&str] = &[$(stringify!($field),)*];
                if let Some((name, _)) = values.iter().find(|(name, _)| !NAMES.contains(name)) {
                    return Err(RuleError::Unknown(name.chars().take(40).collect()));
                }
                let read = |wanted, range: core::ops::RangeInclusive<i64>| {
                    let found = values.iter().find(|(name, _)| *name == wanted);
                    let number = found.map_or(0, |(_, number)| *number);
                    range.contains(&number).then_some(number).ok_or(RuleError::Range(wanted))
                };
                Ok(Self {
                    $($field: RuleValue::from_number(read(stringify!($field), $range)?),)*
                })
            }
        }
    };
}

pub(crate) use rules;
