//! How a desktop tells the window from others: its title, its icon, and its entry's name.

use std::io::Cursor;

use winit::window::{Icon, Window, WindowAttributes};

pub fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title("Downbeat").with_window_icon(icon());
    // That of `packaging/downbeat.desktop`, where alone Wayland finds an icon. X11 gets it too.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "downbeat", "downbeat",
    );
    attributes
}

fn icon() -> Option<Icon> {
    let mut reader =
        png::Decoder::new(Cursor::new(downbeat_content::icon::PNG)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}
