//! Running ffmpeg, which is the player's own and may be missing.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use downbeat_charts::plain_text;

const HOW_TO_GET: &str = if cfg!(windows) {
    "run `winget install ffmpeg`"
} else if cfg!(target_os = "macos") {
    "run `brew install ffmpeg`"
} else {
    "install your system's package, as with `sudo apt install ffmpeg`"
};

fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error", "-nostats"]);
    // Out of the terminal's reach, so that Ctrl-C comes to the game alone, which then tidies up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// The names of those that it has. It fails if there is no ffmpeg.
pub(super) fn encoders() -> Result<Vec<String>> {
    let listed = match command().arg("-encoders").stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "a video needs ffmpeg, which was not found; {HOW_TO_GET}, or get it from https://ffmpeg.org"
        ),
        listed => listed.context("cannot run ffmpeg")?,
    };
    if !listed.status.success() {
        bail!("ffmpeg does not work: {}", complaint(&listed.stderr, listed.status));
    }
    let lines = String::from_utf8_lossy(&listed.stdout);
    Ok(lines.lines().filter_map(|line| Some(line.split_whitespace().nth(1)?.into())).collect())
}

/// Its first line is the cause, and the rest are what came of that.
fn complaint(log: &[u8], otherwise: impl ToString) -> String {
    let first = String::from_utf8_lossy(log).lines().map(plain_text).find(|line| !line.is_empty());
    first.unwrap_or_else(|| otherwise.to_string())
}

/// One run. Dropping it ends the process.
pub(super) struct Ffmpeg {
    child: Child,
    log: PathBuf,
}

impl Ffmpeg {
    /// `arguments` are parted by spaces, and name only files in `folder`.
    pub fn start(folder: &Path, arguments: &str) -> Result<Self> {
        let (log, mut command) = (folder.join("log"), command());
        command.args(arguments.split_whitespace()).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        Ok(Self { child: command.spawn().context("cannot run ffmpeg")?, log })
    }

    /// Dropping it tells ffmpeg that there is no more.
    pub fn input(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("it is taken once")
    }

    /// How much of the video is done, about twice a second, for a run with `-progress pipe:1`.
    pub fn reports(&mut self) -> impl Iterator<Item = Duration> + use<> {
        let lines = BufReader::new(self.child.stdout.take().expect("it is taken once")).lines();
        lines.map_while(Result::ok).filter_map(|line| {
            Some(Duration::from_micros(line.strip_prefix("out_time_us=")?.parse().unwrap_or(0)))
        })
    }

    pub fn finish(mut self) -> Result<()> {
        let status = self.child.wait().context("cannot wait for ffmpeg")?;
        if !status.success() {
            let log = std::fs::read(&self.log).unwrap_or_default();
            bail!("ffmpeg failed: {}", complaint(&log, status));
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
