//! The picture of a lane level.

use downbeat_sim::{Ending, Event, LaneRules, Lanes, NoteKind, Rate, ReplayInfo, ScrollMap};
use downbeat_sim::{EventKind, Standing, Time};
use downbeat_sim::{Judge, Mods, PlayerKind};

use super::rhythm::rhythm;
use super::scrolling::{Scrolling, Sighted};
use super::{Comparison, FrameMoment, Presenter};
use downbeat_text::{millis, percent, seconds};
use downbeat_view::{BattleView, Flash, FlashKind, Hero, HeroAct, HitError, LaneKey, LaneScene};
use downbeat_view::{NoteShape, NoteState, NoteView, Veil, ease_out};

const KEY_FADE_SECONDS: f32 = 0.14;
const HOP_SECONDS: f32 = 0.09;
const ERRORS_SHOWN: usize = 24;

pub(super) fn scene(presenter: &Presenter, lanes: &Lanes, moment: &FrameMoment) -> LaneScene {
    let (setup, tally) = (lanes.setup(), lanes.tally());
    let windows = setup.rules.windows(setup.chart.tempo(), moment.time);
    let (practice, end) = match &presenter.comparison {
        Comparison::Practice { view, length } => (Some(view.clone()), *length),
        _ => (None, presenter.reach.last().copied().unwrap_or_default()),
    };
    let constant = presenter.about.mods.constant_speed.then(ScrollMap::default);
    let scroll = constant.as_ref().unwrap_or(setup.chart.scroll());
    let scrolling = Scrolling::new(scroll, moment.shown, moment.approach);
    let battle = super::battle::view(presenter, lanes, moment);
    let mut notes = notes(presenter, lanes, battle.as_ref(), &scrolling, moment);
    let ended =
        moment.latest(|e| matches!(e.what, EventKind::Cleared | EventKind::Failed).then_some(()));
    if battle.is_some() && lanes.ending().is_some() {
        // A boss that has fallen throws no more.
        notes.clear();
    }
    let ending = lanes.ending().zip(ended.map(|((), age)| age)).filter(|_| practice.is_none());
    // The ghost runs no further than the player did.
    let raced = moment.events.last().filter(|_| ended.is_some()).map_or(moment.time, |e| e.time);
    let flashes = moment.within(1.0).iter().filter_map(|event| flash(lanes, event, moment));
    LaneScene {
        title: presenter.about.title.clone(),
        artist: presenter.about.artist.clone(),
        chart: presenter.about.chart.clone(),
        badges: badges(&presenter.about, &setup.rules),
        style: presenter.style,
        musician: lanes.battle().musician.unwrap_or(presenter.musician),
        carried: presenter.carried.clone(),
        scenery: presenter.scenery.clone(),
        art: <_>::default(),
        seconds: seconds(moment.shown),
        keys: keys(presenter, lanes, &notes, moment),
        scratches: presenter.scratches,
        lines: scrolling.lines(setup.chart.tempo()),
        presses: match &presenter.comparison {
            Comparison::Review(review) => review.presses(&scrolling),
            _ => Vec::new(),
        },
        flashes: flashes.collect(),
        verdict: super::verdict::latest(lanes, moment),
        hero: hero(lanes, &notes, ending, moment),
        notes,
        errors: errors(moment),
        perfect_ms: millis(windows.perfect) as f32,
        good_ms: millis(windows.good) as f32,
        score: tally.score(),
        combo: tally.combo,
        accuracy: percent(tally.accuracy()),
        collected: tally.collected,
        health: lanes.health() as f32 / setup.rules.health_full as f32,
        progress: (seconds(moment.shown) / seconds(end).max(1e-3)).clamp(0.0, 1.0) as f32,
        battle,
        race: presenter.race(lanes, raced),
        placings: Vec::new(),
        practice,
        ending,
    }
}

