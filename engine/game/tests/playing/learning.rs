//! A newcomer who knows only what the duel's screens say: the lesson, the drills and the arcade.

use std::time::{Duration, Instant};

use downbeat_sim::bots::Topic;
use downbeat_sim::{Move, Side};
use downbeat_view::{Costume, DuelScene, Fighter, OpeningKind, Outcome, Screen, Stance, Versus};

use crate::player::Named::{Down, Enter, Esc, Right};
use crate::player::*;

/// Presses are this far from where the marks meet, by turns.
const ERRORS_MS: [f32; 7] = [35.0, -48.0, 12.0, -20.0, 61.0, -5.0, -70.0];

struct Newcomer {
    game: HeadlessGame,
    presses: usize,
}

impl Newcomer {
    fn duel(&mut self) -> Option<DuelScene> {
        if let Screen::Duel(scene) = view(&mut self.game).screen { Some(*scene) } else { None }
    }

    fn versus(&mut self) -> Versus {
        let Screen::Versus(versus) = view(&mut self.game).screen else { panic!("no fighters") };
        versus
    }

    fn press(&mut self, label: &str, at: Instant) {
        tap_at(&mut self.game, Key::typing(label.to_lowercase().parse().unwrap()), at);
    }

    /// Decides `ahead` of the next exchange, and presses the key that `choose` names as the marks meet.
    fn exchange(&mut self, ahead: f32, choose: impl FnOnce(&DuelScene) -> String) {
        let scene = self.duel().unwrap();
        if scene.solo.is_some() {
            return self.solo();
        }
        let Some(due) =
            scene.exchanges_due.iter().find(|due| **due > 0.1).filter(|due| **due < 1.3)
        else {
            return self.game.wait(ms(200));
        };
        let (now, error) = (self.game.device.now(), ERRORS_MS[self.presses % 7] / 1e3);
        let at = |seconds: f32| now + Duration::from_secs_f32(seconds.max(0.0));
        self.game.wait_until(at(due - ahead));
        let Some(scene) = self.duel().filter(|it| it.solo.is_none()) else { return };
        self.presses += 1;
        self.press(&choose(&scene), at(due + error));
        self.game.wait_until(at(due + 0.22));
    }

    /// Plays a note on each of its own beats, and echoes each of theirs as the line crosses it.
    fn solo(&mut self) {
        let mut before = 0.0;
        while let Some((solo, scene)) = self.duel().and_then(|it| Some((it.solo.clone()?, it))) {
            let (keys, passed) =
                (scene.fighters[0].keys.clone().unwrap(), before..solo.playhead + 0.01);
            let own = [0.02, 0.27, 0.52].map(|place| (place, Move::Jab)).to_vec();
            let theirs = solo.notes.iter().map(|note| (1.0 + note.place, note.played)).collect();
            let notes = if solo.caller == Side::One { own } else { theirs };
            match notes.into_iter().find(|(place, _)| passed.contains(place)) {
                Some((_, played)) => self.press(&keys[played as usize], self.game.device.now()),
                None => self.game.wait(ms(20)),
            }
            before = passed.end;
        }
    }

    /// Does the step that the card has lit.
    fn follow_card(&mut self) {
        let card = self.duel().unwrap().lesson.unwrap();
        match card.steps.get(card.met) {
            None => self.game.wait(ms(100)),
            Some(step) if step.label == "Solo" => {
                self.press(&step.key, self.game.device.now() + ms(300))
            }
            Some(step) if step.label.ends_with("between beats") => {
                let pulse = view(&mut self.game).pulse.beats;
                let wait = (1.5 - pulse.rem_euclid(2.0) - 1.0).rem_euclid(2.0) * 60.0 / 104.0;
                self.press(&step.key, self.game.device.now() + Duration::from_secs_f64(wait));
            }
            Some(step) => self.exchange(0.3, |scene| {
                let (keys, other) = (scene.fighters[0].keys.as_ref().unwrap(), &scene.fighters[1]);
                let named = Move::ALL.into_iter().find(|it| step.label.ends_with(it.name()));
                let shown = other.tell.or(named).or(other.finishing.as_ref().map(|it| it.1));
                let own = keys[shown.unwrap_or(Move::Smash).counter() as usize].clone();
                if step.key.is_empty() { own } else { step.key.clone() }
            }),
        }
    }

