//! The picture of what a battle adds to a lane level.

use downbeat_content::noise::chance;
use downbeat_sim::{EventKind, Lanes, Note, NoteKind, Spell, Time, Trick, TrickEnd};
use downbeat_text::{seconds, thousands};
use downbeat_view::{BattleView, Blow, FoeView, SkillView, TrickView, Veil, ease_out, speaker_of};

use super::{FrameMoment, Presenter};
use crate::story::{Section, TRICKS_FROM_BAR};

/// How long before another musician takes over that is announced.
const WARNING: Time = Time::from_seconds(3);
/// Wounds this close together are shown as one.
const CHORD: Time = Time::from_millis(40);
const BLOW_SECONDS: f32 = 1.0;
const LINE_SECONDS: f32 = 3.5;
/// How long the end of a trick is shown, and how long fog takes to roll in or out.
const TRICK_END_SECONDS: f32 = 1.2;
const FOG_SECONDS: f32 = 0.7;
/// By the trick's level: how much of the lanes fog covers, and how far an echo fades.
const FOG_DEPTHS: [f32; 3] = [0.36, 0.48, 0.6];
const ECHO_FADES: [f32; 3] = [0.45, 0.72, 1.0];
/// A foe's figure or a boss's trick is explained in these bars.
const TEACHING_BARS: std::ops::Range<i64> = TRICKS_FROM_BAR - 2..TRICKS_FROM_BAR + 4;

pub(super) fn view(
    presenter: &Presenter,
    lanes: &Lanes,
    moment: &FrameMoment,
) -> Option<BattleView> {
    let (section, battle, rules) = (presenter.section?, lanes.battle(), &lanes.setup().rules);
    let skill = (rules.skill_hits > 0).then(|| SkillView {
        name: battle.musician.unwrap_or(presenter.musician).skill().into(),
        key: presenter.skill_key.clone(),
        charge: battle.charge as f32 / rules.skill_hits as f32,
        fired_age: age_of(moment, |what| matches!(what, EventKind::SkillFired { .. })),
    });
    let blow = |(time, amount): (Time, i64), heavy: i64| {
        let age = seconds(moment.time - time).max(0.0) as f32;
        let luck = chance(time.micros(), 0);
        (amount > 0 && age < BLOW_SECONDS).then_some(Blow {
            amount,
            is_heavy: amount >= heavy,
            age,
            luck,
        })
    };
    // A chord's wounds make one number, where each would cover the last.
    let chords = battle.blows.chunk_by(|one, next| next.0 - one.0 < CHORD);
    let chords = chords.map(|chord| (chord[0].0, chord.iter().map(|it| it.1).sum()));
    let wounds = chords.filter_map(|it| blow(it, rules.perfect_wound * 2));
    // With the event before them, which has the meter as it was.
    let lately = moment.events.windows(2).rev().take(moment.within(BLOW_SECONDS).len()).rev();
    let losses = lately.map(|pair| (pair[1].time, pair[0].meter - pair[1].meter));
    Some(BattleView {
        foe: foe(section, lanes, moment).filter(|_| rules.foe_health > 0),
        skill,
        prompt: prompt(presenter, section, lanes, moment.time),
        wounds: wounds.collect(),
        harms: losses.filter_map(|it| blow(it, rules.miss_damage * 2)).collect(),
    })
}

fn age_of(moment: &FrameMoment, wanted: fn(&EventKind) -> bool) -> Option<f32> {
    moment.latest(|event| wanted(&event.what).then_some(())).map(|((), age)| age)
}

fn foe(section: &Section, lanes: &Lanes, moment: &FrameMoment) -> Option<FoeView> {
    let (battle, rules) = (lanes.battle(), &lanes.setup().rules);
    let is_boss = rules.boss_phases > 0;
    let is_beaten = is_boss && battle.felled >= rules.boss_phases;
    let fell_age = age_of(moment, |what| *what == EventKind::FoeFell);
    let tempo = lanes.setup().chart.tempo();
    // Its first line waits for the count-in, which would cover it.
    let opened_age = seconds(moment.time - section.first_note(tempo)) as f32;
    let phase_age = if battle.felled == 0 { Some(opened_age) } else { fell_age };
    let line = section.boss().and_then(|boss| boss.lines.get(battle.felled as usize).cloned());
    let (wounded, depth) = battle.blows[battle.blows.len() - 1];
    let struck = age_of(moment, |what| {
        use EventKind::{Hurt, Missed, TrickEnded};
        matches!(what, Missed { .. } | Hurt { .. } | TrickEnded { end: TrickEnd::Paid })
    });
    // It also throws as each bar begins.
    let bar = tempo.time_at(tempo.bar_around(tempo.position_at(moment.time)).start);
    let thrown = lanes.ending().is_none().then(|| seconds(moment.time - bar) as f32);
    Some(FoeView {
        foe: section.foe?,
        health: if is_beaten { 0.0 } else { 1.0 - battle.wounds as f32 / rules.foe_health as f32 },
        phase: is_boss
            .then(|| ((battle.felled + 1).min(rules.boss_phases) as u8, rules.boss_phases as u8)),
        hurt_age: (depth > 0).then(|| seconds(moment.time - wounded).max(0.0) as f32),
        attack_age: struck.into_iter().chain(thrown).reduce(f32::min),
        fell_age,
        line: line.zip(phase_age.filter(|age| (0.0..LINE_SECONDS).contains(age))),
        trick: trick(lanes, moment).filter(|_| lanes.ending().is_none()),
    })
}

