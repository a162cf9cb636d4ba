//! A section's chart: its song's own notes, arranged for the musicians who play them.

use std::ops::Range;

use downbeat_charts::NamedChart;
use downbeat_library::{Excerpt, Song, built_in};
use downbeat_sim::{Chart, Musician, Note, NoteKind, Position, TempoMap, Time};

use super::Section;

/// The music plays for at least this long before the first note, which leaves room for a count.
const COUNT_IN: Time = Time::from_millis(2_300);
/// The least room in one lane, even where the terminal reports no releases.
const ROOM: Time = Time::from_millis(130);
/// Bar lines and notes are rounded apart, so allow for a microsecond or two.
const SLACK: Time = Time::from_micros(10);
/// A note can only be in the way of the next so many.
const NEIGHBOURS: usize = 48;
/// A drummer rolls through a sustained note at least this long, and taps a shorter one.
const ROLL_MIN: Time = Time::from_millis(700);

/// A lane section ends before its song's first change of tempo, so bars are all alike.
fn bar_time(tempo: &TempoMap, bar: i64) -> Time {
    tempo.time_at(Position(tempo.bar_around(Position(0)).end.0 * bar))
}

fn bar_at(tempo: &TempoMap, time: Time) -> i64 {
    tempo.count_at(tempo.position_at(time)).bar
}

/// The lanes that a musician has, of all four.
fn lanes_of(musician: Musician) -> Range<u8> {
    [1..3, 1..4, 0..4][musician as usize].clone()
}

/// A built-in song, or a section of the story.
pub(crate) fn built_in_or_section(id: &str) -> Option<Song> {
    built_in(id).or_else(|| super::section(id).map(|section| section.song(None)))
}

impl Section {
    /// With one chart for each of the whole song's.
    pub fn song(&self, lead: Option<Musician>) -> Song {
        let arrangement = Arrangement { section: self, musicians: self.musicians(lead) };
        let whole = built_in(&self.song).expect("the plan is tested");
        let arrange =
            |it: &NamedChart| NamedChart { chart: arrangement.chart(&it.chart), ..it.clone() };
        let charts = whole.charts.iter().filter(|_| !self.is_duel()).map(arrange).collect();
        let (musician, scenery) = (arrangement.musicians.first().copied(), self.scenery().into());
        let cut = Excerpt { start: self.start(whole.tempo()), musician, scenery };
        whole.cut(&self.id, &self.title, charts, cut)
    }

    /// Where in its song it starts.
    pub fn start(&self, tempo: &TempoMap) -> Time {
        bar_time(tempo, self.from)
    }

    /// The bar line that the count leads to.
    pub fn first_note(&self, tempo: &TempoMap) -> Time {
        tempo.next_bar(COUNT_IN)
    }
}

struct Arrangement<'a> {
    section: &'a Section,
    musicians: Vec<Musician>,
}

