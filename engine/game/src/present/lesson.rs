//! What the duel's lesson and drills say.

use downbeat_sim::bots::{Course, Cue, PartnerMove, Slip, Topic, Tutor};
use downbeat_sim::{Move, Side};
use downbeat_view::{DuelScene, LessonCard, LessonStep};

pub(crate) const fn topic_name(topic: Topic) -> &'static str {
    match topic {
        Topic::Beat => "The beat",
        Topic::Ring => "The ring",
        Topic::Initiative => "Initiative",
        Topic::GuardBreak => "Guard break",
        Topic::Riposte => "Riposte",
        Topic::Tell => "Tells",
        Topic::String => "Strings",
        Topic::Counter => "Counters",
        Topic::Feint => "Feints",
        Topic::Solo => "Solos",
        Topic::Echo => "Echoes",
    }
}

pub(crate) const fn topic_text(topic: Topic) -> &'static str {
    match topic {
        Topic::Beat => {
            "Press any move just as the marks meet, at the bottom. You will hear a click there."
        }
        Topic::Ring => "Jab beats Smash, Smash beats Guard, and Guard beats Jab.",
        Topic::Initiative => {
            "Every win leaves an opening, for one exchange. Win with Jab, and you also win a tie."
        }
        Topic::GuardBreak => {
            "Win with Smash, and their Guard is broken. In the next exchange it loses even to a Jab."
        }
        Topic::Riposte => {
            "Win with Guard, and you have a Riposte. In the next exchange your Smash is doubled."
        }
        Topic::Tell => {
            "A very early press is a tell: it shows the move. Play what beats the one over their head."
        }
        Topic::String => {
            "Three moves make a string, and the third hits harder. After two, everyone can see it coming."
        }
        Topic::Counter => "So watch for their string. Beat its third move, and you pull extra.",
        Topic::Feint => {
            "Press between two beats to show a move. They will answer it, so change it as the marks meet."
        }
        Topic::Solo => {
            "Wins fill Hype, which buys a Solo. Play notes in your bar: each one they fail to echo pulls."
        }
        Topic::Echo => {
            "Their Solo. Listen for one bar, then play the same notes as the line crosses them."
        }
    }
}

/// For the fighter on the left, who must be a person.
pub(super) fn card(tutor: &Tutor, scene: &DuelScene) -> Option<LessonCard> {
    let (keys, topic) = (scene.fighters[Side::One].keys.as_ref()?, tutor.topic);
    let step = |played: Move, when: &str| LessonStep {
        key: keys[played as usize].clone(),
        label: format!("{}{when}", played.name()),
        played: Some(played),
    };
    let free = |label: &str| LessonStep { key: String::new(), label: label.into(), played: None };
    let (is_lesson, last) = (tutor.course == Course::Lesson, tutor.cues.len() - 1);
    let of_cue = |(index, cue): (usize, &Cue)| match (topic, cue.answer, cue.partner) {
        (Topic::Tell, ..) => free("beat the tell"),
        (Topic::Counter, ..) if index == last && !is_lesson => free("beat the finisher"),
        (Topic::Ring, _, PartnerMove::Plays(it)) if !is_lesson => {
            free(&format!("beat {}", it.name()))
        }
        (Topic::Feint, Some(answer), _) => step(answer, " as the marks meet"),
        (_, Some(answer), _) => step(answer, ""),
        (Topic::Solo, ..) => free("any note"),
        (_, None, PartnerMove::Mixes) => free("outguess them"),
        (_, None, _) => free("any move"),
    };
    let mut steps: Vec<_> = tutor.cues.iter().enumerate().map(of_cue).collect();
    // These two begin with a press that is no exchange.
    let first = match (topic, tutor.cues[0].answer) {
        (Topic::Feint, Some(answer)) => Some(step(answer.counter(), " between beats")),
        (Topic::Solo, _) => Some(LessonStep { key: keys[3].clone(), ..free("Solo") }),
        _ => None,
    };
    let met = tutor.met + usize::from(first.is_some() && (tutor.met > 0 || tutor.has_led_in));
    steps.splice(..0, first);
    let title = match tutor.course {
        Course::Lesson => format!("Lesson {} of {}", topic as usize + 1, Topic::ALL.len()),
        Course::Drill(_) => format!("Drill: {} right, {} wrong", tutor.successes, tutor.slips),
    };
    let remark = tutor.slip.map_or(if met == steps.len() { "Good!" } else { "" }, advice).into();
    let (title, text) = (format!("{title} · {}", topic_name(topic)), topic_text(topic).into());
    Some(LessonCard { title, text, steps, met, remark })
}

const fn advice(slip: Slip) -> &'static str {
    match slip {
        Slip::Early => "Too early. Wait until the marks meet.",
        Slip::Late => "Too late. Press just as the marks meet.",
        Slip::WrongMove => "Not that move. Try again.",
        Slip::Outguessed => "They guessed right. Try again.",
        Slip::Paused => "Play them one after another, with no gap.",
        Slip::NothingShown => "Nothing was shown. Press it off the beat.",
        Slip::NotReplaced => "Shown! Now change it as the marks meet.",
        Slip::TooFewNotes => "Not quite all three. Once more.",
    }
}
