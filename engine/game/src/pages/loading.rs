//! Loading a song's samples, with a progress bar, before the page that plays them.

use std::time::Instant;

use super::cursor::{BACK, row};
use super::job::Job;
use super::{Next, Page, PageView, Press};
use crate::context::Context;
use crate::settings::MenuKey;
use downbeat_handles::Interruption;
use downbeat_text::thousands;
use downbeat_view::{Menu, Screen, Value};

pub(crate) struct LoadingPage {
    /// It gives what is wrong with the samples, if anything is.
    job: Option<Job<Option<String>>>,
    title: String,
    next: Option<Box<dyn Page>>,
    /// Whether `next` had started its music, which is held back meanwhile.
    was_running: bool,
}

impl LoadingPage {
    /// `page` itself, if it has no samples to wait for.
    pub fn before(context: &mut Context, page: Box<dyn Page>) -> Box<dyn Page> {
        let session = page.session();
        let bank = session.and_then(|it| it.samples.bank.clone()).filter(|bank| !bank.is_loaded());
        let Some((session, bank)) = session.zip(bank) else { return page };
        let title = session.presenter.about.title.clone();
        let was_running = !context.audio.conductor.is_paused();
        context.audio.conductor.pause();
        let job = Some(Job::start(move |progress| bank.load(progress).map(|()| bank.problem())));
        Box::new(Self { job, title, next: Some(page), was_running })
    }
}

impl Page for LoadingPage {
    fn key(&mut self, _context: &mut Context, press: Press) -> Next {
        if press.menu == Some(MenuKey::Back) { Next::Close } else { Next::Stay }
    }

    fn update(&mut self, context: &mut Context) -> Next {
        match Job::finished(&mut self.job) {
            None => Next::Stay,
            Some(Ok(problem)) => {
                problem.into_iter().for_each(|problem| context.warn(problem));
                if self.was_running {
                    context.audio.conductor.resume_at(context.now);
                }
                self.next.take().map_or(Next::Close, Next::Replace)
            }
            Some(Err(error)) => {
                context.warn(format!("{}: {error:#}", self.title));
                Next::Close
            }
        }
    }

    fn next_wake(&self, context: &Context) -> Option<Instant> {
        Job::next_wake(&self.job, context)
    }

    /// A player who has turned away finds the play paused.
    fn interrupt(&mut self, context: &mut Context, why: Interruption) {
        let Some(next) = &mut self.next else { return };
        next.interrupt(context, why);
        self.was_running &= next.next_wake(context).is_some();
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn picture(&self, context: &Context) -> PageView {
        let progress = self.job.as_ref().map(|job| &job.progress).filter(|it| it.total() > 0);
        let value = progress.map_or(Value::Progress(String::new(), 0.0), |progress| {
            let [done, total] = [progress.done(), progress.total()].map(|n| thousands(n as i64));
            Value::Progress(format!("{done} / {total}"), progress.share())
        });
        let (title, text) = ("Loading".into(), self.title.clone());
        let menu = Menu { title, text, rows: vec![row("Samples", value)], ..Menu::default() };
        PageView::still(Screen::Menu(menu), context.menu_hints(&[(BACK, "stop")]))
    }
}
