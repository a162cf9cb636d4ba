//! One way through a course that branches. The arcade game chooses by how well one plays, whereas
//! here each way is a chart of its own.

use super::file::{Branch, Step};

/// The steps that keep to `wanted`, or to the first branch wherever that one is not written.
pub(super) fn path(steps: &[Step], wanted: Branch) -> Vec<Step> {
    let branch_of = |step: &Step| if let Step::Branch(it) = step { Some(*it) } else { None };
    let mut path = Vec::with_capacity(steps.len());
    for stretch in steps.split(|step| *step == Step::Junction) {
        let mut written = stretch.iter().filter_map(branch_of);
        let taken = written.clone().find(|branch| *branch == wanted).or(written.next());
        let mut is_on_path = true;
        for step in stretch {
            match branch_of(step) {
                Some(branch) => is_on_path = Some(branch) == taken,
                None => path.extend(is_on_path.then_some(*step)),
            }
        }
    }
    path
}
