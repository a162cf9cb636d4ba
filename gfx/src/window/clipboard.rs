//! The system's clipboard, for invites. It is opened only when first wanted.

#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// On X11 what was copied lasts only as long as this does.
    fn with<T>(
        &mut self,
        act: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let opened = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let done = opened.and_then(|clipboard| act(self.0.insert(clipboard)));
        done.inspect_err(|error| tracing::warn!("the clipboard: {error}")).ok()
    }

    pub fn copy(&mut self, text: String) {
        self.with(|clipboard| clipboard.set_text(text));
    }

    pub fn text(&mut self) -> Option<String> {
        self.with(arboard::Clipboard::get_text)
    }
}
