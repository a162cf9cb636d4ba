//! What a duellist kept doing in a match, and how often the other saw it coming.

use downbeat_sim::{Exchange, FighterSpec, Move, OpeningKind, Reason, Side};

/// How many standard deviations past chance a habit must be. A score of them are tried.
const SIGNIFICANT: f32 = 2.4;
/// Sound play has up to half of one move.
const FAVOURITE_CHANCE: f32 = 0.45;

/// Given the two exchanges before and the one in question: the move that a habit would play, if it
/// has a say.
type Rule<'a> = Box<dyn Fn([&Exchange; 3]) -> Option<Move> + 'a>;

/// One sentence.
pub(super) fn habit(fired: &[Exchange], side: Side, fighter: &FighterSpec) -> String {
    let shares = shares(fired, side);
    let favourites = Move::ALL.map(|it| {
        (format!("Chose {}", it.name()), Box::new(move |_: [&Exchange; 3]| Some(it)) as Rule)
    });
    let favourites = favourites.into_iter().map(|habit| (habit, [FAVOURITE_CHANCE; 3]));
    let habits = favourites.chain(rules(side, fighter).into_iter().map(|habit| (habit, shares)));
    let weighed = habits.map(|((words, rule), chances)| {
        let (mut cases, mut kept, mut read, mut expected, mut variance) = (0, 0, 0, 0.0, 0.0);
        for three in fired.array_windows::<3>().map(<[Exchange; 3]>::each_ref) {
            let Some((habitual, played)) = rule(three).zip(three[2].played(side)) else { continue };
            let chance = chances[habitual as usize];
            (cases, expected, variance) =
                (cases + 1, expected + chance, variance + chance * (1.0 - chance));
            kept += i32::from(played == habitual);
            read += i32::from(played == habitual && is_read(three[2], side));
        }
        let deviations = (kept as f32 - expected) / (variance + 0.25_f32).sqrt();
        (deviations, format!("{words} {kept} of {cases} times, read in {read}"))
    });
    match weighed.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((SIGNIFICANT.., sentence)) => sentence,
        _ => "No habit stood out".into(),
    }
}

/// Whether the opponent had an answer to what `side` played, by the ring or by an opening.
pub(super) fn is_read(exchange: &Exchange, side: Side) -> bool {
    exchange.winner == Some(side.other())
        && !matches!(exchange.reason, Reason::Clash | Reason::Unanswered)
}

/// Of each of `Move::ALL`, from 0 to 1.
pub(super) fn shares(fired: &[Exchange], side: Side) -> [f32; 3] {
    let counts =
        Move::ALL.map(|it| fired.iter().filter(|one| one.played(side) == Some(it)).count());
    counts.map(|count| count as f32 / counts.iter().sum::<usize>().max(1) as f32)
}

fn rules(side: Side, fighter: &FighterSpec) -> Vec<(String, Rule<'_>)> {
    let other = side.other();
    let mut rules: Vec<(String, Rule)> = vec![
        (
            "Repeated a winning move".into(),
            Box::new(move |[_, last, _]| last.played(side).filter(|_| last.winner == Some(side))),
        ),
        (
            "Repeated a losing move".into(),
            Box::new(move |[_, last, _]| last.played(side).filter(|_| last.winner == Some(other))),
        ),
        ("Copied the last move".into(), Box::new(move |[_, last, _]| last.played(other))),
        (
            "Answered the last move".into(),
            Box::new(move |[_, last, _]| last.played(other).map(Move::counter)),
        ),
        (
            "Finished a string".into(),
            Box::new(move |[before, last, _]| {
                let opening = [before.played(side)?, last.played(side)?];
                Some(fighter.strings().iter().find(|it| it.moves[..2] == opening)?.moves[2])
            }),
        ),
    ];
    for (first, then) in Move::ALL.into_iter().flat_map(|first| Move::ALL.map(|then| (first, then)))
    {
        let follows =
            move |[_, last, _]: [&Exchange; 3]| (last.played(side)? == first).then_some(then);
        rules.push((format!("Followed {} with {}", first.name(), then.name()), Box::new(follows)));
        let kind = OpeningKind::won_with(first);
        let takes = move |[.., now]: [&Exchange; 3]| {
            now.opening.filter(|it| (it.holder, it.kind) == (side, kind)).map(|_| then)
        };
        rules.push((format!("Took {} with {}", kind.name(), then.name()), Box::new(takes)));
    }
    rules
}