fn trick(lanes: &Lanes, moment: &FrameMoment) -> Option<TrickView> {
    let (kind, spell) = (lanes.setup().rules.trick, lanes.battle().spell);
    let latest = moment.latest(|event| match event.what {
        EventKind::TrickBegan { .. } => Some(None),
        EventKind::TrickEnded { end } => Some(Some(end)),
        _ => None,
    });
    let (end, age) = latest.unwrap_or((None, f32::MAX));
    let end = end.filter(|_| age < TRICK_END_SECONDS);
    let rolled = ease_out(age / FOG_SECONDS);
    let fog = FOG_DEPTHS[lanes.trick_level() as usize - 1] * f32::from(kind == Trick::Fog);
    let is_on = spell.grip > 0;
    (is_on || end.is_some()).then(|| TrickView {
        trick: if is_on { kind } else { Trick::None },
        lane: spell.lane,
        fog: fog * if is_on { rolled } else { 1.0 - rolled },
        words: end.map_or_else(|| demand(kind, spell), |end| outcome(kind, end).into()),
        is_foiled: end == Some(TrickEnd::Foiled),
        age,
    })
}

fn demand(trick: Trick, Spell { grip, left, bid, is_spoiled, .. }: Spell) -> String {
    match trick {
        Trick::Stamp => format!("Lane shut: {left} to break it"),
        Trick::Silence => "Dead air: keep time".into(),
        Trick::Fog => format!("Fog: {left} dead on to clear it"),
        Trick::Echo if is_spoiled => "Outbid".into(),
        Trick::Echo => format!("Echo it! Your bid: {}", thousands(bid)),
        Trick::Theft | Trick::None => {
            let taken = ["violin", "guitar", "band"][(grip as usize).clamp(1, 3) - 1];
            format!("Win back the {taken}: {left} in a row")
        }
    }
}

fn outcome(trick: Trick, end: TrickEnd) -> &'static str {
    let [foiled, lapsed, paid] = match trick {
        Trick::Stamp => ["Stamp broken!", "The lane opens", "Penalty fare!"],
        Trick::Silence => ["Back on air!", "", "You lost the count!"],
        Trick::Fog => ["Blown clear!", "The fog lifts", "Run aground!"],
        Trick::Echo => ["Sold! Double!", "", "He keeps the deposit"],
        Trick::Theft | Trick::None => ["Won back!", "", ""],
    };
    [foiled, lapsed, paid][end as usize]
}

/// For each note, the level of the latest cue before it, or 0 if there has been none.
pub(super) fn cue_levels(notes: &[Note]) -> Vec<u8> {
    let levels = notes.iter().scan(0, |level, note| {
        if let NoteKind::Cue(cued) = note.kind {
            *level = cued;
        }
        Some(*level)
    });
    levels.collect()
}

/// What a boss leaves in sight of a note that follows a cue of this level.
pub(super) fn veil(lanes: &Lanes, battle: Option<&BattleView>, cue_level: u8) -> Veil {
    let trick = battle.and_then(|battle| battle.foe.as_ref()?.trick.as_ref());
    let level = lanes.trick_level();
    let is_echo =
        lanes.setup().rules.trick == Trick::Echo && (1..=level).contains(&cue_level.into());
    let echo = if is_echo { ECHO_FADES[level as usize - 1] } else { 0.0 };
    Veil { fog: trick.map_or(0.0, |trick| trick.fog), echo, ..Veil::default() }
}

fn prompt(presenter: &Presenter, section: &Section, lanes: &Lanes, time: Time) -> Option<String> {
    let chart = &lanes.setup().chart;
    let coming = chart.notes().iter().skip_while(|note| note.time <= time.max(Time::ZERO));
    let next = coming.take_while(|note| note.time < time + WARNING).find_map(|note| {
        let NoteKind::Switch(musician) = note.kind else { return None };
        Some(format!("{} takes over next", speaker_of(musician).name()))
    });
    let bar = chart.tempo().count_at(chart.tempo().position_at(time)).bar;
    let boss = section.boss().filter(|_| lanes.setup().rules.trick != Trick::None);
    let teaching = boss.map(|boss| &boss.teaches).or(section.thrower().map(|foe| &foe.tell));
    let teaching = teaching.filter(|_| TEACHING_BARS.contains(&bar)).cloned();
    section.prompt(bar, &presenter.lane_keys).or(teaching).or(next)
}
