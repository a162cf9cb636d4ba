//! A page's slow work.

use std::time::Instant;

use crate::context::Context;
pub(crate) use crate::job::Job;
use crate::job::LOOK_IN;

impl<T> Job<T> {
    /// When its page should look again.
    pub fn next_wake(slot: &Option<Self>, context: &Context) -> Option<Instant> {
        slot.as_ref().map(|_| context.now + LOOK_IN)
    }
}
