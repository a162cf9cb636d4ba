//! A progress bar for slow commands. It is drawn only on a terminal.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use downbeat_library::Progress;
use indicatif::{ProgressBar, ProgressStyle};

/// Work that is over sooner shows no bar.
const REDRAW: Duration = Duration::from_millis(100);

pub fn showing<T>(doing: &'static str, work: impl FnOnce(&Arc<Progress>) -> T) -> T {
    let progress = &Arc::<Progress>::default();
    let (working, over) = mpsc::channel::<()>();
    let style =
        ProgressStyle::with_template("{msg} {bar:40} {percent}%").expect("a valid template");
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::no_length().with_style(style).with_message(doing);
            while over.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(progress.total().max(1));
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let _until_done = working;
        work(progress)
    })
}

/// Has Ctrl-C call the work off, so that it can tidy up. A second ends the process at once.
#[cfg(feature = "window")]
pub fn stop_on_signals(progress: &Progress) -> std::io::Result<()> {
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_shutdown(signal, 1, progress.stop_flag())?;
        signal_hook::flag::register(signal, progress.stop_flag())?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, progress.stop_flag())?;
    Ok(())
}
