//! Starting from a file manager or a menu of programs, with no terminal of the player's own.

#[cfg(unix)]
pub use unix::{find_terminal, is_launched_by_desktop};
#[cfg(windows)]
pub use windows::{find_terminal, is_launched_by_desktop};

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::FileTypeExt;

    /// A desktop gives a program its log to write to, or nothing. A script that feeds it or reads
    /// from it gives it pipes, and should get an error and not a window.
    pub fn is_launched_by_desktop() -> bool {
        let is_attended = |stream: BorrowedFd| {
            let kind = stream.try_clone_to_owned().and_then(|own| File::from(own).metadata());
            stream.is_terminal() || kind.is_ok_and(|it| it.file_type().is_fifo())
        };
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display =
            cfg!(target_os = "macos") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
        let streams = (io::stdin(), io::stdout(), io::stderr());
        has_display
            && ![streams.0.as_fd(), streams.1.as_fd(), streams.2.as_fd()]
                .into_iter()
                .any(is_attended)
    }

    /// There is none to be had.
    pub fn find_terminal() -> bool {
        false
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "no safe crate wraps these calls")]
mod windows {
    use std::io::IsTerminal;

    use windows_sys::Win32::System::Console::{AllocConsole, FreeConsole, GetConsoleProcessList};
    use windows_sys::Win32::System::Console::{STD_ERROR_HANDLE, STD_INPUT_HANDLE};
    use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};

    /// Explorer makes a console for the game alone, where a shell shares its own. That one is closed.
    pub fn is_launched_by_desktop() -> bool {
        let mut processes = [0; 2];
        // SAFETY: the list has room for the two that it is said to.
        let sharers = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
        let is_alone = sharers == 1 && std::io::stdout().is_terminal();
        if is_alone {
            // SAFETY: nothing holds the handles yet. Left set, they might come to name other files.
            unsafe {
                FreeConsole();
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
        }
        is_alone
    }

    /// Opens a new console, for when the window cannot be opened.
    pub fn find_terminal() -> bool {
        // SAFETY: it takes nothing, and sets the standard handles itself.
        unsafe { AllocConsole() != 0 }
    }
}
