//! Reading and changing the settings file.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use downbeat_charts::{ImportError, plain_text};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Settings;
use crate::storage::write_whole;
use crate::words::{printable, shown};

impl Settings {
    /// The defaults if there is no file. A bad value is named with its line.
    pub fn load(path: &Path) -> Result<Self> {
        parse(path, &read(path)?)
    }

    /// Writes what differs from `before` into the file as it is now, so that the player's comments
    /// and another running copy's changes are kept. A file with a mistake in it is left alone.
    pub fn save(&self, before: &Self, path: &Path) -> Result<()> {
        let failed = || format!("cannot save the settings to {}", shown(path));
        let _turn = take_turn(path).with_context(failed)?;
        let mut text = read(path)?;
        // A device that another copy has calibrated keeps the offset that this one has not touched.
        let mut before = before.clone();
        for device in parse(path, &text)?.offsets.into_keys() {
            if self.offsets.contains_key(&device) {
                before.offsets.entry(device).or_default();
            }
        }
        let before = &before;
        if text.trim().is_empty() {
            text = toml::to_string(before)?;
        }
        let document = |settings| anyhow::Ok(toml::to_string(settings)?.parse::<DocumentMut>()?);
        let mut file: DocumentMut = text.parse()?;
        apply(file.as_table_mut(), document(before)?.as_table(), document(self)?.as_table());
        write_whole(path, file.to_string().as_bytes()).with_context(failed)
    }
}

/// Another copy of the game waits until the result is dropped, so that neither undoes the other.
fn take_turn(path: &Path) -> std::io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let turn = File::create(path.with_file_name(".settings.lock"))?;
    turn.lock()?;
    Ok(turn)
}

fn read(path: &Path) -> Result<String> {
    match downbeat_charts::read_text(path) {
        Err(ImportError::Empty(_)) => Ok(String::new()),
        Err(_) if !path.exists() => Ok(String::new()),
        text => Ok(text?),
    }
}

fn parse(path: &Path, text: &str) -> Result<Settings> {
    toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = 1 + before.iter().filter(|byte| **byte == b'\n').count();
        let written = plain_text(text.lines().nth(line - 1).unwrap_or_default());
        let cause = printable(error.message());
        anyhow!("{} line {line}, `{written}`: {cause}; correct or delete that line, unless it is for a newer Downbeat", shown(path))
    })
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
