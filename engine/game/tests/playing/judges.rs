//! Another game's judge, live and on the results screen.

use downbeat_handles::{Key, Motion, Named};
use downbeat_view::{LaneResult, Outcome, Screen, Tier};

use crate::player::*;

fn result(game: &mut HeadlessGame) -> LaneResult {
    let Screen::Results(results) = view(game).screen else { panic!("not the results") };
    let Outcome::Lanes(result) = results.outcome else { panic!("a duel") };
    result
}

#[test]
fn a_stepmania_chart_has_its_judges_words_and_one_key_goes_round_the_others() {
    let home = Home::new().with_settings("[judge]\nstepmania = \"wife3-j7\"");
    let song = downbeat_library::Song::read(&home.song(&["1000"; 3])).unwrap().into();
    let request = Request { song, mode: Mode::Lanes(LaneOptions::default()) };
    let mut game = home.start(Launch::Play(request), KITTY);
    play_by_ear(&mut game, D, 2, 30);
    let live = scene(&mut game);
    let verdict = live.verdict.unwrap();
    assert_eq!((&*verdict.word, verdict.tier, verdict.lean), ("GREAT", Tier::Third, Some("late")));
    assert_eq!(live.badges, ["Wife3 J7"]);
    play_by_ear(&mut game, D, 1, 30);
    game.wait(ms(6_000));

    let own = result(&mut game);
    let mut seen = Vec::new();
    for _ in 0..6 {
        game.key(Key::Named(Named::Tab), Motion::Down);
        game.key(Key::Named(Named::Tab), Motion::Up);
        let LaneResult { judge, letter, counts, .. } = result(&mut game);
        let all = counts.iter().find(|it| it.count == 3).unwrap();
        seen.push(format!("{judge}: {}, {}", all.word, letter.word));
    }
    let expected = [
        "ITG: Excellent, A-",
        "Quaver: Perfect, S",
        "Downbeat: Good, D",
        "osu!: 300, SS",
        "osu!lazer: Great, SS",
        "Wife3 J7: Great, C",
    ];
    assert_eq!(seen, expected);
    assert_eq!(result(&mut game), own);
    assert_eq!(home.take_replay().judge().unwrap().name(), "wife3-j7");
}
