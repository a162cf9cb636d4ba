//! The real binary with no terminal, in a scratch home.

use std::process::{Command, Output};

use serde_json::Value;

use super::{BINARY, Home, no_sound};

impl Home {
    pub fn file(&self, name: &str) -> String {
        self.path().join(name).to_str().unwrap().into()
    }

    /// With no audio device. It runs in the home, so that bare file names are found there.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.path()).env("DOWNBEAT_HOME", self.path());
        command.env("DOWNBEAT_NETWORK", "loopback");
        command.envs(no_sound(self.path()));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn printed(&self, arguments: &[&str]) -> String {
        printed(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.printed(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The one line of a command that must fail.
    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count()),
            (Some(1), 1),
            "{arguments:?}: {error}"
        );
        error
    }
}

/// The output of a command that must succeed.
#[track_caller]
pub fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
