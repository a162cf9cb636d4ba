//! Decoding and export. `fixtures/make` describes the files.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;

const ENCODED: [&str; 5] = ["song.flac", "song.ogg", "info.mp3", "xing.mp3", "bare.mp3"];
const CLICK: usize = 11_025;

pub(super) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub(super) fn read_up_to(source: &mut dyn Source, limit: usize) -> Vec<Frame> {
    let (mut frames, mut block) = (Vec::new(), [[0.0; 2]; 700]);
    while frames.len() < limit
        && let count @ 1.. = source.read(&mut block).unwrap()
    {
        frames.extend_from_slice(&block[..count]);
    }
    frames.truncate(limit);
    frames
}

pub(super) fn decode(path: &Path, start: Mp3Start) -> Vec<Frame> {
    read_up_to(&mut *open_file(path, start).unwrap(), usize::MAX)
}

fn click_in(frames: &[Frame]) -> usize {
    (0..20_000).max_by(|a, b| frames[*a][0].total_cmp(&frames[*b][0])).unwrap()
}

/// The fixtures, and the same song as WAV.
pub(super) fn every_format(folder: &Path) -> Vec<PathBuf> {
    let wav = folder.join("song.wav");
    let song = open_file(&fixture("song.flac"), Mp3Start::Gapless).unwrap();
    write_wav(&wav, std::fs::File::create(&wav).unwrap(), vec![song]).unwrap();
    ENCODED.map(fixture).into_iter().chain([wav]).collect()
}

#[test]
fn the_click_lands_where_each_game_plays_it() {
    let folder = tempfile::tempdir().unwrap();
    // The encoder delays by 576 frames, the decoder by 529, and an Info frame lasts 1,152.
    let delays = [[0; 3], [0; 3], [0, 2_257, 0], [0, 1_105, 0], [576, 1_105, 1_105], [0; 3]];
    for (path, delays) in every_format(folder.path()).iter().zip(delays) {
        for (start, delay) in
            [Mp3Start::Gapless, Mp3Start::StepMania, Mp3Start::Osu].into_iter().zip(delays)
        {
            let frames = decode(path, start);
            assert_eq!(click_in(&frames), CLICK + delay, "{path:?} for {start:?}");
            assert_eq!(open_file(path, start).unwrap().frames(), Some(frames.len() as u64));
            assert!(
                frames.len() == 88_200 + delay || path.ends_with("bare.mp3"),
                "{path:?} has {} frames",
                frames.len()
            );
        }
    }
}

#[test]
fn a_hundred_seeks_equal_straight_decoding() {
    let folder = tempfile::tempdir().unwrap();
    for path in every_format(folder.path()) {
        let whole = decode(&path, Mp3Start::StepMania);
        let mut source = open_file(&path, Mp3Start::StepMania).unwrap();
        let places = (1..100).map(|seek| seek * 2_654_435_761 % whole.len());
        for place in places.chain([whole.len() - 1, whole.len(), 1 << 40, 0]) {
            source.seek(place as u64).unwrap();
            let expected = &whole[place.min(whole.len())..(place + 1_500).min(whole.len())];
            assert!(read_up_to(&mut *source, 1_500) == expected, "{path:?} at {place}");
        }
    }
}

#[test]
fn tags_and_a_wrong_name_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let song = fs::read(fixture("info.mp3")).unwrap();
    // A 2 MiB tag, whose "cover art" begins with another MP3.
    let mut bytes =
        [b"ID3\x03\0\0\x01\0\0\0", &fs::read(fixture("xing.mp3")).unwrap()[..]].concat();
    bytes.resize(10 + (1 << 21), 0);
    let path = folder.path().join("SONG.OGG");
    fs::write(&path, [&bytes[..], &[0; 300], &song, b"TAG", &[b' '; 125]].concat()).unwrap();
    let bare = decode(&fixture("info.mp3"), Mp3Start::StepMania);
    assert!(decode(&path, Mp3Start::StepMania) == bare);
    let wrapper = [&b"RIFF\0\0\0\0WAVEfmt \x1e\0\0\0\x55\0"[..], &[0; 28], b"data\0\0\0\0"];
    fs::write(&path, [&wrapper.concat()[..], &song].concat()).unwrap();
    assert!(decode(&path, Mp3Start::StepMania) == bare);
}

#[test]
fn a_wrong_file_gives_one_line_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("empty.ogg"), "").unwrap();
    fs::write(path("text.mp3"), "#TITLE:Not audio;\n".repeat(500)).unwrap();
    fs::create_dir(path("folder.wav")).unwrap();
    let causes = [
        ("missing.ogg", ""),
        ("empty.ogg", "is empty"),
        ("text.mp3", "not WAV"),
        ("folder.wav", "not a file"),
    ];
    for (name, cause) in causes {
        let line = open_file(&path(name), Mp3Start::Gapless).err().unwrap().to_string();
        assert!(line.contains(name) && line.contains(cause), "{line}");
    }
    let line = open_file(&path("a\n\x1b[2J.ogg"), Mp3Start::Gapless).err().unwrap().to_string();
    assert!(!line.contains(char::is_control));
    let full = std::io::Cursor::new([0; 8]);
    let line = write_wav(&path("such.wav"), full, Vec::new()).unwrap_err().to_string();
    assert!(line.starts_with("cannot write") && line.contains("such.wav"));
}

