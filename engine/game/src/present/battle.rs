//! The picture of what a battle adds to a lane level.

use downbeat_sim::{EventKind, Lanes, NoteKind, Time};

use super::{FrameMoment, Presenter};
use downbeat_view::speaker_of;
use downbeat_view::{BattleView, FoeView, SkillView};

/// How long before another musician takes over that is announced.
const WARNING: Time = Time::from_seconds(3);

pub(super) fn view(
    presenter: &Presenter,
    lanes: &Lanes,
    moment: &FrameMoment,
) -> Option<BattleView> {
    let (section, battle) = (presenter.section?, lanes.battle());
    let (chart, rules) = (&lanes.setup().chart, &lanes.setup().rules);
    let age_of = |wanted: fn(&EventKind) -> bool| {
        moment.latest(|event| wanted(&event.what).then_some(())).map(|((), age)| age)
    };
    let is_boss = rules.boss_phases > 0;
    let is_standing = rules.foe_health > 0 && !(is_boss && battle.felled >= rules.boss_phases);
    let foe = section.foe.filter(|_| is_standing).map(|foe| FoeView {
        foe,
        health: 1.0 - battle.wounds as f32 / rules.foe_health as f32,
        phase: is_boss.then_some((battle.felled as u8 + 1, rules.boss_phases as u8)),
        hurt_age: age_of(|what| {
            matches!(what, EventKind::Hit { .. } | EventKind::SkillFired { .. })
        }),
        attack_age: age_of(|what| {
            matches!(what, EventKind::Missed { .. } | EventKind::Hurt { .. })
        }),
    });
    let skill = (rules.skill_hits > 0).then(|| SkillView {
        name: battle.musician.unwrap_or(presenter.musician).skill().into(),
        key: presenter.skill_key.clone(),
        charge: battle.charge as f32 / rules.skill_hits as f32,
        fired_age: age_of(|what| matches!(what, EventKind::SkillFired { .. })),
    });
    let coming = chart.notes().iter().skip_while(|note| note.time <= moment.time.max(Time::ZERO));
    let next = coming.take_while(|note| note.time < moment.time + WARNING).find_map(|note| {
        let NoteKind::Switch(musician) = note.kind else { return None };
        Some(format!("{} takes over next", speaker_of(musician).name()))
    });
    let bar = chart.tempo().count_at(chart.tempo().position_at(moment.time)).bar;
    let prompt = next.or_else(|| section.prompt(bar, &presenter.lane_keys));
    let fell_age = age_of(|what| *what == EventKind::FoeFell);
    let beaten = section.foe.filter(|_| is_boss && !is_standing);
    Some(BattleView { foe, fell_age, beaten, skill, prompt })
}
