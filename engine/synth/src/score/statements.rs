//! The statements of a score, read but not yet played out.

use std::ops::Range;

use downbeat_sim::{Musician, Passage};

use super::SongHeader;
use super::chart::WantedChart;
use super::error::{OnLine, Parsed, ScoreError, quote};
use super::notation::{BARS_MAX, Phrases, Swing, read_bars};
use super::section::{BEATS_MAX, Feel, Player, ScoreLine, ScoreSection, read_chords, read_swing};
use super::shape::read_shape;
use super::track::Track;
use super::words::{self, first_word, label, number, one_of, push};

const TRACKS_MAX: usize = 24;
const SECTIONS_MAX: usize = 128;
const LINES_MAX: usize = 64;
const PHRASES_MAX: usize = 1024;
const CHARTS_MAX: usize = 8;
const MUSICIANS: &[(&str, Musician)] = &[
    ("drummer", Musician::Drummer),
    ("guitarist", Musician::Guitarist),
    ("pianist", Musician::Pianist),
];
const SCENERY: [&str; 5] = ["rooftops", "subway", "harbour", "market", "stadium"];
const DYNAMICS: &[(&str, f32)] =
    &[("pp", 0.3), ("p", 0.45), ("mp", 0.58), ("mf", 0.7), ("f", 0.8), ("ff", 0.92)];

/// What a line that starts with `|` carries on.
enum Continued {
    Nothing,
    Phrase(String),
    Chords,
    ScoreLine(usize),
}

pub struct Statements {
    pub header: SongHeader,
    pub tracks: Vec<Track>,
    pub charts: Vec<WantedChart>,
    pub sections: Vec<ScoreSection>,
    /// Indices into `sections`.
    pub order: Vec<usize>,
    pub order_line: usize,
    /// Indices into `order`.
    pub repeat: Option<Range<usize>>,
    pub preview: Option<usize>,
    feel: Feel,
    phrases: Phrases,
    open: Continued,
}

