//! The game's samples, and harder cases made from them.

#[path = "story_views.rs"]
pub mod story;

use downbeat_samples as samples;
use downbeat_view::{Best, Direction, Flash, FlashKind, LaneKey, LaneScene, NoteShape, ScoreCard};
use downbeat_view::{Ending, Grade, Rank};
use downbeat_view::{NoteState, NoteView, Outcome, Overlay, Screen, View};

pub const SHAPES: [NoteShape; 7] = {
    use NoteShape::{Collectible, Hold, Lift, Mine, Obstacle, Roll, Tap};
    [Tap, Hold, Roll, Lift, Mine, Obstacle, Collectible]
};
const WIDE_TITLE: &str =
    "夜に駆ける Cafe\u{301} 千本桜 and a title that goes on far beyond any room for it";

pub fn all() -> Vec<(&'static str, View)> {
    let ended = lanes("highway", |scene| scene.ending = Some((Ending::Failed, 1.0)));
    let count_in = Some(Overlay::CountIn { number: 3, age: 0.2 });
    let mut upward = View { overlay: count_in, ..crowded("highway", 18) };
    upward.look.direction = Direction::Up;
    let harder = [
        ("every-shape", crowded("highway", 7)),
        ("one-lane", crowded("highway", 1)),
        ("eighteen-lanes", upward),
        ("busy-scene", crowded("scene", 4)),
        ("wide-race", crowded("ghost-highway", 18)),
        ("wide-practice", crowded("practice-highway", 18)),
        ("failed", ended),
        ("library", library()),
        ("no-hits", no_hits()),
    ];
    [samples::all(), story::all(), harder.into()].concat()
}

pub fn lanes(name: &str, change: impl FnOnce(&mut LaneScene)) -> View {
    let mut view = samples::named(name);
    let Screen::Lanes(scene) = &mut view.screen else { panic!("{name} is not a lane level") };
    change(scene);
    view
}

pub fn note(lane: u8, shape: NoteShape, ahead: f32) -> NoteView {
    let length = if matches!(shape, NoteShape::Hold | NoteShape::Roll) { 0.2 } else { 0.0 };
    NoteView {
        lane,
        shape,
        ahead,
        tail: ahead + length,
        state: NoteState::Coming,
        rhythm: <_>::default(),
        veil: <_>::default(),
    }
}

/// Every shape, badge and burst at once.
pub fn crowded(name: &str, count: u8) -> View {
    lanes(name, |scene| {
        let key = |lane| LaneKey { label: char::from(b'A' + lane).into(), lit: (lane == 0).into() };
        scene.keys = (0..count).map(key).collect();
        let nth = |n: u8| note(n % count, SHAPES[usize::from(n % 7)], f32::from(n) * 0.05 + 0.08);
        scene.notes = (0..20).map(nth).collect();
        let kind = FlashKind::Hit { grade: Grade::Perfect, error_ms: -22.0 };
        scene.flashes = vec![Flash { id: 1, lane: 0, kind, age: 0.07 }];
        let (word, lean) = ("PERFECT".into(), Some("early"));
        scene.verdict =
            Some(downbeat_view::Verdict { word, tier: downbeat_view::Tier::Best, lean, age: 0.07 });
        (scene.hero.lane, scene.hero.place) = (0, 0.0);
        (scene.score, scene.combo, scene.health) = (1_000_000, 1234, 0.2);
        scene.title = WIDE_TITLE.into();
        scene.badges = ["tap-only", "no-fail", "1.25×"].map(String::from).into();
    })
}

/// Many imported songs, one of them with many charts.
fn library() -> View {
    let mut view = samples::named("songs");
    let Screen::Songs(select) = &mut view.screen else { panic!("not song select") };
    select.cards = select.cards.iter().cycle().take(48).cloned().collect();
    select.charts = select.charts.iter().cycle().take(14).cloned().collect();
    (select.first, select.count, select.selected, select.chart) = (4300, 5000, 4321, 9);
    (select.search, select.options) = (Some(WIDE_TITLE.into()), vec!["1.20×".into()]);
    let song = &mut select.cards[21];
    (song.title, song.style, song.rank) = (WIDE_TITLE.into(), String::new(), Some(Rank::SS));
    let best = Best {
        score: 998_765,
        letter: Rank::SS.into(),
        accuracy: "100.00%".into(),
        full_combo: true,
    };
    select.charts[9].scores =
        vec![ScoreCard { best, when: "2027-01-02".into(), is_earlier: false }; 5];
    view
}

fn no_hits() -> View {
    let mut view = samples::named("lane-results");
    let Screen::Results(results) = &mut view.screen else { panic!("not results") };
    let Outcome::Lanes(result) = &mut results.outcome else { panic!("not a lane result") };
    (result.letter, result.score) = (Rank::F.into(), 0);
    result.counts.iter_mut().for_each(|it| it.count = 0);
    result.histogram.bins.fill(0);
    result.graph.clear();
    results.new_best = true;
    results.menu.text = "A line of advice that is long enough to need wrapping. ".repeat(2);
    view
}
