//! Reading and changing the settings file.

use std::path::Path;

use anyhow::{Context, Result};
use downbeat_charts::ImportError;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Settings;
use super::mistakes::{sift, unhide};
use downbeat_library::{take_turn, write_whole};
use downbeat_text::shown;

const NOT_SETTINGS: &str = "it does not look like Downbeat's settings; correct it or delete it";

impl Settings {
    /// With a line about each mistake. What cannot be read has its default.
    pub fn load(path: &Path) -> (Self, Vec<String>) {
        let named = |mistake| format!("{} {mistake}", shown(path));
        let read = read(path).and_then(|text| parse(&text).with_context(|| shown(path)));
        let (mut settings, mistakes): (_, Vec<_>) = match read {
            Ok((settings, mistakes)) => (settings, mistakes.into_iter().map(named).collect()),
            Err(error) => (Self::default(), vec![format!("{error:#}")]),
        };
        if !mistakes.is_empty() {
            settings.online.stay_near();
        }
        (settings, mistakes)
    }

    /// Writes what differs from `before` into the file as it is now, so that the player's comments
    /// and mistakes, and another running copy's changes, are kept.
    pub fn save(&self, before: &Self, path: &Path) -> Result<()> {
        let failed = || format!("cannot save the settings to {}", shown(path));
        let _turn = take_turn(&path.with_file_name(".settings.lock")).with_context(failed)?;
        let mut text = read(path)?;
        // A device that another copy has calibrated keeps the offset that this one has not touched.
        let mut before = before.clone();
        for device in parse(&text).with_context(failed)?.0.offsets.into_keys() {
            if self.offsets.contains_key(&device) {
                before.offsets.entry(device).or_default();
            }
        }
        let before = &before;
        if text.trim().is_empty() {
            text = toml::to_string(before)?;
        }
        let document = |settings| anyhow::Ok(toml::to_string(settings)?.parse::<DocumentMut>()?);
        let (text, _) = sift::<toml::Table>(&text).context(NOT_SETTINGS).with_context(failed)?;
        let mut file: DocumentMut = text.parse()?;
        apply(file.as_table_mut(), document(before)?.as_table(), document(self)?.as_table());
        write_whole(path, unhide(&file.to_string()).as_bytes()).with_context(failed)
    }
}

fn read(path: &Path) -> Result<String> {
    match downbeat_charts::read_text(path) {
        Err(ImportError::Empty(_)) => Ok(String::new()),
        Err(_) if !path.exists() => Ok(String::new()),
        text => Ok(text?),
    }
}

fn parse(text: &str) -> Result<(Settings, Vec<String>)> {
    let (text, mistakes) = sift::<Settings>(text).context(NOT_SETTINGS)?;
    Ok((toml::from_str(&text)?, mistakes))
}

fn apply(file: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(key);
    }
    let mut nothing = Table::new();
    nothing.set_implicit(true);
    for (key, new) in after.iter() {
        let old = before.get(key);
        if let Some(new) = new.as_table_like() {
            let section = file.entry(key).or_insert(Item::Table(nothing.clone()));
            if let Some(section) = section.as_table_like_mut() {
                apply(section, old.and_then(Item::as_table_like).unwrap_or(&nothing), new);
            }
        } else if old.map(Item::to_string) != Some(new.to_string()) {
            let slot = file.entry(key).or_insert(Item::None);
            let mut new = new.clone();
            if let (Some(old), Some(new)) = (slot.as_value(), new.as_value_mut()) {
                *new.decor_mut() = old.decor().clone();
            }
            *slot = new;
        }
    }
}
