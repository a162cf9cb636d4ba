//! What a list shows of a song, and how songs are searched and sorted.

use serde::{Deserialize, Serialize};

/// The index keeps it, so that listing reads no chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub artist: String,
    pub charter: String,
    /// Further words to find it by.
    pub keywords: String,
    /// A written song's own words, such as "Rock anthem", or else where it comes from.
    pub style: String,
    /// Unknown for bare audio, until it has been listened to.
    pub bpm: Option<f64>,
    pub seconds: f64,
    pub charts: Vec<String>,
    /// Each number of lanes that a chart has.
    pub lanes: Vec<u8>,
    /// Of the gentlest chart and the hardest.
    pub stars: Option<[f32; 2]>,
    /// In all its charts together.
    pub notes: usize,
    /// One for each chart, in no order.
    pub facts: Vec<super::ChartFacts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// The built-in songs come first, in their own order.
    #[default]
    Title,
    Artist,
    Difficulty,
    Tempo,
    Length,
    Folder,
    Newest,
    Rank,
}

impl Order {
    pub const ALL: [Self; 8] = [
        Self::Title,
        Self::Artist,
        Self::Difficulty,
        Self::Tempo,
        Self::Length,
        Self::Folder,
        Self::Newest,
        Self::Rank,
    ];
}

impl Listing {
    /// Takes in another difficulty of the same song.
    pub(crate) fn join(&mut self, part: Self, is_plainer: bool) {
        let is_gentler = |[own, _]: [f32; 2]| part.stars.is_some_and(|[other, _]| other < own);
        let at = if self.stars.is_some_and(is_gentler) { 0 } else { self.charts.len() };
        self.charts.splice(at..at, part.charts);
        let is_new = |word: &&str| !self.keywords.contains(word);
        let new: String =
            part.keywords.split(' ').filter(is_new).flat_map(|word| [" ", word]).collect();
        self.keywords += &new;
        self.lanes.extend(part.lanes);
        self.lanes.sort_unstable();
        self.lanes.dedup();
        let widest = |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        self.stars = self.stars.into_iter().chain(part.stars).reduce(widest);
        self.seconds = self.seconds.max(part.seconds);
        // Of a song with copies at other rates, the first file by name is seldom the original.
        if is_plainer {
            (self.title, self.artist, self.bpm) = (part.title, part.artist, part.bpm);
        }
        self.notes += part.notes;
        self.facts.extend(part.facts);
    }

    /// All that a search looks through.
    pub(crate) fn searched_text(&self, folder: &str) -> String {
        let Self { title, artist, charter, keywords, style, charts, lanes, .. } = self;
        let lanes: String = lanes.iter().map(|lanes| format!(" {lanes}k ")).collect();
        let charts = charts.join(" ");
        searchable(&format!(
            "{title} {artist} {charter} {keywords} {style} {folder} {charts}{lanes}"
        ))
    }
}

/// In small letters, both as written and spelt in ASCII, so that "creme" finds "Crème".
pub fn searchable(text: &str) -> String {
    let text = text.replace(['\'', '’'], "");
    match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => format!("{text} {}", deunicode::deunicode(&text)).to_lowercase(),
    }
}

/// A song is found if its text has them all.
pub fn search_words(query: &str) -> Vec<String> {
    // Whole, so that "4k" does not find 14 lanes.
    let is_lanes = |word: &str| word.strip_suffix('k').is_some_and(|n| n.parse::<u8>().is_ok());
    let whole = |word: &str| if is_lanes(word) { format!(" {word} ") } else { word.into() };
    query.replace(['\'', '’'], "").to_lowercase().split_whitespace().map(whole).collect()
}
