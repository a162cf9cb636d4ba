//! A second connection to the X server, for presenting frames.
//!
//! On a shared connection the driver's threads also read the socket. A key that they read waits in
//! XCB's queue, where it does not wake the event loop, and is stamped up to a frame late.

use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;

use winit::raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle};
use winit::raw_window_handle::{RawWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle};
use winit::window::Window;
use x11rb::xcb_ffi::XCBConnection;

pub struct PresentConnection {
    connection: XCBConnection,
    screen: i32,
    id: NonZeroU32,
    _window: Arc<Window>,
}

impl PresentConnection {
    /// `None` on Wayland, or if the server takes no more clients.
    pub fn of(window: &Arc<Window>) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let id = NonZeroU32::new(handle.window.try_into().ok()?)?;
        let (connection, screen) = XCBConnection::connect(None).ok()?;
        Some(Self { connection, screen: screen.try_into().ok()?, id, _window: window.clone() })
    }
}

#[expect(unsafe_code)]
impl HasDisplayHandle for PresentConnection {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let connection = NonNull::new(self.connection.get_raw_xcb_connection());
        // SAFETY: `self` owns the connection, so it stays open for as long as the borrow.
        Ok(unsafe {
            DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, self.screen).into())
        })
    }
}

#[expect(unsafe_code)]
impl HasWindowHandle for PresentConnection {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: `self` keeps the window alive, and its id is valid on any connection to its server.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.id).into()) })
    }
}
