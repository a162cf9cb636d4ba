//! All that touches iroh.

mod endpoint;
mod hosting;
mod joining;
mod nearby;
mod pipe;

pub(crate) use hosting::host;
pub(crate) use joining::join;
pub(crate) use nearby::browse;
