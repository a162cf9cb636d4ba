//! Which id each song has. An id is made once, from the song's content, and then follows the song
//! through moves, renames and edits. Scores, offsets and replays hang on it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use downbeat_charts::real_path;
use xxhash_rust::xxh3::xxh3_64;

use crate::song::marks::{ContentKind, Marks};

pub(crate) type Identity = crate::storage::StoredIdentity<Marks>;

/// A song that is there now.
pub(crate) struct Sighting<'a> {
    pub marks: &'a Marks,
    /// Its file and any copies, or the folders of a set.
    pub places: Vec<PathBuf>,
}

impl<'a> Sighting<'a> {
    pub fn of(marks: &'a Marks, files: &[PathBuf]) -> Self {
        let mut places = files.to_vec();
        if marks.content == ContentKind::Set {
            places.iter_mut().for_each(|file| *file = folder_of(file).into());
            places.dedup();
        }
        Self { marks, places }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) struct Identified {
    pub id: String,
    /// As it was when the song was first seen.
    pub released_id: String,
    /// Which of its places it has always been at.
    pub place: usize,
}

/// What a song must share with an identity for a `MatchRule` to look further.
#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Place,
    Exact,
    /// These three count only if nothing is left where the identity was.
    ReleasedId,
    Shapes,
    Title,
}

/// Whether a song, which comes first, is the one that had an identity.
type MatchRule = (Clue, fn(&Marks, &Identity) -> bool);

/// The surest first. Every song has its turn at one before any has a turn at the next.
const RULES: [MatchRule; 8] = [
    // Another offset or other tags.
    (Clue::Place, |song, known| !song.charts.is_empty() && song.shapes() == known.marks.shapes()),
    // Moved or copied.
    (Clue::Exact, |_, _| true),
    (Clue::Place, |song, known| {
        known.marks.is_released() && song.released_id == known.marks.released_id
    }),
    (Clue::ReleasedId, |song, known| song.shares_a_chart(&known.marks)),
    // Edited where it lies. One folder can hold two mappers' sets of a song.
    (Clue::Place, |song, known| {
        let goes_by_title = song.content != ContentKind::Set || known.marks.is_released();
        song.resembles(&known.marks) || goes_by_title && song.title == known.marks.title
    }),
    // Moved, and renamed or edited too.
    (Clue::Shapes, |song, _| !song.charts.is_empty()),
    (Clue::Title, |song, known| song.resembles(&known.marks)),
    // Scores on other notes are another charting's.
    (Clue::ReleasedId, |song, known| {
        known.id == song.released_id
            && (song.content != ContentKind::Charts || known.marks.charts.is_empty())
    }),
];

/// Gives each song its id, or none if its files have gone, and returns the identities to store.
/// `released` adds what 0.2.0 left to `known`, and is called only if a song is new or has changed.
pub(crate) fn identify(
    songs: &[Sighting],
    mut known: Vec<Identity>,
    released: impl FnOnce(&mut Vec<Identity>),
) -> (Vec<Option<Identified>>, Vec<Identity>) {
    let by_exact: HashMap<_, _> =
        known.iter().zip(0..).map(|(it, n)| (it.marks.exact, n)).collect();
    let unchanged = |song: &Sighting| {
        let index: usize = *by_exact.get(&song.marks.exact)?;
        let place = song.places.iter().position(|it| Some(it) == known[index].place.as_ref())?;
        (song.marks.charts == known[index].marks.charts).then_some((index, place))
    };
    let owners: Vec<_> = songs.iter().map(unchanged).collect();
    let (mut identified, mut changed): (Vec<_>, Vec<_>) = Default::default();
    identified
        .extend(owners.iter().map(|it| it.map(|(index, at)| Identified::of(&known[index], at))));
    let real = |song: usize| Unplaced::of(song, &songs[song]);
    let mut open: Vec<_> =
        (0..songs.len()).filter(|it| owners[*it].is_none()).filter_map(real).collect();
    if open.is_empty() {
        return (identified, changed);
    }
    let mut ids: HashSet<_> = known.iter().map(|identity| identity.id.clone()).collect();
    released(&mut known);
    let mut is_free = vec![true; known.len()];
    owners.iter().flatten().for_each(|(index, _)| is_free[*index] = false);
    let seen: HashSet<_> =
        open.iter().flat_map(|song| song.places.iter().flatten().cloned()).collect();
    for rule in RULES {
        for (song, index) in claim(rule, &mut open, &known, &mut is_free) {
            let (identity, place) = song.inherit(&known[index], &seen);
            identified[song.index] = Some(Identified::of(&identity, place));
            ids.insert(identity.id.clone());
            changed.extend(Some(identity).filter(|identity| *identity != known[index]));
        }
    }
    for song in open {
        let (id, place) = (song.new_id(&ids), song.first_place());
        let identity =
            Identity { id, place: song.places[place].clone(), marks: song.marks.clone() };
        identified[song.index] = Some(Identified::of(&identity, place));
        ids.insert(identity.id.clone());
        changed.push(identity);
    }
    (identified, changed)
}

