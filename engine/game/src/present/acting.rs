//! Which clip each fighter is playing: the duel's animation state machine, for both frontends.

use downbeat_sim::{
    Duel, DuelPhase, EventKind, Exchange, Opening, OpeningKind, Side, StrikeTiming,
};

use super::FrameMoment;
use downbeat_text::seconds;
use downbeat_view::{Acting, Clip, Stance};

/// How long the loser's attack shows before the blow lands, in beats, like every span here.
const CUT: f32 = 0.25;

/// How soon after an exchange the fighters show what it has left open.
const STANCE: f32 = 0.5;

/// A pull of this many points knocks the loser back hard.
const HEAVY_PULL: i64 = 1_000;

/// The clip now, and the one before it. `beat` is in seconds.
pub(super) fn acting(
    duel: &Duel,
    side: Side,
    moment: &FrameMoment,
    beat: f32,
    idle: Acting,
) -> [Acting; 2] {
    // Each clip with how many beats ago it starts, in order of the events that cue them.
    let mut cues = Vec::new();
    if duel.round() == 1 && moment.events.len() < 16 {
        let ago = seconds(moment.time) as f32 / beat;
        cues.extend([(Clip::Entrance, ago.max(0.0)), (Clip::Idle, ago - Clip::Entrance.beats())]);
    }
    let is_soloing = matches!(duel.stage(), DuelPhase::Solo(solo) if solo.caller == side);
    for event in moment.events.iter().rev().take(16).rev() {
        let ago = moment.age(event) / beat;
        let script = script(&event.what, side, duel.winner().is_some(), is_soloing);
        if let Some((_, after)) = script.first() {
            // A new cue cancels whatever was still to come.
            cues.retain(|(_, started)| *started >= ago - after);
        }
        cues.extend(script.into_iter().map(|(clip, after)| (clip, ago - after)));
    }
    let mut started = cues.into_iter().rev().filter(|(_, ago)| *ago >= 0.0);
    let act = |(clip, beats)| if clip == Clip::Idle { idle } else { Acting { clip, beats } };
    let now = started.next().unwrap_or((Clip::Idle, f32::MAX));
    // The groove keeps its own time, so it cannot say how long ago it began: once it has had time
    // to blend in, there is nothing before it.
    let settled = now.0 == Clip::Idle && now.1 > CUT;
    let before = started.next().filter(|_| !settled).unwrap_or((Clip::Idle, 0.0));
    [act(now), act(before)]
}

/// A broken Guard shows on its owner, and the other openings on their holder.
pub(super) fn stance(opening: Option<Opening>, side: Side) -> Option<Stance> {
    let Opening { holder, kind } = opening?;
    ((holder == side) != (kind == OpeningKind::GuardBreak)).then_some(Stance(kind))
}

/// The clips that an event cues for `side`, each with how many beats later it starts.
fn script(what: &EventKind, side: Side, is_over: bool, is_soloing: bool) -> Vec<(Clip, f32)> {
    match *what {
        EventKind::Fired(exchange) => {
            let mut script = exchange_script(&exchange, side);
            if let Some(stance) = stance(exchange.earned, side) {
                script.retain(|(clip, _)| *clip != Clip::Idle);
                script.push((stance.clip(), STANCE));
            } else if script.is_empty() && stance(exchange.opening, side).is_some() {
                script.push((Clip::Idle, 0.0));
            }
            script
        }
        EventKind::Committed { side: who, tell: Some(tell) } if who == side => {
            vec![(Clip::Tell(tell), 0.0)]
        }
        EventKind::PressedLate { side: who }
        | EventKind::Echoed { side: who, matched: false, .. }
            if who == side =>
        {
            vec![(Clip::Stumble, 0.0), (Clip::Idle, Clip::Stumble.beats())]
        }
        EventKind::SoloBegan { side: who } if who == side && is_soloing => vec![(Clip::Solo, 0.0)],
        EventKind::SoloBegan { .. } | EventKind::RoundBegan { .. } => vec![(Clip::Idle, 0.0)],
        EventKind::Called { side: who, .. } if who == side && is_soloing => vec![(Clip::Solo, 0.0)],
        EventKind::Called { side: who, .. } | EventKind::Echoed { side: who, .. }
            if who == side =>
        {
            vec![(Clip::Solo, 0.0), (Clip::Idle, 1.0)]
        }
        EventKind::RoundWon { side: who } => {
            let mut script = vec![(if who == side { Clip::Win } else { Clip::Loss }, 1.0)];
            script.extend((!is_over).then_some((Clip::Idle, 5.0)));
            script
        }
        _ => Vec::new(),
    }
}

fn exchange_script(exchange: &Exchange, side: Side) -> Vec<(Clip, f32)> {
    let hit = Clip::Hit { heavy: exchange.pull >= HEAVY_PULL };
    let Some(strike) = exchange.strikes[side] else {
        let is_hit = exchange.winner.is_some();
        return if is_hit { vec![(hit, 0.0), (Clip::Idle, hit.beats())] } else { Vec::new() };
    };
    let attack = match strike.finisher {
        Some(string) => Clip::Finisher(string),
        None => {
            Clip::Attack { played: strike.played, on_beat: strike.timing != StrikeTiming::OffBeat }
        }
    };
    let won = exchange.winner == Some(side);
    let cut_by = match exchange.is_clash() {
        _ if won && strike.finisher.is_some() => None,
        true => Some(Clip::Clash),
        false => (!won).then_some(hit),
    };
    let mut script = vec![(attack, 0.0)];
    script.extend(cut_by.map(|clip| (clip, CUT)));
    script.push((Clip::Idle, attack.beats()));
    script
}
