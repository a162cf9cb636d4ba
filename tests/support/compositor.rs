//! A Wayland compositor on a private X display, so that xdotool's keys and clicks reach its
//! windows as a real keyboard's and mouse's do. It needs sway.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use super::command::printed;

/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const CONFIG: &str = "xwayland disable\ndefault_border none\noutput * resolution 960x540\n";

pub struct Compositor {
    folder: TempDir,
    sway: Child,
}

impl Compositor {
    pub fn start(x_display: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("config"), CONFIG).unwrap();
        let mut sway = Command::new("sway");
        // The second lets it start on a machine with Nvidia's driver, which it will not be using.
        sway.args(["--config=config", "--unsupported-gpu"]).current_dir(folder.path());
        sway.env_remove("WAYLAND_DISPLAY").env("DISPLAY", x_display);
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman"), ("SWAYSOCK", "ipc")]);
        sway.env("XDG_RUNTIME_DIR", folder.path()).stderr(Stdio::null());
        // It refuses to run as root.
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            use std::os::unix::{fs::chown, process::CommandExt};
            const NOBODY: u32 = 65_534;
            for path in [folder.path(), &folder.path().join("config")] {
                chown(path, Some(NOBODY), None).unwrap();
            }
            sway.uid(NOBODY).gid(NOBODY);
        }
        let sway = sway.spawn().expect("sway is installed (scripts/test installs it)");
        let (compositor, began) = (Self { folder, sway }, Instant::now());
        while !compositor.swaymsg().arg("nop").output().unwrap().status.success() {
            assert!(began.elapsed() < PATIENCE, "the compositor did not start");
            std::thread::sleep(Duration::from_millis(50));
        }
        compositor
    }

    /// For `WAYLAND_DISPLAY`.
    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("wayland-1")
    }

    /// Such as "kill" or "workspace 2", from sway(5).
    #[track_caller]
    pub fn order(&self, command: &str) {
        printed(self.swaymsg().arg(command));
    }

    /// What it knows of the only window on its first workspace.
    pub fn window(&self) -> Value {
        let tree = printed(self.swaymsg().args(["--type", "get_tree"]));
        // The first output is sway's own scratchpad.
        serde_json::from_str::<Value>(&tree).unwrap()["nodes"][1]["nodes"][0]["nodes"][0].take()
    }

    /// A program that connects to it.
    pub fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("WAYLAND_DISPLAY", self.socket()).env("XDG_RUNTIME_DIR", self.folder.path());
        command
    }

    fn swaymsg(&self) -> Command {
        let mut swaymsg = Command::new("swaymsg");
        swaymsg.env("SWAYSOCK", self.folder.path().join("ipc"));
        swaymsg
    }
}

impl Drop for Compositor {
    fn drop(&mut self) {
        _ = self.sway.kill();
        _ = self.sway.wait();
    }
}
