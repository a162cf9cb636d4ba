//! What a song is known by, wherever it lies and whatever it is called: fingerprints of its content.
//! They are stored, so no hash here may ever change.

use downbeat_sim::{Chart, TempoMap, Time};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use downbeat_text::slug;

/// So many notes stand for all of a song's.
const SKETCH_NOTES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ContentKind {
    #[default]
    Charts,
    /// Difficulties, each a file, which are one song by their name, or for BMS by their folder.
    Set,
    /// Bare audio. Its one fingerprint is of its sound.
    Audio,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub content: ContentKind,
    pub title: String,
    /// The id that 0.2.0 gave it, from its title, its artist, and its first tempo, mapper or size.
    pub released_id: String,
    /// The same only for a copy. Zero for a song that only 0.2.0 has seen.
    pub exact: u64,
    /// Each chart's `shape_hash` and `notes_hash`, sorted.
    pub charts: Vec<(u64, u64)>,
    /// A bottom-k MinHash of the notes, which a small edit hardly changes.
    pub sketch: Vec<u16>,
}

impl Marks {
    /// The id of a song that has none yet.
    pub fn content_id(&self) -> String {
        if self.content == ContentKind::Set || self.charts.is_empty() {
            return self.released_id.clone();
        }
        format!("{}-{:06x}", slug(&deunicode::deunicode(&self.title)), self.shapes() >> 40)
    }

    /// The same for two songs with the same notes or sound, at whatever offset.
    pub fn shapes(&self) -> u64 {
        hash_of(self.charts.iter().map(|(shape, _)| *shape))
    }

    pub fn is_released(&self) -> bool {
        self.exact == 0
    }

    pub fn has_chart(&self, shape: u64, notes: u64) -> bool {
        self.charts.iter().any(|own| own.0 == shape || own.1 == notes)
    }

    pub fn shares_a_chart(&self, other: &Self) -> bool {
        other.charts.iter().any(|&(shape, notes)| self.has_chart(shape, notes))
    }

    /// Whether one could be an edit of the other. Two chartings of one song share about a fifth.
    pub fn resembles(&self, other: &Self) -> bool {
        let shared = self.sketch.iter().filter(|note| other.sketch.contains(note)).count();
        self.shares_a_chart(other) || 5 * shared > 3 * self.sketch.len().max(other.sketch.len())
    }
}

pub(crate) fn hash_of(numbers: impl IntoIterator<Item = u64>) -> u64 {
    xxh3_64(&numbers.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}

/// Changes when any note does, or moves by a microsecond.
pub fn notes_hash(chart: &Chart) -> u64 {
    let mut bytes = Vec::with_capacity(24 * chart.notes().len());
    for note in chart.notes() {
        bytes.extend(note.time.micros().to_le_bytes());
        bytes.extend(note.end().micros().to_le_bytes());
        bytes.extend([note.lane, chart.lanes()]);
        bytes.extend(note.kind.name().as_bytes());
    }
    xxh3_64(&bytes)
}

/// The same, except that it stays when the whole chart is moved against its audio.
pub fn shape_hash(chart: &Chart) -> u64 {
    let (tempo, mut bytes) = (chart.tempo(), vec![chart.lanes()]);
    let mut last =
        chart.notes().first().map(|note| LocalTime::of(tempo, note.time)).unwrap_or_default();
    for note in chart.notes() {
        let start = LocalTime::of(tempo, note.time);
        start.write_after(last, &mut bytes);
        bytes.push(note.lane);
        bytes.extend(note.kind.name().as_bytes());
        if let Some(end) = note.kind.end() {
            LocalTime::of(tempo, end).write_after(start, &mut bytes);
        }
        last = start;
    }
    xxh3_64(&bytes)
}

pub(crate) fn sketch<'a>(charts: impl Iterator<Item = &'a Chart>) -> Vec<u16> {
    let mut least = Vec::with_capacity(SKETCH_NOTES + 1);
    for chart in charts {
        for note in chart.notes() {
            let LocalTime { stretch, micros, .. } = LocalTime::of(chart.tempo(), note.time);
            let hash =
                xxh3_64([stretch, micros, note.lane.into()].map(i64::to_le_bytes).as_flattened());
            if least.get(SKETCH_NOTES - 1).is_none_or(|last| hash < *last)
                && let Err(place) = least.binary_search(&hash)
            {
                least.insert(place, hash);
                least.truncate(SKETCH_NOTES);
            }
        }
    }
    least.into_iter().map(|hash| hash as u16).collect()
}

/// A time, counted from the last change of tempo. Each change is rounded to a microsecond by itself,
/// so a new offset can alter the gap between two notes, but never this.
#[derive(Clone, Copy, Default)]
struct LocalTime {
    /// Where in the music that change is.
    stretch: i64,
    beat_nanos: i64,
    stop_millis: i64,
    micros: i64,
}

impl LocalTime {
    fn of(tempo: &TempoMap, time: Time) -> Self {
        let tempo = tempo.tempo_at(time);
        let since = time - tempo.time;
        let moving = if since > Time::ZERO { since - tempo.stop } else { since };
        // Rounded where no length that a charter types is near the edge.
        let stop_millis = (tempo.stop.micros() + 383) / 1_000;
        let (stretch, beat_nanos) = (tempo.position.0, tempo.beat.0);
        Self { stretch, beat_nanos, stop_millis, micros: moving.micros() }
    }

    fn write_after(self, last: Self, bytes: &mut Vec<u8>) {
        if self.stretch == last.stretch {
            return bytes.extend((self.micros - last.micros).to_le_bytes());
        }
        let numbers = [self.stretch - last.stretch, last.beat_nanos, last.stop_millis, self.micros];
        bytes.extend(numbers.map(i64::to_le_bytes).as_flattened());
    }
}

/// A released id without the number that a namesake had after it, and that number.
pub(crate) fn unnumbered(id: &str) -> (&str, usize) {
    let numbered = id.rsplit_once('-').filter(|(_, number)| number.len() < 6);
    numbered.and_then(|(id, number)| Some((id, number.parse().ok()?))).unwrap_or((id, 1))
}

/// Whether it ends in a hash, as the id of every song of the player's own does.
pub(crate) fn is_made_id(id: &str) -> bool {
    let hash = unnumbered(id).0.rsplit('-').next().unwrap_or_default();
    hash.len() == 6 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}
