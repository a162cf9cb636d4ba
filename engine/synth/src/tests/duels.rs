//! What a score gives a duel: its shape, and a part for each fighter.

use downbeat_content::fighters::Fighter;
use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_sim::Passage::{Chorus, Fill, Rest, Verse};
use downbeat_sim::Position;

use super::{frame, score};
use crate::{Frame, Part, Score};

const PARTS: [Part; 4] = [Part::Violin, Part::Guitar, Part::Sax, Part::Synth];

fn song(id: &str) -> Score {
    score(SONGS.iter().find(|song| song.id == id).unwrap_or_else(|| panic!("no song is {id}")))
}

/// The first second of each stem's preview.
fn stems(score: &Score) -> Vec<Vec<Frame>> {
    let read = |mut stem: crate::Stem| {
        let mut frames = vec![[0.0; 2]; 48_000];
        stem.seek(frame(score.preview()) as u64);
        stem.read(&mut frames);
        frames
    };
    score.stems().into_iter().map(read).collect()
}

#[test]
fn any_pair_has_its_own_two_stems_and_no_others_on_every_duel_song() {
    let themes = Fighter::roster().iter().map(|fighter| &*fighter.theme);
    for score in themes.chain([DUEL_DEFAULT]).map(song) {
        assert!(score.tempo().tempos().iter().all(|it| it.beat.time().micros() >= 500_000));
        for pair in PARTS.into_iter().flat_map(|left| PARTS.map(|right| [left, right])) {
            let mut solo: Vec<_> = score.duet(pair).stems().iter().map(|it| it.part()).collect();
            solo.retain(|part| ![Part::Backing, Part::Lead].contains(part));
            let wanted: Vec<_> = PARTS.into_iter().filter(|part| pair.contains(part)).collect();
            assert_eq!(solo, wanted, "{}", score.title());
        }
    }
}

#[test]
fn a_song_is_unchanged_for_the_pair_that_it_was_written_for() {
    let score = song(DUEL_DEFAULT);
    assert!(stems(&score) == stems(&score.duet([Part::Guitar, Part::Violin])));
}

#[test]
fn a_stand_in_plays_the_tune_on_its_own_instrument_and_in_its_own_range() {
    let render = |tracks: &str, tune: &str, pair| {
        let text = format!("{tracks}\nsection s 1\na {tune}\nb g4\norder s");
        Score::parse(&text).unwrap().duet(pair).render()
    };
    let written = "track a violin part=violin\ntrack b piano part=guitar";
    let wanted = "track a tenor-sax part=sax level=-2\ntrack b piano part=guitar";
    let pair = [Part::Guitar, Part::Sax];
    assert!(render(written, "(c5a5) c6", pair) == render(wanted, "a4 c5", pair));
}

#[test]
fn shape_lines_mark_bars_wherever_their_section_is_played() {
    let text = "track t piano\nsection a 4\nshape rest=2..3\nt c4\n\
                section b 2\nshape chorus fill=2\nt c4\nsection c like b\norder a b c";
    let bars = [(1, Rest), (3, Verse), (4, Chorus), (5, Fill), (6, Chorus), (7, Fill)];
    let starts = bars.map(|(bar, passage)| (Position::from_beats(4 * bar), passage));
    assert_eq!(Score::parse(text).unwrap().shape().starts(), starts);
}

#[test]
fn a_score_with_no_shape_is_all_verse_even_if_a_track_has_that_name() {
    let score = Score::parse("track shape piano\nsection a 1\nshape c4\norder a").unwrap();
    assert!(score.shape().starts().is_empty());
}

#[test]
fn every_songs_loop_has_a_chorus_a_fill_and_no_long_rest() {
    for song in SONGS {
        let score = score(song);
        let (tempo, shape, looped) = (score.tempo(), score.shape(), score.loop_part());
        let bars = std::iter::successors(Some(looped.start), |at| Some(tempo.bar_around(*at).end));
        let bars = bars.take_while(|at| *at < looped.end);
        let bars: Vec<_> = bars.map(|at| shape.passage_at(tempo, tempo.time_at(at))).collect();
        let count = |passage| bars.iter().filter(|bar| **bar == passage).count();
        let chorus_percent = 100 * count(Chorus) / bars.len();
        assert!((20..=30).contains(&chorus_percent), "{}: {chorus_percent}%", song.id);
        assert!(count(Fill) > 0 && count(Rest) <= 2, "{}: {bars:?}", song.id);
    }
}
