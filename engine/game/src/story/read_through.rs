//! Reading the script along every branch, without playing it.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;
use downbeat_sim::MEMORY_PRICES;
use downbeat_view::{Dialogue, Portrait};
use xxhash_rust::xxh3::xxh3_64;

use super::{Direction, Scene, Spoken, Staging, Step, Variables, memory_scenery, steps};

/// Each scene is opened from scratch, so only so many of the ways into it are tried.
const WAYS_MAX: usize = 40;

/// A line that has been reached. Its directions are the reader's to follow.
pub(super) struct Cue<'a> {
    pub knot: &'a str,
    pub spoken: Spoken,
    pub choices: Vec<String>,
    pub staging: &'a mut Staging,
}

/// Follows every choice of a scene, and returns the variables that it can end on.
pub(super) fn explore(
    knot: &str,
    variables: &Variables,
    stage: &Staging,
    read: &mut impl FnMut(Cue),
) -> Result<Vec<Variables>> {
    let (mut paths, mut ends) = (vec![Vec::new()], Vec::new());
    while let Some(path) = paths.pop() {
        let (mut scene, mut to_choose) = (Scene::open(knot, variables)?, path.iter());
        let staging = &mut stage.clone();
        loop {
            while let Some(spoken) = scene.next_line()? {
                staging.next_line();
                staging.carried = scene.carried();
                read(Cue { knot, spoken, choices: scene.choices(), staging });
            }
            let Some(choice) = to_choose.next() else { break };
            scene.choose(*choice)?;
        }
        match scene.choices().len() {
            0 => ends.push(scene.variables()),
            count => paths.extend((0..count).rev().map(|choice| [&path[..], &[choice]].concat())),
        }
    }
    Ok(ends)
}

/// The chapters' scenes in order, and then the memories.
pub(super) fn explore_scenes(now: Instant, read: &mut impl FnMut(Cue)) -> Result<()> {
    let mut ways = vec![Variables::new()];
    for (chapter, step) in steps() {
        let Step::Scene(knot) = step else { continue };
        let (stage, mut ends) = (Staging::new(&chapter.scenery, now), BTreeSet::new());
        for way in &ways {
            ends.extend(explore(knot, way, &stage, read)?);
        }
        ways = ends.into_iter().collect();
        ways.sort_by_cached_key(|way| xxh3_64(format!("{way:?}").as_bytes()));
        ways.truncate(WAYS_MAX);
    }
    for index in 0..MEMORY_PRICES.len() {
        let stage = Staging::new(memory_scenery(index), now);
        explore(&format!("memory_{}", index + 1), &Variables::new(), &stage, read)?;
    }
    Ok(())
}

/// Every line of every scene and memory, with its knot, once everyone has come to rest. A line comes
/// again if another branch brings something to it that its scene has not yet shown.
pub fn read_through() -> Result<Vec<(String, Dialogue)>> {
    let (now, mut seen, mut pictures) = (Instant::now(), BTreeSet::new(), Vec::new());
    explore_scenes(now, &mut |Cue { knot, spoken, choices, staging }| {
        let Spoken { line, mood, directions } = spoken;
        directions.iter().for_each(|direction| _ = staging.follow(direction, now));
        line.speaker.into_iter().for_each(|speaker| staging.set_mood(speaker, mood));
        let theatre = staging.theatre(now, None, true);
        let actors = theatre.actors.iter().filter(|_| theatre.still.is_empty());
        let held = actors.flat_map(|it| it.poses.iter().map(|pose| format!("{} {pose}", it.who)));
        let sights = held.chain([theatre.still.join(" "), line.text.clone()]);
        let news = sights.filter(|sight| seen.insert((knot.to_owned(), sight.clone()))).count();
        // A memory's title is its first line, and is never on the stage.
        if news == 0 || knot.starts_with("memory") && line.speaker.is_none() {
            return;
        }
        let portrait = line.speaker.map(|speaker| Portrait {
            speaker,
            mood,
            is_mouth_open: false,
            is_bareheaded: staging.is_bareheaded(speaker),
            age: 1.0,
        });
        let talk = Dialogue {
            theatre,
            caption: knot.into(),
            portrait,
            typed: line.text.chars().count(),
            line,
            choices,
            choice: 0,
            mode: String::new(),
            backlog: None,
            knock: None,
            credits: directions.contains(&Direction::Credits).then(Vec::new),
        };
        pictures.push((knot.to_owned(), talk));
    })?;
    Ok(pictures)
}
