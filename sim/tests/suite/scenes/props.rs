//! Mines, obstacles and collectibles.

use super::*;

scenes!(lanes:
    mine_press_edges, mine_under_a_held_key, mine_beside_a_note, obstacle_entering_edges,
    obstacle_leaving_edges, collectible_entering_edges, collectible_leaving_edges,
    hero_starts_in_the_first_lane, ending_on_a_mine,
);

fn mine_press_edges() -> Play {
    let trial = |error| (vec![note(0, 0, NoteKind::Mine)], touch(0, error));
    tried(trials(across(37_500), trial), "strayed, hurt, hurt, hurt, hurt, strayed")
}

fn mine_under_a_held_key() -> Play {
    let mines = || vec![note(0, 0, NoteKind::Mine), note(0, 1, NoteKind::Mine)];
    let trial = |up| (mines(), held(0, ms(-500), up));
    tried(trials(around(0), trial), "strayed, strayed hurt, strayed hurt")
}

fn mine_beside_a_note() -> Play {
    let setup = level([tap(1_000, 0), note(1_030, 0, NoteKind::Mine), tap(2_000, 1)]);
    let inputs = [taps(0, [1_000]), taps(2, [1_030]), taps(1, [2_000])].concat();
    showing(played(&setup, inputs), "perfect strayed perfect cleared")
}

/// The hero comes from lane 2, is in lane 1 for `stay`, and goes back.
fn visit(kind: NoteKind, stay: std::ops::Range<Time>) -> (Vec<Note>, Vec<Input>) {
    (vec![note(0, 1, kind)], [touch(1, stay.start), touch(2, stay.end)].concat())
}

fn obstacle_entering_edges() -> Play {
    let trial = |enters| visit(NoteKind::Obstacle, enters..ms(1_000));
    let words = "strayed hurt strayed, strayed strayed, strayed strayed";
    tried(trials(around(-125_000), trial), words)
}

fn obstacle_leaving_edges() -> Play {
    let trial = |leaves| {
        let (notes, inputs) = visit(NoteKind::Obstacle, ms(-1_000)..leaves);
        // Pressing its own lane again is no dodge.
        (notes, [inputs, touch(1, ms(0))].concat())
    };
    let words = "strayed strayed strayed, strayed strayed strayed, strayed strayed hurt strayed";
    tried(trials(around(125_000), trial), words)
}

fn collectible_entering_edges() -> Play {
    let trial = |enters| {
        let (notes, inputs) = visit(NoteKind::Collectible, enters..ms(1_000));
        // A press in another lane leaves it lying.
        (notes, [inputs, touch(0, ms(0))].concat())
    };
    let taken = "strayed collected strayed strayed";
    tried(trials(around(125_000), trial), &format!("{taken}, {taken}, strayed strayed strayed"))
}

fn collectible_leaving_edges() -> Play {
    let trial = |leaves| visit(NoteKind::Collectible, ms(-1_000)..leaves);
    let words = "strayed strayed, strayed collected strayed, strayed collected strayed";
    tried(trials(around(-125_000), trial), words)
}

fn hero_starts_in_the_first_lane() -> Play {
    let kinds = [NoteKind::Collectible, NoteKind::Obstacle];
    let notes = [0, 1].map(|lane| [note(1_000, lane, kinds[0]), note(2_000, lane, kinds[1])]);
    showing(played(&level(notes.concat()), Vec::new()), "collected hurt cleared")
}

fn ending_on_a_mine() -> Play {
    let play = showing(played(&level([note(1_000, 0, NoteKind::Mine)]), Vec::new()), "cleared");
    assert_eq!(play.events()[0].time, us(1_037_501));
    play
}
