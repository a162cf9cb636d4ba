//! Gamepads and dance pads, which are read on threads of their own under either frontend.

#[cfg(target_os = "linux")]
mod buttons_only;
mod mapped;
mod numbering;
#[cfg(any(windows, test))]
mod xinput;

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use downbeat_handles::{Controls, Frontend};

use numbering::Pads;

/// The names of the pads that are plugged in.
pub(super) fn names() -> Result<Vec<String>, String> {
    let names = mapped::names()?.into_iter();
    #[cfg(target_os = "linux")]
    let names = names.chain(buttons_only::names());
    Ok(names.map(|name| downbeat_charts::plain_text(&name)).collect())
}

/// Passes on pad events for as long as the game takes them.
pub(super) fn listen(controls: Controls, frontend: Frontend) -> io::Result<()> {
    let (pads, began) = (Arc::new(Mutex::new(Pads::default())), Instant::now());
    let tell = move |id, event, at: Option<Instant>| {
        let mut pads = pads.lock().unwrap_or_else(PoisonError::into_inner);
        let messages = pads.messages(id, event, at.unwrap_or(began));
        at.is_none() || messages.into_iter().all(|message| controls.send(message))
    };
    let spawn = |read: Box<dyn FnOnce() + Send>| {
        std::thread::Builder::new().name("pads".into()).spawn(read).map(drop)
    };
    #[cfg(target_os = "linux")]
    {
        let tell = tell.clone();
        spawn(Box::new(move || buttons_only::read(&tell)))?;
    }
    match frontend {
        // Windows gives gilrs input only while a window of this process has the focus.
        #[cfg(windows)]
        Frontend::Terminal { .. } => spawn(Box::new(move || xinput::read(&tell))),
        _ => spawn(Box::new(move || mapped::read(&tell))),
    }
}
