//! osu!mania skins: an .osk, or the folder that it unpacks to.

mod images;
mod ini;

use std::path::Path;

use anyhow::{Context, Result};
use downbeat_charts::{Bundle, has_extension};
use downbeat_text::shown;
use downbeat_view::{BodyFill, LaneSkin, Skin, SkinImage};

use images::{Images, Role};
use ini::ManiaSection;

const INI: &str = "skin.ini";
/// skin.ini measures against a playfield this high.
const HEIGHT: f32 = 480.0;
const JUDGEMENTS: [&str; 6] = ["300g", "300", "200", "100", "50", "0"];

/// Whether `path` is meant as a skin, by its name or by what it holds.
pub fn is_skin(path: &Path) -> bool {
    let has_ini = || {
        path.read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| it.file_name().eq_ignore_ascii_case(INI))
    };
    has_extension(path, "osk") || has_ini()
}

/// The names of the archives and folders in `folder`, in order.
pub fn skins_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let skins = entries.filter(|it| it.path().is_dir() || has_extension(&it.path(), "osk"));
    let mut names: Vec<_> = skins.filter_map(|it| it.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort_by_key(|name| name.to_lowercase());
    names
}

/// The skin for so many lanes, with a line about the first piece that had to be done without. It is
/// an error if it cannot be opened, or a lane has no note.
pub fn read_skin(path: &Path, lanes: u8) -> Result<(Skin, Option<String>)> {
    Bundle::read(path, |bundle| {
        let root = root_of(&bundle.names());
        let ini = bundle.text(&format!("{root}{INI}")).transpose()?.unwrap_or_default();
        let (ini, mut images) = (ManiaSection::parse(&ini, lanes), Images::new(bundle, root));
        let skins: Option<Vec<_>> =
            (0..lanes).map(|it| lane(&ini, &mut images, it, lanes)).collect();
        let skins = skins.with_context(|| match &images.fault {
            Some(fault) => fault.clone(),
            None => format!("{} has no osu!mania notes for {lanes} lanes", shown(path)),
        })?;
        let mut named =
            |key: &str, usual: &str, role| Some(images.get(ini.text(key), usual, role)?.0);
        let narrowest = skins.iter().map(|lane| lane.width).fold(f32::MAX, f32::min);
        let note_width = ini.number("widthfornoteheightscale").filter(|width| *width > 0.0);
        let skin = Skin {
            lanes: skins,
            hit_line: 1.0
                - ini.number("hitposition").unwrap_or(402.0).clamp(240.0, HEIGHT) / HEIGHT,
            note_width: note_width.map_or(narrowest, |width| width.clamp(5.0, 200.0) / HEIGHT),
            judgements: JUDGEMENTS
                .map(|it| named(&format!("hit{it}"), &format!("mania-hit{it}"), Role::Judgement)),
            hint: named("stagehint", "mania-stage-hint", Role::Piece),
        };
        Ok((skin, images.fault))
    })?
}

/// Where the skin starts. People often zip its folder, and not what is in it.
fn root_of(names: &[&str]) -> String {
    let root = |mark: &str| {
        let split = names.iter().map(|name| name.split_at(name.rfind('/').map_or(0, |at| at + 1)));
        split
            .filter(|(_, file)| file.starts_with(mark))
            .map(|(dir, _)| dir)
            .min_by_key(|dir| dir.len())
    };
    root(INI).or_else(|| root("mania-note")).unwrap_or("").into()
}

fn lane(ini: &ManiaSection, images: &mut Images, lane: u8, lanes: u8) -> Option<LaneSkin> {
    let usual = ini.default_image(lane, lanes);
    let mut piece = |kind: &str, part: &str, role| {
        let named = ini.text(&format!("{kind}image{lane}{part}"));
        let (image, is_cut) = images.get(named, &format!("mania-{kind}{usual}{part}"), role)?;
        let flips = ini.is_on(&format!("{kind}flipwhenupsidedown"), &format!("{lane}{part}"));
        Some((SkinImage { flips, ..image }, is_cut))
    };
    let note = piece("note", "", Role::Piece)?.0;
    let head = piece("note", "h", Role::Piece).map_or(note.clone(), |(head, _)| head);
    let tail = piece("note", "t", Role::Piece).map_or(head.clone(), |(tail, _)| tail);
    let body = piece("note", "l", Role::Body).map(|(body, is_cut)| match is_cut {
        true => (body, BodyFill::Extended),
        false if ini.is_on("notebodystyle", &lane.to_string()) => (body, BodyFill::Repeated),
        false => (body, BodyFill::Stretched),
    });
    let keys = piece("key", "", Role::Piece).map(|(up, _)| {
        let down = piece("key", "d", Role::Piece).map_or(up.clone(), |(down, _)| down);
        [up, down]
    });
    let width = ini.listed("columnwidth", lane.into()).unwrap_or(30.0).clamp(5.0, 200.0) / HEIGHT;
    Some(LaneSkin { width, note, head, body, tail, keys })
}
