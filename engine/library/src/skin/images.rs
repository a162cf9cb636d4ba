//! Finding a skin's images as osu! does, and decoding each once.

use std::collections::HashMap;

use downbeat_charts::{Bundle, plain_text};
use downbeat_view::{Picture, SkinImage};

use crate::picture::{Fit, decode, fitted};

/// An image's pixels are measured against a playfield this high.
const HEIGHT_PIXELS: f32 = 768.0;
/// A lane on a 4K screen is about this wide.
const WIDTH_MAX: u32 = 256;
/// Of all images together, which bounds the time that any skin takes.
const PIXELS_MAX: u64 = 120_000_000;
const FRAMES_MAX: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// Of an animation, the first frame.
    Piece,
    /// The same, cut to its top if it is very tall.
    Body,
    /// The middle frame, since the first is often blank.
    Judgement,
}

pub(super) struct Images<'a, 'b> {
    bundle: &'a mut Bundle<'b>,
    /// The folder of skin.ini within the bundle.
    root: String,
    /// With whether each was cut.
    read: HashMap<(String, Role), Option<(SkinImage, bool)>>,
    pixels: u64,
    /// The first thing that was wrong.
    pub fault: Option<String>,
}

impl<'a, 'b> Images<'a, 'b> {
    pub fn new(bundle: &'a mut Bundle<'b>, root: String) -> Self {
        Self { bundle, root, read: HashMap::new(), pixels: 0, fault: None }
    }

    /// The image that skin.ini names, or else the one with osu!'s own name for it.
    pub fn get(
        &mut self,
        named: Option<&str>,
        usual: &str,
        role: Role,
    ) -> Option<(SkinImage, bool)> {
        let own = named.and_then(|name| self.cached(name, role));
        if let (Some(name), None) = (named, &own) {
            let missing = || format!("it has no image \"{}\"", plain_text(name));
            self.fault.get_or_insert_with(missing);
        }
        own.or_else(|| self.cached(usual, role))
    }

    fn cached(&mut self, name: &str, role: Role) -> Option<(SkinImage, bool)> {
        let key = (name.to_lowercase(), role);
        if !self.read.contains_key(&key) {
            let read = self.find(&key.0, role).unwrap_or_else(|error| {
                self.fault.get_or_insert(format!("{error:#}"));
                None
            });
            self.read.insert(key.clone(), read);
        }
        self.read[&key].clone()
    }

    fn find(&mut self, name: &str, role: Role) -> anyhow::Result<Option<(SkinImage, bool)>> {
        let name = name.trim_matches('"');
        let name = name.strip_suffix(".png").or(name.strip_suffix(".jpg")).unwrap_or(name);
        let name = format!("{}{}", self.root, name.replace('\\', "/"));
        let frame = if role == Role::Judgement { self.frames(&name) / 2 } else { 0 };
        for stem in [format!("{name}-{frame}"), name] {
            for (ending, density) in
                [("@2x.png", 2.0), (".png", 1.0), ("@2x.jpg", 2.0), (".jpg", 1.0)]
            {
                let Some(file) = self.bundle.file(&format!("{stem}{ending}")) else { continue };
                anyhow::ensure!(self.pixels < PIXELS_MAX, "its images are too large together");
                let mut image = decode(&file?)?;
                let (width, height) = (image.width(), image.height());
                self.pixels += u64::from(width) * u64::from(height);
                let tallest = Picture::SIDE_MAX * width.max(WIDTH_MAX) / WIDTH_MAX;
                let is_cut = role == Role::Body && height > tallest;
                if is_cut {
                    image = image.crop_imm(0, 0, width, tallest);
                }
                let size = [width, image.height()].map(|it| it as f32 / density / HEIGHT_PIXELS);
                let widest = if role == Role::Judgement { 4 * WIDTH_MAX } else { WIDTH_MAX };
                let picture = fitted(image, Fit::Within([widest, Picture::SIDE_MAX]));
                return Ok(Some((SkinImage { picture, size, flips: true }, is_cut)));
            }
        }
        Ok(None)
    }

    fn frames(&self, name: &str) -> usize {
        let start = format!("{name}-");
        let names = self.bundle.names();
        let numbers =
            names.iter().filter_map(|it| it.strip_prefix(&start)?.split(['@', '.']).next());
        let numbers: Vec<usize> = numbers.filter_map(|number| number.parse().ok()).collect();
        (0..FRAMES_MAX).take_while(|frame| numbers.contains(frame)).count()
    }
}