    /// Fights up to the results, and returns whether it won.
    fn fight(&mut self, mut choose: impl FnMut(&DuelScene) -> Move) -> bool {
        while self.duel().is_some() {
            self.exchange(0.2, |it| {
                it.fighters[0].keys.as_ref().unwrap()[choose(it) as usize].clone()
            });
        }
        self.game.wait(ms(500));
        let Screen::Results(results) = view(&mut self.game).screen else { panic!("no results") };
        matches!(results.outcome, Outcome::Duel(result) if result.winner == Side::One)
    }
}

fn at_duel_menu(home: &Home) -> Newcomer {
    let mut game = home.title(KITTY);
    game.choose("Duel", &[Enter]);
    Newcomer { game, presses: 0 }
}

/// "It is fond of Jabs, so Guard, and take your openings."
fn as_advised(scene: &DuelScene) -> Move {
    let [own, other] = &scene.fighters;
    match (other.tell, own.stance.or(other.stance.filter(|it| it.0 == OpeningKind::GuardBreak))) {
        (Some(told), _) => told.counter(),
        (_, Some(Stance(OpeningKind::GuardBreak))) => Move::Jab,
        _ => Move::Guard,
    }
}

#[test]
fn doing_what_the_screens_say_finishes_the_lesson_and_then_beats_easy() {
    let home = Home::new();
    let mut player = at_duel_menu(&home);
    assert_eq!(menu(&mut player.game).rows[0].alert.as_deref(), Some("start here"));
    player.game.tap(&[Enter]);
    // It waits.
    player.game.wait(ms(20_000));
    assert!(player.duel().unwrap().lesson.unwrap().title.starts_with("Lesson 1 of"));
    let (started, mut titles) = (player.game.device.now(), Vec::new());
    while let Some(scene) = player.duel() {
        titles.push(scene.lesson.unwrap().title);
        assert!(player.game.device.now() < started + ms(120_000), "stuck on {:?}", titles.last());
        player.follow_card();
    }
    println!("The lesson took {:?}", player.game.device.now() - started);
    titles.dedup();
    assert_eq!(titles.len(), Topic::ALL.len());
    assert!(home.take_replay().verify().is_ok());
    assert!(menu(&mut player.game).text.contains("fond of Jabs, so Guard"));
    player.game.tap(&[Enter, Enter, Enter, Enter]);
    assert_eq!(player.duel().unwrap().fighters[1].player, "Easy bot");
    // It loses about one match in 150, so one match would test the dice.
    let rematch = |player: &mut Newcomer| {
        let has_won = player.fight(as_advised);
        player.game.choose("Rematch", &[Enter]);
        has_won
    };
    assert!((0..10).filter(|_| rematch(&mut player)).count() >= 9);
    player.game.quit();
    assert_eq!(menu(&mut at_duel_menu(&home).game).selected, 1);
}

#[test]
fn a_bot_plays_differently_in_a_rematch_and_the_same_in_another_run_of_the_test() {
    let [first, second] = [(); 2].map(|()| {
        let (home, options) = (Home::new(), DuelOptions::default());
        let request =
            Request { song: built_in(DUEL_DEFAULT).unwrap().into(), mode: Mode::Duel(options) };
        let game = home.start_on(FakeDevice::without_device(), Launch::Play(request), KITTY);
        let mut player = Newcomer { game, presses: 0 };
        [(); 2].map(|()| {
            while player.duel().is_some() {
                player.game.wait(ms(1_000));
            }
            player.game.wait(ms(500));
            player.game.choose("Rematch", &[Enter]);
            home.take_replay().encode()
        })
    });
    assert!(first == second && first[0] != first[1]);
}

#[test]
fn every_drill_goes_round_for_every_fighter_and_shows_the_pupils_timing_alone() {
    for (topic, &fighter) in Topic::ALL.into_iter().zip(Fighter::roster().iter().cycle()) {
        let (home, request) = (Home::new(), Request::for_course(Course::Drill(topic), fighter));
        let game = home.start_on(FakeDevice::without_device(), Launch::Play(request), KITTY);
        let mut player = Newcomer { game, presses: 0 };
        let end = player.game.device.now() + ms(120_000);
        while !player.duel().unwrap().lesson.unwrap().title.starts_with("Drill: 2 right") {
            assert!(
                player.game.device.now() < end,
                "{topic:?}: {:?}",
                player.duel().unwrap().lesson
            );
            player.follow_card();
        }
        let notes = player.duel().unwrap().fighters.map(|it| it.timing_note);
        assert!(
            notes[1].is_none()
                && (notes[0].is_some() || topic == Topic::Solo || topic == Topic::Echo)
        );
    }
}