impl Arrangement<'_> {
    /// Who has the tune at `time`.
    fn musician_at(&self, tempo: &TempoMap, time: Time) -> Musician {
        let turn = bar_at(tempo, time) / self.section.turn.unwrap_or(i64::MAX);
        self.musicians[turn as usize % self.musicians.len()]
    }

    fn chart(&self, whole: &Chart) -> Chart {
        let (section, tempo) = (self.section, whole.tempo());
        let width =
            self.musicians.iter().copied().map(lanes_of).max_by_key(Range::len).unwrap_or(0..4);
        let mut notes = match &section.notes {
            Some(written) => read_lesson(written, tempo, section.first_note(tempo)),
            None => self.arrange(whole, width.start),
        };
        if let Some(boss) = section.boss() {
            boss.add_cues(&mut notes, section.bars.unwrap_or(0), tempo, |bar| bar_time(tempo, bar));
        }
        let end = notes.iter().map(Note::end).max().unwrap_or_default();
        let turns = (0..).map(|turn: i64| bar_time(tempo, turn * section.turn.unwrap_or(9_999)));
        notes.extend(turns.take_while(|time| *time < end).map(|time| {
            let musician = self.musician_at(tempo, time + ROOM);
            Note { time, lane: 0, kind: NoteKind::Switch(musician) }
        }));
        Chart::new(width.len() as u8, notes, tempo.clone()).expect("the plan is tested")
    }

    /// `first_lane` of the four is the chart's lane zero.
    fn arrange(&self, whole: &Chart, first_lane: u8) -> Vec<Note> {
        let (section, tempo) = (self.section, whole.tempo());
        let start = section.start(tempo);
        let span = section.first_note(tempo)..bar_time(tempo, section.bars.unwrap_or_default());
        let (mut graded, mut props): (Vec<Note>, Vec<Note>) = Default::default();
        for note in whole.notes().iter().filter(|note| span.contains(&(note.time - start + SLACK)))
        {
            let (time, end) = (note.time - start, note.end() - start);
            let musician = self.musician_at(tempo, time + SLACK);
            let lanes = lanes_of(musician);
            let bar = bar_at(tempo, time + SLACK);
            let is_in_figure = |other: &&Note| other.time + SLACK >= bar_time(tempo, bar - bar % 2);
            let nth = graded.iter().rev().take_while(is_in_figure).count();
            let thrown = section
                .thrower()
                .filter(|_| note.kind.is_graded())
                .and_then(|it| it.lane(bar, nth));
            let lane = lanes.start - first_lane
                + thrown.unwrap_or(note.lane) * lanes.len() as u8 / whole.lanes();
            let Some(kind) = kind_for(musician, note.kind, time..end) else { continue };
            let note = Note { time, lane, kind };
            let in_the_way = |other: &Note| {
                (other.lane == lane || musician != Musician::Pianist && other.time == time)
                    && other.end() + ROOM > time
            };
            if !kind.is_graded() {
                props.push(note);
            } else if !graded.iter().rev().take(NEIGHBOURS).any(in_the_way) {
                graded.push(note);
            }
        }
        self.add_chords(&mut graded, tempo);
        // Folding the lanes may have put one on top of a note, or where both hands are busy.
        let room = tempo.tempo_at(Time::ZERO).beat.time() / 2;
        props.retain(|prop| {
            let near = |note: &&Note| (note.time - room..note.end() + room).contains(&prop.time);
            graded.iter().filter(near).all(|note| note.lane != prop.lane)
        });
        [graded, props].concat()
    }

    /// Gentle charts have no chords, and the pianist should: one opens every other bar.
    fn add_chords(&self, notes: &mut Vec<Note>, tempo: &TempoMap) {
        let is_free = |lane, time: Time| {
            let near = |note: &&Note| (note.time - ROOM * 2..note.end() + ROOM * 2).contains(&time);
            notes.iter().filter(near).all(|note| note.lane != lane)
                && notes.iter().filter(|note| (note.time..=note.end()).contains(&time)).count() == 1
        };
        let chords = notes.iter().filter(|note| {
            let place = tempo.count_at(tempo.position_at(note.time + SLACK));
            let opens = place.bar % 2 == 0 && (place.beat, place.spot) == (0, 0);
            opens
                && self.musician_at(tempo, note.time + ROOM) == Musician::Pianist
                && is_free(3 - note.lane, note.time)
        });
        let chords = chords.map(|note| Note { lane: 3 - note.lane, kind: NoteKind::Tap, ..*note });
        let chords: Vec<_> = chords.collect();
        notes.extend(chords);
    }
}

/// The drummer has taps and rolls; the others have holds and obstacles.
fn kind_for(musician: Musician, kind: NoteKind, span: Range<Time>) -> Option<NoteKind> {
    let end = span.end;
    Some(match (musician, kind.end()) {
        (Musician::Drummer, _) if kind == NoteKind::Obstacle => return None,
        (Musician::Drummer, Some(_)) if end - span.start < ROLL_MIN => NoteKind::Tap,
        (Musician::Drummer, Some(_)) => NoteKind::Roll { end },
        (_, Some(_)) => NoteKind::Hold { end },
        (_, None) => kind,
    })
}

/// One word a beat, as the plan's own heading describes.
fn read_lesson(written: &str, tempo: &TempoMap, start: Time) -> Vec<Note> {
    let first = tempo.position_at(start).beat();
    let mut notes = Vec::new();
    for (beat, word) in (first..).zip(written.split_whitespace()) {
        let at = |beats| tempo.time_at(Position::from_beats(beat + beats));
        let mark = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let end = at(mark.get(1..).and_then(|beats| beats.parse().ok()).unwrap_or(0));
        let kind = match mark.chars().next() {
            Some('h') => NoteKind::Hold { end },
            Some('r') => NoteKind::Roll { end },
            Some('x') => NoteKind::Obstacle,
            Some('*') => NoteKind::Collectible,
            _ => NoteKind::Tap,
        };
        let lanes = word.bytes().take(word.len() - mark.len());
        notes.extend(lanes.map(|digit| Note { time: at(0), lane: digit - b'0', kind }));
    }
    notes
}
