//! The regression suite in `replays/`: its index, its check, and recording into it.

mod retake;
pub mod scenes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use downbeat_sim::{Replay, Transcript};
pub use retake::Changes;

const INDEX: &str = "README.md";

pub struct Suite(pub PathBuf);

/// A row of the index.
pub struct IndexRow {
    pub name: String,
    pub is_released: bool,
}

impl Suite {
    pub fn kept() -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("replays"))
    }

    pub fn index(&self) -> Result<Vec<IndexRow>> {
        let entry = |row: &str| {
            let (name, rest) = row.strip_prefix("| [")?.split_once(']')?;
            let release = rest.split('|').nth(1)?;
            Some(IndexRow { name: name.into(), is_released: !release.trim().is_empty() })
        };
        Ok(self.index_text()?.lines().filter_map(entry).collect())
    }

    pub fn file(&self, name: &str, extension: &str) -> PathBuf {
        self.0.join(format!("{name}.{extension}"))
    }

    pub fn replay(&self, name: &str) -> Result<Replay> {
        read(&self.file(name, "dbr"))
    }

    /// Fails unless the replay plays as it was recorded, and as its transcript tells.
    pub fn check(&self, entry @ IndexRow { name, .. }: &IndexRow) -> Result<()> {
        let now = self.verified(entry)?.transcript();
        let was = self.transcript(name).unwrap_or_default();
        ensure!(
            was == now,
            "{name}: its hashes hold, but its transcript differs{}\n  \
             If that is meant, run scripts/record-replay --all",
            indented(was.changes(&now))
        );
        Ok(())
    }

    /// Writes the replay, its transcript and its row, and says what changed if anything did.
    pub fn record(&self, name: &str, changes: &Changes) -> Result<Option<String>> {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        ensure!(
            !name.is_empty() && name.bytes().all(is_plain),
            "{name:?}: a name is small letters, digits and dashes"
        );
        let entry = self.index()?.into_iter().find(|entry| entry.name == name);
        match (&entry, &changes.shows) {
            (Some(IndexRow { is_released: true, .. }), _) => {
                bail!("{name} is released, so it is never recorded again: choose a new name")
            }
            (Some(_), Some(_)) => bail!("{name} is in the index already: edit its row in {INDEX}"),
            (None, None) => bail!("{name} is new: say what it shows, with --shows"),
            _ => {}
        }
        let now = match (scenes::stage(name), &changes.from) {
            (Some(_), _) if changes.alter_the_play() => bail!("{name} is a scene: edit its script"),
            (Some(staged), _) => staged,
            (None, Some(file)) => changes.retake(&read(file)?)?,
            (None, None) if self.file(name, "dbr").exists() => {
                changes.retake(&self.replay(name)?)?
            }
            (None, None) => bail!("there is no scene or replay named {name}: give one with --from"),
        };
        let is_same = self.replay(name).is_ok_and(|was| was == now);
        if !is_same {
            fs::write(self.file(name, "dbr"), now.encode())?;
        }
        if let Some(shows) = &changes.shows {
            let (index, shows) = (self.index_text()?, shows.replace(['|', '\n', '\r'], " "));
            let row = format!("| [{name}]({name}.txt) | | {shows} |");
            fs::write(self.0.join(INDEX), format!("{}\n{row}\n", index.trim_end()))?;
        }
        let lines = self.transcribe(name, &now)?;
        let done = if entry.is_some() { "recorded again" } else { "recorded" };
        let lines = lines.or((!is_same).then(|| vec!["it plays out the same".into()]));
        Ok(lines.map(|lines| format!("{name}: {done}{}", indented(lines))))
    }

    /// Records an unreleased replay again. A released one that still verifies gets a new transcript.
    pub fn refresh(&self, entry @ IndexRow { name, .. }: &IndexRow) -> Result<Option<String>> {
        if !entry.is_released {
            return self.record(name, &Changes::default());
        }
        let lines = self.transcribe(name, &self.verified(entry)?)?;
        Ok(lines.map(|lines| format!("{name}: transcribed again{}", indented(lines))))
    }

    fn verified(&self, IndexRow { name, is_released }: &IndexRow) -> Result<Replay> {
        let replay = self.replay(name)?;
        let Err(difference) = replay.verify() else { return Ok(replay) };
        let explanation = indented(replay.explain(&difference, self.transcript(name)));
        let advice = match is_released {
            true => {
                "It is released: put the change behind a new rule value (docs/contributing/replays.md)".into()
            }
            false => format!("If that is meant, run scripts/record-replay {name}"),
        };
        bail!("{name}: {difference}{explanation}\n  {advice}")
    }

    fn transcript(&self, name: &str) -> Option<Transcript> {
        Some(Transcript::parse(&fs::read_to_string(self.file(name, "txt")).ok()?))
    }

    /// Returns how the transcript changed, if it did. Of a new one, that is how it ends.
    fn transcribe(&self, name: &str, replay: &Replay) -> Result<Option<Vec<String>>> {
        let now = replay.transcript();
        let text = now.to_string();
        let lines = match self.transcript(name) {
            Some(was) if was == now => return Ok(None),
            Some(was) => was.changes(&now),
            None => {
                let moments: Vec<_> = text.lines().take_while(|line| !line.is_empty()).collect();
                moments[moments.len().saturating_sub(5)..].iter().map(|&line| line.into()).collect()
            }
        };
        fs::write(self.file(name, "txt"), text)?;
        Ok(Some(lines))
    }

    fn index_text(&self) -> Result<String> {
        let index = self.0.join(INDEX);
        fs::read_to_string(&index).with_context(|| index.display().to_string())
    }
}

fn read(file: &Path) -> Result<Replay> {
    let decode = || anyhow::Ok(Replay::decode(&fs::read(file)?)?);
    decode().with_context(|| file.display().to_string())
}

fn indented(lines: Vec<String>) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}
