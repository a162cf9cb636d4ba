//! Records of named fields, which can gain a field without a new format.
//!
//! A record is its fields one after another, each a name and then its value's postcard bytes. A
//! field that has its type's default is left out, so the default must turn a later feature off.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::ReplayError;

pub(super) const MALFORMED: ReplayError = ReplayError::Invalid("its contents are malformed");

/// The value that takes up all of `bytes`.
pub(crate) fn whole<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, ReplayError> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(MALFORMED),
    }
}

pub(super) fn with_field<T>(bytes: Vec<u8>, name: &str, value: &T) -> Vec<u8>
where
    T: Serialize + Default + PartialEq,
{
    if *value == T::default() {
        return bytes;
    }
    let value = postcard::to_allocvec(value).expect("plain data");
    postcard::to_extend(&(name, value), bytes).expect("plain data")
}

/// `read` must refuse a name that it does not know, which bounds how many there can be.
pub(super) fn each_field<'a>(
    mut bytes: &'a [u8],
    mut read: impl FnMut(&str, &'a [u8]) -> Result<(), ReplayError>,
) -> Result<(), ReplayError> {
    let mut seen = Vec::new();
    while !bytes.is_empty() {
        let ((name, value), rest) = postcard::take_from_bytes(bytes).or(Err(MALFORMED))?;
        if seen.contains(&name) {
            return Err(MALFORMED);
        }
        read(name, value)?;
        seen.push(name);
        bytes = rest;
    }
    Ok(())
}

/// Declares a record. Stored replays depend on each field's name and type, and not on their order.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident<$text:lifetime> {
        $($(#[$field_doc:meta])* $field:ident: $kind:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Default)]
        pub(crate) struct $name<$text> {
            $($(#[$field_doc])* pub(super) $field: $kind,)*
        }

        impl<$text> $name<$text> {
            pub fn write(&self, mut bytes: Vec<u8>) -> Vec<u8> {
                $(bytes = super::record::with_field(bytes, stringify!($field), &self.$field);)*
                bytes
            }

            pub fn read(bytes: &$text [u8]) -> Result<Self, ReplayError> {
                let mut record = Self::default();
                super::record::each_field(bytes, |name, value| match name {
                    $(stringify!($field) => super::whole(value).map(|it| record.$field = it),)*
                    _ => Err(ReplayError::unknown("field", name)),
                })?;
                Ok(record)
            }
        }
    };
}

pub(super) use record;