impl Statements {
    pub fn read(text: &str) -> Result<Self, ScoreError> {
        let mut statements = Self {
            header: SongHeader::default(),
            tracks: Vec::new(),
            charts: Vec::new(),
            sections: Vec::new(),
            order: Vec::new(),
            order_line: 1,
            repeat: None,
            preview: None,
            feel: Feel { tempo: (120.0, 120.0), beats: 4, swing: Swing::STRAIGHT, transpose: 0 },
            phrases: Phrases::new(),
            open: Continued::Nothing,
        };
        let mut last = 1;
        for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let text = text.split(';').next().unwrap_or_default().trim();
            if !text.is_empty() {
                statements.statement(text, line).on_line(line)?;
                last = line;
            }
        }
        if statements.order.is_empty() {
            return Err("the score ends with no `order` of sections".to_owned()).on_line(last);
        }
        Ok(statements)
    }

    fn statement(&mut self, text: &str, line: usize) -> Parsed<()> {
        if text.starts_with('|') {
            return self.carry_on(text, line);
        }
        self.open = Continued::Nothing;
        let (word, rest) = first_word(text);
        let feel = self.sections.last_mut().map_or(&mut self.feel, |section| &mut section.feel);
        match word.to_lowercase().as_str() {
            "title" => self.header.title = label("the title", rest)?,
            "artist" => self.header.artist = label("the artist", rest)?,
            "style" => self.header.style = label("the style", rest)?,
            "musician" => self.header.musician = one_of("the musician", rest, MUSICIANS)?,
            "scenery" => self.header.scenery = one_of("scenery", rest, &SCENERY.map(|s| (s, s)))?,
            "gain" => self.header.gain_db = number("the gain", rest, -30.0..=30.0)?,
            "room" => self.header.room_seconds = number("the room", rest, 0.2..=2.5)?,
            "tempo" => feel.tempo = words::sweep(rest, |n| number("the tempo", n, 30.0..=300.0))?,
            "beats" => feel.beats = number("the beats in a bar", rest, 1..=BEATS_MAX)?,
            "swing" => feel.swing = read_swing(rest)?,
            "transpose" => feel.transpose = number("a transposition", rest, -12..=12)?,
            "track" => {
                let track = Track::read(rest)?;
                self.check_new_player(&track.name)?;
                push(&mut self.tracks, track, TRACKS_MAX, "tracks")?;
            }
            "chart" => {
                let chart = WantedChart::read(rest)?;
                self.check_new_player(&chart.name)?;
                push(&mut self.charts, chart, CHARTS_MAX, "charts")?;
            }
            "phrase" => self.begin_phrase(rest, line)?,
            "section" => self.begin_section(rest, line)?,
            "chords" => {
                self.section()?.chords.clear();
                self.open = Continued::Chords;
                self.carry_on(rest, line)?;
            }
            // Scores from before this statement may have a track of its name.
            "shape" if self.player_named(word).is_none() => {
                let section = self.section()?;
                section.shape = read_shape(rest, section.bars)?;
            }
            "order" => self.read_order(rest, line)?,
            "preview" => self.preview = Some(self.section_named(rest)?),
            _ => self.begin_line(word, rest, line)?,
        }
        Ok(())
    }

    fn carry_on(&mut self, text: &str, line: usize) -> Parsed<()> {
        match (&self.open, self.sections.last_mut()) {
            (Continued::Phrase(name), _) => {
                let mut bars = self.phrases.remove(name).unwrap_or_default();
                read_bars(text, line, &self.phrases, &mut bars)?;
                self.phrases.insert(name.clone(), bars);
            }
            (Continued::ScoreLine(index), Some(section)) => {
                read_bars(text, line, &self.phrases, &mut section.lines[*index].bars)?;
            }
            (Continued::Chords, Some(section)) => {
                for cell in text.split('|').filter(|cell| !cell.trim().is_empty()) {
                    push(
                        &mut section.chords,
                        (read_chords(cell)?, line),
                        BARS_MAX,
                        "bars of chords",
                    )?;
                }
            }
            _ => return Err("there is no line of bars above for this one to carry on".into()),
        }
        Ok(())
    }

    fn begin_phrase(&mut self, text: &str, line: usize) -> Parsed<()> {
        let (name, rest) = first_word(text);
        let name = label("a phrase's name", &name.to_lowercase())?;
        if self.phrases.contains_key(&name) {
            return Err(format!("there is already a phrase named {}", quote(&name)));
        } else if self.phrases.len() == PHRASES_MAX {
            return Err(format!("there can be at most {PHRASES_MAX} phrases"));
        }
        self.open = Continued::Phrase(name);
        self.carry_on(rest, line)
    }

    fn begin_section(&mut self, text: &str, line: usize) -> Parsed<()> {
        let (name, rest) = first_word(text);
        if self.section_named(name).is_ok() {
            return Err(format!("there is already a section named {}", quote(name)));
        }
        let name = name.to_lowercase();
        let section = match first_word(rest) {
            (word, model) if word.eq_ignore_ascii_case("like") => ScoreSection {
                name,
                number: line,
                ..self.sections[self.section_named(model)?].clone()
            },
            _ => {
                let bars = number("a section's bars", rest, 1..=BARS_MAX)?;
                let (chords, shape, lines) = (Vec::new(), vec![Passage::Verse; bars], Vec::new());
                ScoreSection { name, number: line, bars, feel: self.feel, chords, shape, lines }
            }
        };
        push(&mut self.sections, section, SECTIONS_MAX, "sections")
    }

    fn begin_line(&mut self, name: &str, text: &str, line: usize) -> Parsed<()> {
        let unknown = || format!("{} is not a keyword, nor a track or chart above", quote(name));
        let player = self.player_named(name).ok_or_else(unknown)?;
        let (marking, text) = text.strip_prefix('=').map_or(("f", text), first_word);
        let dynamics = words::sweep(marking, |word| one_of("a dynamic", word, DYNAMICS))?;
        let section = self.section()?;
        // Lines from above the section's heading were copied by `like`, and give way to its own.
        let copied = |old: &ScoreLine| old.player == player && old.number < section.number;
        let index = section.lines.iter().position(copied).unwrap_or(section.lines.len());
        section.lines.retain(|old| !copied(old));
        let new = ScoreLine { number: line, player, dynamics, bars: Vec::new() };
        push(&mut section.lines, new, LINES_MAX, "lines in a section")?;
        section.lines[index..].rotate_right(1);
        self.open = Continued::ScoreLine(index);
        self.carry_on(text, line)
    }

    fn read_order(&mut self, text: &str, line: usize) -> Parsed<()> {
        let mut start = None;
        for word in text.replace('[', " [ ").replace(']', " ] ").split_whitespace() {
            match (word, start) {
                ("[", None) if self.repeat.is_none() => start = Some(self.order.len()),
                ("]", Some(from)) if from < self.order.len() => {
                    (self.repeat, start) = (Some(from..self.order.len()), None);
                }
                ("[" | "]", _) => return Err("one `[ ]` can mark the sections that loop".into()),
                _ => {
                    let section = self.section_named(word)?;
                    push(&mut self.order, section, BARS_MAX, "sections in the order")?;
                }
            }
        }
        self.order_line = line;
        start.map_or(Ok(()), |_| Err("the loop's `[` has no `]`".into()))
    }

    fn section(&mut self) -> Parsed<&mut ScoreSection> {
        self.sections.last_mut().ok_or_else(|| "this line belongs under a `section`".into())
    }

    fn section_named(&self, name: &str) -> Parsed<usize> {
        let index = self.sections.iter().position(|section| section.name == name.to_lowercase());
        index.ok_or_else(|| format!("no section above is named {}", quote(name)))
    }

    fn player_named(&self, name: &str) -> Option<Player> {
        let name = name.to_lowercase();
        let track = self.tracks.iter().position(|track| track.name == name);
        let chart = || self.charts.iter().position(|chart| chart.name.to_lowercase() == name);
        track.map(Player::Track).or_else(|| chart().map(Player::Chart))
    }

    fn check_new_player(&self, name: &str) -> Parsed<()> {
        let keywords = "title artist style musician scenery gain room tempo beats swing transpose \
                        track chart phrase section chords order preview";
        let reserved = keywords.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(name));
        if reserved || self.player_named(name).is_some() {
            return Err(format!("the name {} is taken", quote(name)));
        }
        Ok(())
    }
}
