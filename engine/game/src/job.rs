//! Slow work, done beside the game thread so that menus keep answering.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};

use downbeat_library::Progress;

/// How often to see whether it is done.
pub(crate) const LOOK_IN: Duration = Duration::from_millis(30);

/// Dropping it calls the work off.
pub(crate) struct Job<T> {
    pub progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<T>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Arc<Progress>) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        // With threads of its own, so that work stuck on a slow disk holds up nothing else.
        let run = move || rayon::ThreadPoolBuilder::new().build()?.install(|| work(&shared));
        Self { progress, thread: Some(thread::spawn(run)) }
    }

    /// For work that has to tidy up after itself, and soon notices that it is called off.
    pub fn stop_and_wait(mut self) -> Result<T> {
        self.progress.stop();
        self.join()
    }

    fn join(&mut self) -> Result<T> {
        let joined = self.thread.take().and_then(|thread| thread.join().ok());
        joined.unwrap_or_else(|| Err(anyhow!("a fault in Downbeat stopped the work")))
    }

    /// Empties `slot` and gives the result, once there is one.
    pub fn finished(slot: &mut Option<Self>) -> Option<Result<T>> {
        let is_done = |job: &mut Self| job.thread.as_ref().is_some_and(JoinHandle::is_finished);
        Some(slot.take_if(is_done)?.join())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

#[test]
fn work_that_is_stuck_on_every_thread_holds_up_no_other_and_is_called_off_when_dropped() {
    use rayon::prelude::*;
    let (tell, told) = std::sync::mpsc::channel();
    let stuck = Job::start(move |progress| {
        rayon::broadcast(|_| {
            tell.send(()).unwrap();
            while !progress.is_stopped() {
                thread::sleep(LOOK_IN);
            }
        });
        Ok(())
    });
    assert_eq!(
        told.iter().take(rayon::current_num_threads()).count(),
        rayon::current_num_threads()
    );
    let (answer, answered) = std::sync::mpsc::channel();
    thread::spawn(move || answer.send((0..100).into_par_iter().sum::<i32>()));
    assert_eq!(answered.recv_timeout(Duration::from_secs(30)), Ok(4_950));
    drop(stuck);
    assert!(told.recv().is_err());
}
