//! Real-time priority for the calling thread, where the system allows it.

use std::process::{Command, Stdio};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Under the sound server's own threads, and the most that RealtimeKit gives by default is 20.
const PRIORITY: u8 = 4;
/// RealtimeKit only trusts a process that would be killed for running this long without a pause.
const RUNAWAY_MICROS: u64 = 200_000;

/// It never waits. Without the priority the sound still plays, perhaps from a larger buffer.
pub(super) fn raise() {
    audio_thread_priority::set_rt_priority(Some(PRIORITY));
    if audio_thread_priority::promote_current_thread_to_real_time(0, 48_000).is_ok() {
        return tracing::info!("the sound has real-time priority");
    }
    // It leads to PROCESS/task/THREAD.
    let own = std::fs::read_link("/proc/thread-self").ok();
    let Some(thread) = own.and_then(|own| own.file_name()?.to_str()?.parse().ok()) else { return };
    let _ = std::thread::Builder::new().name("audio priority".into()).spawn(move || {
        match ask_realtime_kit(thread) {
            true => tracing::info!("the sound has real-time priority, from RealtimeKit"),
            false => tracing::info!("real-time priority is not allowed"),
        }
    });
}

/// Desktops leave it to this service. D-Bus's own tool saves linking its library for one call.
fn ask_realtime_kit(thread: u64) -> bool {
    let limit = getrlimit(Resource::Rttime).maximum.unwrap_or(u64::MAX).min(RUNAWAY_MICROS);
    if setrlimit(Resource::Rttime, Rlimit { current: Some(limit), maximum: Some(limit) }).is_err() {
        return false;
    }
    let mut call = Command::new("dbus-send");
    call.args(["--system", "--print-reply", "--dest=org.freedesktop.RealtimeKit1"]);
    call.arg("/org/freedesktop/RealtimeKit1");
    call.arg("org.freedesktop.RealtimeKit1.MakeThreadRealtimeWithPID");
    call.args([format!("uint64:{}", std::process::id()), format!("uint64:{thread}")]);
    call.arg(format!("uint32:{PRIORITY}"));
    let call = call.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    call.status().is_ok_and(|status| status.success())
}