pub(super) fn badges(about: &ReplayInfo, rules: &LaneRules) -> Vec<String> {
    let (practice, player) = (about.mods.practice, about.players[0].kind);
    let badges = [
        (rules.judge != Judge::Downbeat).then(|| rules.judge.title().into()),
        (about.rate != Rate::NORMAL).then(|| about.rate.to_string()),
        (player == PlayerKind::Auto).then(|| player.name().into()),
        practice.then(|| "practice".into()),
    ];
    let mods = Mods { practice: false, ..about.mods }.names().map(Into::into);
    let rules = [
        rules.hard_rock.then(|| "hard rock".into()),
        rules.easy.then(|| "easy".into()),
        rules.score_v2.then(|| "ScoreV2".into()),
        rules.tap_only.then(|| "tap-only".into()),
        (rules.no_fail && !practice).then(|| "no-fail".into()),
    ];
    badges.into_iter().flatten().chain(mods).chain(rules.into_iter().flatten()).collect()
}

fn notes(
    presenter: &Presenter,
    lanes: &Lanes,
    battle: Option<&BattleView>,
    scrolling: &Scrolling,
    moment: &FrameMoment,
) -> Vec<NoteView> {
    let Mods { hidden, sudden, .. } = presenter.about.mods;
    let view = |Sighted { id, note, ahead, tail }| {
        let state = match lanes.standing(id) {
            Standing::Coming => NoteState::Coming,
            Standing::Sustaining => NoteState::Held,
            Standing::Done if was_taken(lanes, id, moment) => return None,
            // An obstacle is settled once it is dodged, which may be before it arrives.
            Standing::Done if note.time > moment.shown => NoteState::Coming,
            Standing::Done => NoteState::Spent,
        };
        let (ahead, tail) = match state {
            // Its end may be shown a moment after it is due.
            NoteState::Held if note.end() <= moment.shown => (0.0, 0.0),
            NoteState::Held => (0.0, tail),
            _ => (ahead, tail),
        };
        let shape = match note.kind {
            NoteKind::Lift if !lanes.setup().rules.tap_only => NoteShape::Lift,
            NoteKind::Tap | NoteKind::Lift => NoteShape::Tap,
            NoteKind::Hold { .. } => NoteShape::Hold,
            NoteKind::Roll { .. } => NoteShape::Roll,
            NoteKind::Mine => NoteShape::Mine,
            NoteKind::Obstacle => NoteShape::Obstacle,
            NoteKind::Collectible => NoteShape::Collectible,
            NoteKind::Switch(_) | NoteKind::Cue(_) => return None,
        };
        let (rhythm, veil) = (
            rhythm(lanes.setup().chart.tempo(), note.time),
            Veil { hidden, sudden, ..super::battle::veil(lanes, battle, presenter.cue_levels[id]) },
        );
        Some(NoteView { lane: note.lane, shape, ahead, tail, state, rhythm, veil })
    };
    scrolling.notes(lanes.setup().chart.notes(), &presenter.reach).filter_map(view).collect()
}

/// Whether a settled note has left the screen, rather than scrolling on.
fn was_taken(lanes: &Lanes, id: usize, moment: &FrameMoment) -> bool {
    let last_word = moment.latest(|event| match event.what {
        EventKind::Missed { note } | EventKind::Dropped { note } if note == id => Some(false),
        EventKind::Hit { note, .. } | EventKind::Sustained { note } if note == id => Some(true),
        EventKind::Collected { note } | EventKind::Hurt { note } if note == id => Some(true),
        _ => None,
    });
    // A long hold's events may have been forgotten, and only one that was kept ends silently.
    let ends_silently = || {
        lanes.setup().rules.tap_only && {
            let note = lanes.setup().chart.notes()[id];
            note.kind.end().is_some_and(|end| end <= moment.time)
        }
    };
    last_word.map_or_else(ends_silently, |(taken, _)| taken)
}

fn keys(
    presenter: &Presenter,
    lanes: &Lanes,
    notes: &[NoteView],
    moment: &FrameMoment,
) -> Vec<LaneKey> {
    let key = |(lane, label): (u8, &String)| {
        let held = notes.iter().any(|note| note.lane == lane && note.state == NoteState::Held);
        let since = lanes.last_press(lane).map(|press| seconds(moment.time - press) as f32);
        let fading = since.map_or(0.0, |since| (1.0 - since / KEY_FADE_SECONDS).clamp(0.0, 1.0));
        let down = lanes.is_down(lane) && lanes.ending().is_none();
        LaneKey { label: label.clone(), lit: if held || down { 1.0 } else { fading } }
    };
    (0..).zip(&presenter.lane_keys).map(key).collect()
}

