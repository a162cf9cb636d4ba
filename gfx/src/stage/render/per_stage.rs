//! Keeps what has been built for each stage, so that going back to one costs nothing.

use std::ops::Index;

use downbeat_view::Stage;

/// One for the plain stadium, and one for each stage.
pub struct PerStage<T>([Option<T>; Stage::ALL.len() + 1]);

fn slot(stage: Option<Stage>) -> usize {
    stage.map_or(0, |stage| stage as usize + 1)
}

impl<T> Default for PerStage<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> PerStage<T> {
    pub fn entry(&mut self, stage: Option<Stage>) -> &mut Option<T> {
        &mut self.0[slot(stage)]
    }
}

impl<T> Index<Option<Stage>> for PerStage<T> {
    type Output = T;

    fn index(&self, stage: Option<Stage>) -> &T {
        self.0[slot(stage)].as_ref().expect("a stage is built before it is drawn")
    }
}
