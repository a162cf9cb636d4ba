//! A search: words, and filters such as `stars>5 keys=7 length<2:00 unplayed`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use downbeat_charts::Pattern;

use crate::scan::{Catalogue, ListedSong};
use crate::song::{ChartFacts, searchable};
use crate::storage::{FAVOURITES, PlayerLists};
use downbeat_text::printable;

/// Each with the outcomes that it accepts. One that starts another comes after it.
const OPERATORS: [(&str, &[Ordering]); 8] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
    (":", &[Equal]),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// All that is no filter.
    pub words: String,
    /// Why a filter was not understood. Then nothing is found.
    pub mistake: Option<String>,
    of_song: Vec<SongFilter>,
    /// One chart has to pass them all.
    of_chart: Vec<(ChartField, Comparison)>,
}

#[derive(Clone, Debug, PartialEq)]
enum SongFilter {
    Length(Comparison),
    Bpm(Comparison),
    /// With whether it must have the text, or must not.
    Text(TextField, String, bool),
    Played(bool),
    Favourite,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ChartField {
    Stars,
    Level,
    Lanes,
    Notes,
    Share(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum TextField {
    Title,
    Artist,
    Charter,
    Pack,
}

#[derive(Clone, Copy)]
enum Field {
    Chart(ChartField),
    Text(TextField),
    Length,
    Bpm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Comparison {
    accepted: &'static [Ordering],
    value: f64,
    /// Typed with no decimals, so that `stars=5` is from 5.0 to 5.9.
    is_whole: bool,
}

impl Query {
    /// A filter that is still being typed, such as `stars>`, is passed over.
    pub fn parse(text: &str) -> Self {
        let (mut query, text) = (Self::default(), text.to_lowercase());
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            rest = query.take_filter(rest).unwrap_or_else(|| query.take_word(rest)).trim_start();
        }
        query
    }

    /// Those of `songs`, which are indices, that it finds.
    pub fn found(&self, catalogue: &Catalogue, lists: &PlayerLists, songs: &[usize]) -> Vec<usize> {
        let passes = |&song: &usize| {
            let listing = &catalogue.songs[song];
            self.mistake.is_none()
                && (!self.filters_charts() || listing.facts.iter().any(|it| self.finds_chart(it)))
                && self.of_song.iter().all(|filter| filter.passes(listing, lists))
        };
        catalogue.search(&self.words, songs.iter().copied().filter(passes))
    }

    pub fn has_filters(&self) -> bool {
        self.filters_charts() || !self.of_song.is_empty() || self.mistake.is_some()
    }

    pub fn filters_charts(&self) -> bool {
        !self.of_chart.is_empty()
    }

    /// Figures are compared as they are shown.
    pub fn finds_chart(&self, chart: &ChartFacts) -> bool {
        let rounded = |figure: f32, per_one: f64| (f64::from(figure) * per_one).round() / per_one;
        self.of_chart.iter().all(|(field, comparison)| {
            comparison.holds(match field {
                ChartField::Stars => Some(rounded(chart.stars, 10.0)),
                ChartField::Level => chart.level.map(|level| rounded(level, 100.0)),
                ChartField::Lanes => Some(chart.lanes.into()),
                ChartField::Notes => Some(chart.notes.into()),
                ChartField::Share(pattern) => Some(chart.percents[*pattern as usize].into()),
            })
        })
    }

    /// Each of these two returns what is left of `text`.
    fn take_word<'a>(&mut self, text: &'a str) -> &'a str {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match word {
            "played" | "unplayed" => self.of_song.push(SongFilter::Played(word == "played")),
            "is:favourite" | "is:favorite" => self.of_song.push(SongFilter::Favourite),
            _ => self.words.extend([word, " "]),
        }
        rest
    }