fn flash(lanes: &Lanes, event: &Event, moment: &FrameMoment) -> Option<Flash> {
    let age = moment.age(event);
    let (id, kind) = match event.what {
        EventKind::Hit { note, grade, error, .. } => {
            (note, FlashKind::Hit { grade, error_ms: millis(error) as f32 })
        }
        EventKind::Missed { note } => (note, FlashKind::Missed),
        EventKind::Sustained { note } => (note, FlashKind::Sustained),
        EventKind::Dropped { note } => (note, FlashKind::Dropped),
        EventKind::Rolled { note } => (note, FlashKind::Rolled),
        EventKind::Hurt { note } => (note, FlashKind::Hurt),
        EventKind::Collected { note } => (note, FlashKind::Collected),
        EventKind::Stumbled { lane } => {
            return Some(Flash { id: 0, lane, kind: FlashKind::Stumbled, age });
        }
        _ => return None,
    };
    Some(Flash { id, lane: lanes.setup().chart.notes()[id].lane, kind, age })
}

fn errors(moment: &FrameMoment) -> Vec<HitError> {
    let hits = moment.within(8.0).iter().rev().filter_map(|event| {
        let EventKind::Hit { grade, error, .. } = event.what else { return None };
        Some(HitError { error_ms: millis(error) as f32, grade, age: moment.age(event) })
    });
    let mut errors: Vec<_> = hits.take(ERRORS_SHOWN).collect();
    errors.reverse();
    errors
}

fn hero(
    lanes: &Lanes,
    notes: &[NoteView],
    ending: Option<(Ending, f32)>,
    moment: &FrameMoment,
) -> Hero {
    let lane = lanes.hero();
    let pressed = |lane| Some((lanes.last_press(lane)?, lane));
    let others = (0..lanes.setup().chart.lanes()).filter(|other| *other != lane);
    let (left_at, from) = others.filter_map(pressed).max().unwrap_or((-Time::LIMIT, 0));
    let lane_of = |note: usize| lanes.setup().chart.notes()[note].lane;
    let arrival = moment.within(HOP_SECONDS).iter().find(|event| {
        let pressed = match event.what {
            EventKind::Hit { note, .. } | EventKind::Rolled { note } => lane_of(note),
            EventKind::Strayed { lane }
            | EventKind::Stumbled { lane }
            | EventKind::Touched { lane } => lane,
            _ => return false,
        };
        pressed == lane && event.time >= left_at
    });
    // A strike lands at once, so only a plain step is seen on its way.
    let hop = arrival.filter(|event| !matches!(event.what, EventKind::Hit { .. }));
    let hop = hop.map_or(1.0, |event| ease_out(moment.age(event) / HOP_SECONDS));

    let rolled =
        moment.events.iter().filter(|event| matches!(event.what, EventKind::Rolled { .. }));
    let count = lanes.tally().hits() as usize + rolled.count();
    let latest = moment.latest(|event| match event.what {
        EventKind::Hit { .. } | EventKind::Rolled { .. } => Some(HeroAct::Attack { count }),
        EventKind::Hurt { .. } | EventKind::Stumbled { .. } | EventKind::Missed { .. } => {
            Some(HeroAct::Hurt)
        }
        EventKind::Strayed { .. } | EventKind::Touched { .. } => Some(HeroAct::LaneChange),
        EventKind::Switched { .. } => Some(HeroAct::Switch),
        _ => None,
    });
    let is_holding = |n: &NoteView| n.state == NoteState::Held && n.shape == NoteShape::Hold;
    let since_start = seconds(moment.time) as f32 + 0.7;
    let (act, age) = match (ending, latest) {
        (Some((Ending::Cleared, age)), _) if age > 0.3 => (HeroAct::Cheer, age - 0.3),
        (Some((Ending::Failed, age)), _) => (HeroAct::Fall, age),
        (_, Some((_, age))) if age > 0.12 && notes.iter().any(is_holding) => (HeroAct::Hold, age),
        (_, Some((act, age))) if age < 0.35 => (act, age),
        (_, None) if (0.0..0.6).contains(&since_start) => (HeroAct::Switch, since_start),
        _ => (HeroAct::Run, latest.map_or(since_start - 0.6, |(_, age)| age - 0.35).max(0.0)),
    };
    Hero { lane, place: f32::from(from) + (f32::from(lane) - f32::from(from)) * hop, act, age }
}
