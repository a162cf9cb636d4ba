//! Which beats of a duel carry an exchange.

use downbeat_sim::{DuelSetup, Passage, Position, Time};

use super::tempo_at;

/// A round starts on the first bar line after its break.
pub fn opening_beat(setup: &DuelSetup, break_start: Time) -> Time {
    let rested = break_start + setup.rules.round_break;
    let bar = setup.tempo.bar_around(setup.tempo.position_at(rested - Time::INSTANT));
    beat_from(setup, setup.tempo.time_at(bar.end).max(rested))
}

pub fn beat_after(setup: &DuelSetup, beat: Time) -> Time {
    beat_from(setup, beat + setup.rules.gap_min * slowing(setup))
}

/// A rest takes out up to sixteen exchanges in a row.
pub fn beat_from(setup: &DuelSetup, earliest: Time) -> Time {
    let next = |beat: &Time| Some(paced_from(setup, *beat + setup.rules.gap_min * slowing(setup)));
    let beats = std::iter::successors(Some(paced_from(setup, earliest)), next);
    let mut beats = beats.enumerate();
    let found =
        beats.find(|(passed, beat)| *passed == 16 || passage_at(setup, *beat) != Passage::Rest);
    found.expect("the beats never end").1
}

pub fn passage_at(DuelSetup { tempo, shape, .. }: &DuelSetup, time: Time) -> Passage {
    let mut place = tempo.position_at(time);
    if let Some(part) = tempo.repeated_part().filter(|part| place >= part.end) {
        place = part.start + Position((place - part.start).0 % (part.end - part.start).0);
    }
    let latest = shape.starts().iter().rfind(|(start, _)| *start <= place);
    latest.map_or(Passage::Verse, |(_, passage)| *passage)
}

/// Every beat, every bar in triple time, or the first doubling of those that leaves time to choose.
fn paced_from(setup: &DuelSetup, earliest: Time) -> Time {
    let tempo = tempo_at(&setup.tempo, earliest);
    let group = if tempo.beats_per_bar.is_multiple_of(3) { 3 } else { 2 };
    let mut paces = std::iter::once(1).chain((0..).map(|doublings| group << doublings));
    let beats = paces.find(|beats| tempo.beat.time() * *beats >= setup.rules.gap_min);
    let step = Position::from_beats(beats.expect("the paces never end") * slowing(setup)).0;
    let played = setup.tempo.position_at(earliest - Time::INSTANT).0;
    setup.tempo.time_at(Position(played - played.rem_euclid(step) + step)).max(earliest)
}

fn slowing(setup: &DuelSetup) -> i64 {
    if setup.rules.relaxed { 2 } else { 1 }
}

/// Whether `time` is near enough to a beat of the music to be keeping time.
pub fn is_on_any_beat(DuelSetup { tempo, rules, .. }: &DuelSetup, time: Time) -> bool {
    let now = tempo.position_at(time);
    let start = now - Position(now.pulse());
    let (from, to) = (tempo.time_at(start), tempo.time_at(start + Position::from_beats(1)));
    let share = (to - from) * rules.rest_beat_percent / 100;
    let is_on = |beat: Time| (time - beat).abs() <= rules.on_beat && (time - beat).abs() <= share;
    rules.rest_beat_percent > 0 && (is_on(from) || is_on(to))
}
