//! The body of a replay file, kept apart from the types that the simulation uses.
//!
//! Format 2 is written. Format 1 is read by turning it into format 2.

mod lists;
mod record;
mod scroll;
mod v1;
mod v2;

pub(super) use record::whole;
pub(super) use v1::StoredV1;
pub(super) use v2::StoredV2;
