//! Stems as streams.

use downbeat_content::songs::{DUEL_DEFAULT, SONGS, TITLE_LOOP};

use super::{difference_db, peak, score};
use crate::{Frame, Score, Stem};

const SECOND: usize = 48_000;

fn read(stem: &mut Stem, frames: usize) -> Vec<Frame> {
    let mut out = vec![[9.0; 2]; frames];
    let count = stem.read(&mut out);
    out.truncate(count);
    out
}

#[test]
fn a_seek_sounds_the_same_as_playing_through() {
    let duel = SONGS.iter().find(|song| song.id == DUEL_DEFAULT).unwrap();
    for song in [duel, &TITLE_LOOP] {
        let score = score(song);
        for (mut played, mut sought) in score.stems().into_iter().zip(score.stems()) {
            let whole = read(&mut played, 22 * SECOND);
            for at in [20 * SECOND + 777, 9 * SECOND + 1, 5 * SECOND] {
                sought.seek(at as u64);
                let difference = difference_db(&whole[at..], &read(&mut sought, SECOND));
                assert!(difference < -60.0, "{} {:?}: {difference} dB", song.id, played.part());
            }
        }
    }
}

const DUET: &str = "gain 20\ntrack a piano part=lead\ntrack b strings\n\
                    section s 4\na c4 e4 g4 c5\nb (c3g3)\norder s";

#[test]
fn stems_sum_to_the_limited_mix_however_they_are_read() {
    let score = Score::parse(DUET).unwrap();
    let mix = score.render();
    assert!((0.7..0.89).contains(&peak(&mix)));
    let [backing, lead] = &mut score.stems()[..] else { panic!("there are two parts") };
    let mut sum = read(backing, 60 * SECOND);
    for span in sum.chunks_mut(1_001) {
        let lead = read(lead, span.len());
        span.as_flattened_mut().iter_mut().zip(lead.as_flattened()).for_each(|(a, b)| *a += b);
    }
    assert_eq!(sum, mix);
}

#[test]
fn a_stem_ends() {
    let mut stem = Score::parse(DUET).unwrap().stems().remove(0);
    stem.seek(stem.frames() - 10);
    assert_eq!(read(&mut stem, 100).len(), 10);
    stem.seek(u64::MAX);
    assert!(read(&mut stem, 100).is_empty());
}

#[test]
fn a_note_is_heard_within_a_millisecond_of_its_place_in_the_chart() {
    let instruments = "piano electric-piano violin clean-guitar lead-guitar synth-lead drums \
                       tenor-sax muted-trumpet supersaw acid";
    for instrument in instruments.split(' ') {
        let note = if instrument == "drums" { "s" } else { "a4*" };
        let text = format!(
            "tempo 97..61\nswing 62\ntrack t {instrument} part=lead reverb=0\nchart Expert\n\
             section s 3\nt . | .{note} . . . | . ...{note} . .\norder s"
        );
        let score = Score::parse(&text).unwrap();
        let mix = score.render();
        let notes = score.charts()[0].1.notes().iter().filter(|note| note.kind.is_graded());
        let starts: Vec<_> = notes.map(|note| super::frame(note.time)).collect();
        assert_eq!(starts.len(), 2);
        for at in starts {
            let loudest = peak(&mix[at..at + 4_800]);
            assert!(peak(&mix[at - 4_800..at]) < loudest * 1e-4, "{instrument} is early");
            assert!(peak(&mix[at..at + 48]) > loudest * 0.01, "{instrument} is late");
        }
    }
}
