//! The screens of playing together.

use downbeat_audio::FakeDevice;
use downbeat_content::songs::DUEL_DEFAULT;
use downbeat_game::{LaneOptions, Launch, Mode};
use downbeat_handles::Named::{Enter, Right};
use downbeat_handles::{Key, Motion};
use downbeat_sim::bots::lane_player;
use downbeat_sim::{Setup, Time};
use downbeat_view::LaneStyle;

use crate::party::{Party, paste};
use crate::{Samples, after, headless, request, styled};

/// Three race, and a fourth has come to watch.
pub fn room() -> Samples {
    let menu = headless(Launch::Title, |game| {
        game.choose("Online", &[Enter]);
        vec![after(game, &[], 6_000)]
    });
    let (mut party, home) = (Party::new(), tempfile::tempdir().expect("a scratch folder"));
    party.stride *= 2;
    for (name, round_trip_ms) in [("Red", 0), ("Blue", 38), ("Green", 112), ("Violet", 64)] {
        party.add(&home.path().join(name), FakeDevice::without_device(), round_trip_ms);
        party.enter(name);
    }
    party.games[3].choose("You", &[Right]);
    party.wait(5_000);
    party.games[1].choose("Ready", &[Enter]);
    for (place, remark) in [(1, "Best of three?"), (0, "You said that the last three times.")] {
        paste(&mut party.games[place], remark);
        party.wait(500);
    }
    let room = party.view(0);
    party.games[0].choose("Copy invite", &[Enter]);
    party.wait(500);
    let invite = party.view(0);
    party.games[0].tap(&[Enter]);
    party.games[0].choose("Mode", &[Right]);
    party.games[3].choose("Leave", &[Enter]);
    party.wait(1_000);
    party.start(&[0, 1, 2]);
    let level = request(DUEL_DEFAULT, |_| Mode::Lanes(LaneOptions::default()));
    let Setup::Lanes(level) = level.play(false).expect("a playable chart").setup().clone() else {
        unreachable!("lanes were asked for")
    };
    for (place, error_ms) in [45, 30, 70].into_iter().enumerate() {
        party.race(place, lane_player(&level, Time::from_millis(error_ms), 1));
    }
    party.wait(30_000);
    let race = styled(&party.view(0), LaneStyle::Highway);
    while party.view(0).menu().is_none() {
        party.wait(2_000);
    }
    party.wait(1_000);
    [menu, vec![room, invite, race, party.view(0)]].concat()
}

pub fn side_by_side() -> Samples {
    headless(Launch::Title, |game| {
        game.choose("Online", &[Enter]);
        game.choose("Race side by side", &[Enter, Right, Right]);
        after(game, &[Enter], 24_000);
        game.key(Key::Char('s'), Motion::Down);
        vec![after(game, &[], 60)]
    })
}
