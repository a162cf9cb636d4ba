//! What the lines of a BMS say: `#NAME value` for a header, and `#mmmcc:data` for the objects of
//! channel `cc` in measure `mmm`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use downbeat_sim::NOTES_MAX;

use super::flow::Flow;
use super::naming::Names;
use crate::ImportError;
use crate::formats::number::finite_number;

/// Generated charts nest a few deep.
const DEPTH_MAX: usize = 64;
const NOTHING: Id = *b"00";

/// Two digits of base 36 or 62, or of base 16 on the channel of tempos.
pub(super) type Id = [u8; 2];

#[derive(Clone, Copy)]
pub(super) struct Object {
    pub measure: u16,
    /// How far into the measure it starts, and its line's next one does, from 0 to 1.
    pub from: f64,
    pub to: f64,
    /// In upper case.
    pub channel: Id,
    pub id: Id,
}

#[derive(Default)]
pub(super) struct Source<'a> {
    pub names: Names<'a>,
    pub bpm: Option<f64>,
    pub samples: HashMap<Id, &'a str>,
    pub bpms: HashMap<Id, f64>,
    /// In 192nds of a measure of four beats.
    pub stops: HashMap<Id, f64>,
    pub scrolls: HashMap<Id, f64>,
    /// Those that end a hold, on the channel of the note that starts it.
    pub hold_ends: HashSet<Id>,
    /// Whether a hold fills every cell that it lasts for, and is not a pair of objects.
    pub fills_holds: bool,
    /// As a share of four beats, by measure.
    pub lengths: HashMap<u16, f64>,
    /// In the file's order.
    pub objects: Vec<Object>,
    /// Whether ids differ by their letter case.
    is_base_62: bool,
}

impl<'a> Source<'a> {
    /// Any line that is no command is a comment.
    pub fn parse(path: &Path, text: &'a str) -> Result<Self, ImportError> {
        let commands = || text.split(['\n', '\r']).filter_map(|line| line.trim().strip_prefix('#'));
        let is_base_62 = commands()
            .filter(|line| line.starts_with(['B', 'b']))
            .map(header)
            .any(|(name, value)| name.eq_ignore_ascii_case("BASE") && value == "62");
        let (mut source, mut flow) = (Self { is_base_62, ..Self::default() }, Flow::default());
        let mut is_bms = false;
        for line in commands() {
            if let Some((measure, channel, data)) = channel_line(line) {
                is_bms = true;
                if flow.is_live() {
                    source.read_channel(measure, channel, data);
                }
            } else {
                let (name, value) = header(line);
                let upper = name.to_ascii_uppercase();
                if !flow.follow(&upper, value) && flow.is_live() {
                    is_bms |= source.read_header(&upper, name, value).is_some();
                }
            }
            ImportError::check_count(path, flow.depth(), DEPTH_MAX, "blocks within blocks")?;
            ImportError::check_count(path, source.objects.len(), NOTES_MAX, "notes and sounds")?;
        }
        if is_bms { Ok(source) } else { Err(ImportError::NotAChart(path.into())) }
    }

    fn id(&self, digits: Id) -> Id {
        if self.is_base_62 { digits } else { digits.map(|digit| digit.to_ascii_uppercase()) }
    }

    fn read_header(&mut self, upper: &str, name: &str, value: &'a str) -> Option<()> {
        let whole = || finite_number(value).map(|number| number as u32);
        match upper {
            "TITLE" => self.names.title = value,
            "SUBTITLE" => self.names.subtitle = value,
            "ARTIST" => self.names.artist = value,
            "SUBARTIST" => self.names.subartists.push(value),
            "GENRE" | "GENLE" => self.names.genre = value,
            "STAGEFILE" => self.names.background = value,
            "BANNER" => self.names.banner = value,
            "DIFFICULTY" => self.names.difficulty = whole(),
            "PLAYLEVEL" => self.names.level = whole().filter(|&level| level > 0),
            "BPM" => self.bpm = finite_number(value),
            "LNTYPE" => self.fills_holds = whole() == Some(2),
            "LNOBJ" => _ = self.hold_ends.insert(self.id(*value.as_bytes().first_chunk()?)),
            _ => {
                let id = self.id(*name.as_bytes().last_chunk()?);
                match upper.get(..upper.len() - id.len())? {
                    "WAV" if !value.is_empty() => _ = self.samples.insert(id, value),
                    "BPM" | "EXBPM" => _ = self.bpms.insert(id, finite_number(value)?),
                    "STOP" => _ = self.stops.insert(id, finite_number(value)?),
                    "SCROLL" => _ = self.scrolls.insert(id, finite_number(value)?),
                    _ => return None,
                }
            }
        }
        Some(())
    }

    fn read_channel(&mut self, measure: u16, channel: Id, data: &str) {
        if channel == *b"02" {
            let length = finite_number(data).filter(|&length| length > 0.0);
            return self.lengths.extend(length.map(|length| (measure, length)));
        }
        let is_picture =
            matches!(&channel, b"04" | b"06" | b"07" | [b'0', b'A'..=b'E'] | [b'A', _]);
        let digits = data.bytes().filter(|digit| !digit.is_ascii_whitespace());
        let digits: Vec<_> = digits.take_while(u8::is_ascii_alphanumeric).collect();
        let (ids, _) = digits.as_chunks::<2>();
        let share = |place: usize| place as f64 / ids.len() as f64;
        let placed = ids.iter().enumerate().filter(|(_, id)| **id != NOTHING && !is_picture);
        for (place, &id) in placed.take(NOTES_MAX + 1) {
            let (from, to, id) = (share(place), share(place + 1), self.id(id));
            self.objects.push(Object { measure, from, to, channel, id });
        }
    }

    /// The beat on which each measure starts, and its beats, up to one past the last object.
    pub fn measures(&self) -> Vec<(f64, f64)> {
        let last = self.objects.iter().map(|object| object.measure).max().unwrap_or(0);
        let mut measures = Vec::new();
        let mut start = 0.0;
        for measure in 0..=last + 1 {
            let beats = 4.0 * self.lengths.get(&measure).unwrap_or(&1.0);
            measures.push((start, beats));
            start += beats;
        }
        measures
    }
}

fn header(line: &str) -> (&str, &str) {
    let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // Some write `#IF1` and `#RANDOM2`.
    let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match ["IF", "RANDOM"].iter().any(|flow| bare.eq_ignore_ascii_case(flow)) {
        true => (bare, line[bare.len()..].trim()),
        false => (name, value.trim()),
    }
}

fn channel_line(line: &str) -> Option<(u16, Id, &str)> {
    let (&[a, b, c, d, e, b':' | b' '], _) = line.as_bytes().split_first_chunk()? else {
        return None;
    };
    let digit = |digit: u8| char::from(digit).to_digit(10).map(|digit| digit as u16);
    let measure = 100 * digit(a)? + 10 * digit(b)? + digit(c)?;
    Some((measure, [d, e].map(|digit| digit.to_ascii_uppercase()), line.get(6..)?))
}