/// What the hint says that a rival will play.
fn expected(hint: &str, scene: &DuelScene) -> Move {
    let [own, other] =
        scene.fighters.each_ref().map(|it| it.recent.map(|it| it.map(|it| it.played)));
    let rival = &scene.fighters[1];
    let habit = match hint {
        _ if hint.contains("rather Smash") => Some(Move::Smash),
        _ if hint.contains("every string") => rival.finishing.as_ref().map(|it| it.1),
        _ if hint.contains("a beat behind") => own[3].map(Move::counter),
        _ if hint.contains("runs a loop") => other[0],
        _ if hint.contains("again, and again") => other[3],
        _ if hint.contains("fresh") => other[1],
        _ if hint.contains("sampled") => own[3],
        _ if hint.contains("your habits") => {
            // This newcomer's favourite is the Jab. The scores stand in for dice.
            let roll = (rival.points + scene.fighters[0].points) as usize / 7 % 6;
            rival.stance.map(|it| it.0.obvious_move()).or(Move::ALL.get(roll).copied())
        }
        _ => panic!("no newcomer knows this hint: {hint}"),
    };
    rival.tell.or(habit).unwrap_or(Move::Jab)
}

#[test]
fn the_arcade_is_won_by_its_hints_and_earns_a_record_and_a_costume() {
    let home = Home::new();
    let mut player = at_duel_menu(&home);
    player.game.choose("Arcade", &[Enter, Down]);
    assert_eq!(player.versus().corners[0].costume, Costume::Classic);
    player.game.tap(&[Named::Tab, Enter]);
    for fight in 1..=6 {
        assert!(player.versus().speech.len() >= 2, "fight {fight} has banter");
        // Conceding is a loss, after which the rival's habit is told.
        player.game.tap(&[Enter, Esc]);
        player.game.choose("Concede", &[Enter]);
        let hint = player.versus().speech.remove(0).1;
        for tries in 1.. {
            assert!(tries < 12, "fight {fight}: {hint}");
            player.game.tap(&[Enter]);
            let has_won = player.fight(|scene| expected(&hint, scene).counter());
            assert!(menu(&mut player.game).rows.iter().all(|row| row.label != "Rematch"));
            player.game.choose("Continue", &[Enter]);
            if has_won {
                break;
            }
        }
    }
    let ending = player.versus();
    assert_eq!((&*ending.menu.title, ending.corners[1].costume), ("The End", Costume::Understudy));
    assert!(ending.menu.help.ends_with("A new record! You earned the Encore costume."));
    player.game.quit();

    let mut player = at_duel_menu(&home);
    player.game.choose("Arcade", &[Enter, Down]);
    let corner = player.versus().corners[0].clone();
    assert!(corner.costume == Costume::Encore && corner.note.contains("Best: "));
    player.game.tap(&[Right, Down]);
    assert_eq!(player.versus().corners[0].costume, Costume::Classic);
}

#[test]
fn survival_ends_at_the_first_loss_and_keeps_a_win_even_if_the_game_is_closed_on_it() {
    let home = Home::new();
    let mut player = at_duel_menu(&home);
    player.game.choose("Survival", &[Enter, Named::Tab, Enter, Enter]);
    assert!(player.fight(|scene| expected("runs a loop", scene).counter()));
    player.game.quit();
    let mut player = at_duel_menu(&home);
    player.game.choose("Survival", &[Enter]);
    assert!(player.versus().corners[0].note.ends_with("Best: 1 win"));
    player.game.tap(&[Enter, Enter, Esc]);
    player.game.choose("Concede", &[Enter]);
    assert_eq!(menu(&mut player.game).title, "0 wins");
}

#[test]
fn a_mirror_match_names_the_player_and_the_results_name_a_habit() {
    let home = Home::new();
    let mut player = at_duel_menu(&home);
    player.game.choose("Versus", &[Enter, Right, Enter, Enter]);
    player.game.choose("Right", &[Right, Right, Right]);
    player.game.choose("Fight!", &[Enter]);
    let mut said = Vec::new();
    let has_won = player.fight(|scene| {
        said.extend(scene.explanation.as_ref().map(|it| it.why.clone()));
        Move::Smash
    });
    assert!(!has_won && said.iter().any(|why| why.starts_with("Master bot wins")), "{said:?}");
    let Screen::Results(results) = view(&mut player.game).screen else { panic!("no results") };
    let Outcome::Duel(result) = results.outcome else { panic!("not a duel") };
    assert_eq!(results.headline, "MASTER BOT WINS");
    assert!(result.habits[0].starts_with("Chose Smash") && !result.habits[0].ends_with("in 0"));
    assert!(result.reads.iter().any(|(_, reader)| *reader == Side::Two));
}