#[test]
fn damage_loses_sound_but_not_sync() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = folder.path().join("damaged");
    for path in every_format(folder.path()) {
        let (whole, mut bytes) = (decode(&path, Mp3Start::Gapless), fs::read(&path).unwrap());
        fs::write(&damaged, &bytes[..bytes.len() * 9 / 10]).unwrap();
        let cut = decode(&damaged, Mp3Start::Gapless);
        assert!(cut.len() > CLICK && whole.starts_with(&cut), "{path:?} cut short");

        let middle = bytes.len() * 6 / 10;
        bytes[middle] ^= 0x55;
        fs::write(&damaged, &bytes).unwrap();
        let holed = decode(&damaged, Mp3Start::Gapless);
        assert!(holed.len() == whole.len() && holed[87_000..] == whole[87_000..], "{path:?}");
    }
}

#[test]
fn mangled_files_never_panic() {
    let folder = tempfile::tempdir().unwrap();
    let mangled = folder.path().join("mangled");
    let mut refused = 0;
    for path in every_format(folder.path()) {
        for round in 1..150 {
            let mut bytes = fs::read(&path).unwrap();
            let reach = if round % 2 == 0 { 64 } else { bytes.len() };
            for hit in 1..4 {
                let noise = (round * 7 + hit) * 2_654_435_761;
                bytes[(noise >> 9) % reach] = if hit == 1 { 0 } else { (noise >> 3) as u8 };
            }
            fs::write(&mangled, bytes).unwrap();
            let played = open_file(&mangled, Mp3Start::StepMania).and_then(|mut source| {
                source.seek(round as u64 * 500)?;
                source.read(&mut [[0.0; 2]; 4_096])
            });
            refused += usize::from(played.is_err());
        }
    }
    assert!((1..800).contains(&refused));
}

#[test]
fn an_export_is_the_sum_of_its_stems() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sum.wav");
    let slow = SoundClip::new(vec![[0.0, 0.125]; 48_000], 24_000);
    write_wav(
        &path,
        std::fs::File::create(&path).unwrap(),
        music([steady([0.25, 0.25], 1), slow], tempo()).stems,
    )
    .unwrap();
    let frames = decode(&path, Mp3Start::Gapless);
    assert_eq!(
        (frames.len(), frames[24_000], frames[72_000]),
        (96_000, [0.25, 0.375], [0.0, 0.125])
    );
}

pub(super) fn describe_bytes(bytes: &[&[u8]]) -> Result<Described, AudioError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes.concat()).unwrap();
    describe(file.path())
}

fn names(bytes: &[&[u8]]) -> [String; 2] {
    let described = describe_bytes(bytes).unwrap();
    [described.title, described.artist].map(|name| name.unwrap_or("none".into()))
}

#[test]
fn headers_tell_the_length() {
    let folder = tempfile::tempdir().unwrap();
    for path in every_format(folder.path()).iter().filter(|path| !path.ends_with("bare.mp3")) {
        let Described { title, artist, length, .. } = describe(path).unwrap();
        assert_eq!((title, artist, length), (None, None, Some(Time::from_seconds(2))), "{path:?}");
    }
    assert!(describe_bytes(&[b"words"]).unwrap_err().to_string().contains("not WAV"));
}

#[test]
fn id3v2_is_preferred_to_id3v1_and_a_damaged_tag_is_passed_over() {
    let mp3 = fs::read(fixture("xing.mp3")).unwrap();
    let old = format!("TAG{:\0<30}{:\0<95}", "Cut sho", "Old band").into_bytes();
    let new = b"ID3\x04\0\0\0\0\0\x11TIT2\0\0\0\x07\0\0\x03D\xc3\xa9j\xc3\xa0";
    let damaged = b"ID3\x04\0\0\0\0\0\x0cTIT2\x7f\x7f\x7f\x7f\0\0\x09x";
    assert_eq!(names(&[&mp3, &old]), ["Cut sho", "Old band"]);
    assert_eq!(names(&[new, &mp3, &old]), ["Déjà", "Old band"]);
    assert_eq!(names(&[damaged, &mp3]), ["none", "none"]);
}

#[test]
fn vorbis_comments_are_read_in_any_case() {
    let flac = fs::read(fixture("song.flac")).unwrap();
    let (old, new) = (b"Comment=Processed by SoX", b"Artist=The Sweeps       ");
    let at = flac.windows(old.len()).position(|bytes| bytes == old).unwrap();
    assert_eq!(names(&[&flac[..at], new, &flac[at + old.len()..]]), ["none", "The Sweeps"]);
}

#[test]
fn riff_info_is_read_before_or_after_the_sound() {
    let folder = tempfile::tempdir().unwrap();
    let wav = fs::read(every_format(folder.path()).pop().unwrap()).unwrap();
    let list = b"LIST\x1e\0\0\0INFOINAM\x05\0\0\0Tune\0\0IART\x04\0\0\0Duo\0";
    let size = ((wav.len() + list.len() - 8) as u32).to_le_bytes();
    assert_eq!(names(&[b"RIFF", &size, b"WAVE", list, &wav[12..]]), ["Tune", "Duo"]);
    assert_eq!(names(&[b"RIFF", &size, b"WAVE", &wav[12..], list]), ["Tune", "Duo"]);
}