/// Takes out of `open` each song that `rule` finds a free identity for.
fn claim<'a>(
    (clue, is_same): MatchRule,
    open: &mut Vec<Unplaced<'a>>,
    known: &[Identity],
    is_free: &mut [bool],
) -> Vec<(Unplaced<'a>, usize)> {
    let wanted: HashSet<_> = open.iter().flat_map(|song| song.clues(clue)).collect();
    let mut candidates = HashMap::<u64, Vec<usize>>::new();
    for (index, identity) in known.iter().enumerate().rev().filter(|(index, _)| is_free[*index]) {
        let is_vacant = || !identity.place.as_deref().is_some_and(Path::exists);
        let key = clue.of(&identity.marks, identity.place.as_deref());
        let applies = clue != Clue::ReleasedId || identity.marks.is_released();
        if let Some(key) = key.filter(|key| applies && wanted.contains(key))
            && (matches!(clue, Clue::Place | Clue::Exact) || is_vacant())
        {
            candidates.entry(key).or_default().push(index);
        }
    }
    let mut claimed = Vec::new();
    for song in std::mem::take(open) {
        let mut take = |key| {
            let candidates = candidates.get_mut(&key)?;
            let found = candidates.iter().rposition(|it| is_same(song.marks, &known[*it]))?;
            Some(candidates.remove(found))
        };
        match song.clues(clue).into_iter().find_map(&mut take) {
            Some(index) => {
                is_free[index] = false;
                claimed.push((song, index));
            }
            None => open.push(song),
        }
    }
    claimed
}

impl Clue {
    fn of(self, marks: &Marks, place: Option<&Path>) -> Option<u64> {
        Some(match self {
            Self::Place => xxh3_64(place?.as_os_str().as_encoded_bytes()),
            Self::Exact => marks.exact,
            Self::ReleasedId => xxh3_64(marks.released_id.as_bytes()),
            Self::Shapes => marks.shapes(),
            Self::Title => xxh3_64(marks.title.as_bytes()),
        })
    }
}

/// A song that is not just as it was last seen.
struct Unplaced<'a> {
    index: usize,
    marks: &'a Marks,
    /// With no links in them. At least one is there.
    places: Vec<Option<PathBuf>>,
}

impl<'a> Unplaced<'a> {
    fn of(index: usize, song: &Sighting<'a>) -> Option<Self> {
        let places: Vec<_> = song.places.iter().map(|place| real_path(place).ok()).collect();
        places.iter().any(Option::is_some).then_some(Self { index, marks: song.marks, places })
    }

    fn clues(&self, clue: Clue) -> Vec<u64> {
        let mut keys: Vec<_> =
            self.places.iter().filter_map(|place| clue.of(self.marks, place.as_deref())).collect();
        keys.dedup();
        keys
    }

    fn first_place(&self) -> usize {
        self.places.iter().position(Option::is_some).unwrap_or(0)
    }

    /// `seen` is where songs are now. An identity stays with its own file while that is still there
    /// unseen, since this may be only a copy.
    fn inherit(&self, known: &Identity, seen: &HashSet<PathBuf>) -> (Identity, usize) {
        let own = self.places.iter().position(|place| place.is_some() && *place == known.place);
        let place = own.unwrap_or(self.first_place());
        if known.place.as_ref().is_some_and(|there| !seen.contains(there) && there.exists()) {
            return (known.clone(), place);
        }
        let marks = Marks { released_id: known.marks.released_id.clone(), ..self.marks.clone() };
        (Identity { id: known.id.clone(), place: self.places[place].clone(), marks }, place)
    }

    /// Two songs with one title and the same notes differ in something else, such as the offset.
    fn new_id(&self, taken: &HashSet<String>) -> String {
        let id = self.marks.content_id();
        let others = (self.marks.exact >> 48..).map(|number| format!("{id}-{number:06x}"));
        [id.clone()].into_iter().chain(others).find(|id| !taken.contains(id)).expect("endless")
    }
}

impl Identified {
    fn of(identity: &Identity, place: usize) -> Self {
        Self { id: identity.id.clone(), released_id: identity.marks.released_id.clone(), place }
    }
}