    fn take_filter<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (name, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic())?);
        let field = Field::named(name)?;
        let (accepted, rest) = OPERATORS.into_iter().find_map(|(sign, accepted)| {
            Some((accepted, rest.trim_start().strip_prefix(sign)?.trim_start()))
        })?;
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        if !value.is_empty() && self.add(field, accepted, value).is_none() {
            let example = match field {
                Field::Length => "a time, as in length<2:30".into(),
                Field::Text(_) => format!("= or !=, as in {name}=night"),
                _ => format!("a number, as in {name}>5"),
            };
            self.mistake.get_or_insert(printable(format!("{name} takes {example}.")));
        }
        Some(rest)
    }

    fn add(&mut self, field: Field, accepted: &'static [Ordering], value: &str) -> Option<()> {
        let compared = |number: Option<f64>| {
            Some(Comparison { accepted, value: number?, is_whole: !value.contains(['.', ',']) })
        };
        match (field, accepted) {
            (Field::Chart(field), _) => {
                let number = number(value.trim_end_matches(['k', '%']));
                self.of_chart.push((field, compared(number)?));
            }
            (Field::Length, _) => self.of_song.push(SongFilter::Length(compared(seconds(value))?)),
            (Field::Bpm, _) => self.of_song.push(SongFilter::Bpm(compared(number(value))?)),
            (Field::Text(field), [Equal] | [Less, Greater]) => {
                let text = value.replace(['\'', '’'], "");
                self.of_song.push(SongFilter::Text(field, text, accepted == [Equal]));
            }
            (Field::Text(_), _) => return None,
        }
        Some(())
    }
}

impl Field {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "stars" | "star" => Self::Chart(ChartField::Stars),
            "level" | "meter" => Self::Chart(ChartField::Level),
            "keys" | "key" | "lanes" => Self::Chart(ChartField::Lanes),
            "notes" => Self::Chart(ChartField::Notes),
            "streams" => Self::Chart(ChartField::Share(Pattern::Streams)),
            "chords" => Self::Chart(ChartField::Share(Pattern::Chords)),
            "jacks" => Self::Chart(ChartField::Share(Pattern::Jacks)),
            "holds" | "ln" => Self::Chart(ChartField::Share(Pattern::LongNotes)),
            "length" => Self::Length,
            "bpm" => Self::Bpm,
            "title" => Self::Text(TextField::Title),
            "artist" => Self::Text(TextField::Artist),
            "charter" | "mapper" | "creator" => Self::Text(TextField::Charter),
            "pack" | "folder" => Self::Text(TextField::Pack),
            _ => return None,
        })
    }
}

impl SongFilter {
    fn passes(&self, song: &ListedSong, lists: &PlayerLists) -> bool {
        match self {
            Self::Length(comparison) => comparison.holds(Some(song.seconds.floor())),
            Self::Bpm(comparison) => comparison.holds(song.bpm.map(f64::round)),
            Self::Played(is_wanted) => lists.last_played.contains_key(song.id()) == *is_wanted,
            Self::Favourite => lists.has(FAVOURITES, song.id()),
            Self::Text(field, text, is_wanted) => {
                let own = match field {
                    TextField::Title => searchable(song.title()),
                    TextField::Artist => searchable(song.artist()),
                    TextField::Charter => searchable(song.charter()),
                    TextField::Pack => searchable(&song.folder_names()),
                };
                own.contains(text) == *is_wanted
            }
        }
    }
}

impl Comparison {
    /// Never for a figure that is not known.
    fn holds(&self, figure: Option<f64>) -> bool {
        let is_equality = matches!(self.accepted, [Equal] | [Less, Greater]);
        let figure = figure.map(|it| if is_equality && self.is_whole { it.floor() } else { it });
        figure.is_some_and(|figure| self.accepted.contains(&figure.total_cmp(&self.value)))
    }
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Of "2:30", "150", "150s" or "2.5m". "2:" is on its way to being the first.
fn seconds(text: &str) -> Option<f64> {
    if let Some(minutes) = text.strip_suffix('m') {
        return Some(number(minutes)? * 60.0);
    }
    let part = |part: &str| if part.is_empty() { Some(0.0) } else { number(part) };
    text.trim_end_matches('s').split(':').try_fold(0.0, |sum, it| Some(sum * 60.0 + part(it)?))
}
