//! Opus, AAC, ALAC, AIFF and the rarer kinds of WAV. `fixtures/make` describes the files.

use super::files::{decode, describe_bytes, fixture, read_up_to};
use super::sound_hash::noise;
use super::streams::{bytes_of, saved};
use super::*;

/// Each with the frame of its click, and its length if the file can state that exactly.
const FILES: [(&str, usize, Option<usize>); 18] = [
    ("opus.ogg", 12_000, Some(36_000)),
    ("opus.mp4", 12_000, Some(36_000)),
    ("surround.opus", 12_000, Some(36_000)),
    ("aac.m4a", 12_000, Some(36_000)),
    ("film.mp4", 12_000, Some(36_000)),
    ("trimmed.m4a", 6_000, Some(30_000)),
    // Its edit list waits 478 ms, and then plays the encoder's delay too.
    ("late.m4a", 478 * 48 + 1_024 + 12_000, None),
    ("adts.aac", 12_000, None),
    ("fragments.mp4", 12_000, None),
    ("alac.m4a", 12_000, Some(16_800)),
    ("plain.aiff", 2_000, Some(2_101)),
    ("little.aiff", 2_000, Some(2_101)),
    ("piped.aiff", 2_000, Some(2_101)),
    ("adpcm_ms.wav", 2_000, None),
    ("adpcm_ima_wav.wav", 2_000, None),
    ("pcm_alaw.wav", 2_000, Some(2_101)),
    ("pcm_mulaw.wav", 2_000, Some(2_101)),
    ("rf64.wav", 2_000, None),
];

fn decoded(bytes: &[u8]) -> Vec<Frame> {
    decode(saved(&[bytes]).path(), Mp3Start::Gapless)
}

fn click_in(frames: &[Frame]) -> usize {
    (0..frames.len()).max_by(|a, b| frames[*a][0].total_cmp(&frames[*b][0])).unwrap()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|it| it == old).expect("it has the old bytes");
    [&bytes[..at], new, &bytes[at + new.len()..]].concat()
}

#[test]
fn the_click_lands_on_its_frame_and_the_length_is_right_whatever_the_name() {
    for (name, click, length) in FILES {
        let file = saved(&[&bytes_of(name)]);
        let mut source = open_file(file.path(), Mp3Start::Osu).unwrap();
        let frames = read_up_to(&mut *source, usize::MAX);
        assert_eq!(
            (click_in(&frames), frames.len()),
            (click, length.unwrap_or(frames.len())),
            "{name}"
        );
        assert_eq!(source.frames(), Some(frames.len() as u64), "{name}");
        let micros = frames.len() as i64 * 1_000_000 / i64::from(source.sample_rate());
        assert_eq!(
            describe(file.path()).unwrap().length,
            Some(Time::from_micros(micros)),
            "{name}"
        );
    }
}

#[test]
fn seeks_land_on_their_frames() {
    for (name, ..) in FILES {
        let whole = decode(&fixture(name), Mp3Start::Gapless);
        let mut source = open_file(&fixture(name), Mp3Start::Gapless).unwrap();
        for place in (1..12).map(|seek| seek * 2_654_435_761 % whole.len()).chain([0]) {
            source.seek(place as u64).unwrap();
            let heard = read_up_to(&mut *source, 500);
            assert_eq!(heard.len(), 500.min(whole.len() - place), "{name} at {place}");
            // Lossy decoders make some noise of their own. One frame off would be ten times this.
            let errors = heard.iter().zip(&whole[place..]).map(|(a, b)| (a[0] - b[0]).abs());
            assert!(errors.fold(0.0, f32::max) < 2e-3, "{name} at {place}");
        }
    }
}

#[test]
fn each_container_has_its_tags_and_they_change_no_hash() {
    for name in ["opus.ogg", "aac.m4a", "adts.aac", "alac.m4a", "plain.aiff", "little.aiff"] {
        let described = describe(&fixture(name)).unwrap();
        let names = [&described.title, &described.artist].map(Option::as_deref);
        assert_eq!(names, [Some("Tune"), Some("Duo")], "{name}");
    }
    let hash = |name| describe_bytes(&[&bytes_of(name)]).unwrap().sound_hash;
    assert_eq!(hash("aac.m4a"), hash("film.mp4"));
    assert_ne!(hash("aac.m4a"), hash("adts.aac"));
}

#[test]
fn the_tag_that_itunes_writes_stands_in_for_an_edit_list() {
    let boxed =
        |name: &[u8], body: &[u8]| [&(8 + body.len() as u32).to_be_bytes(), name, body].concat();
    let gapless = b"\0\0\0\x01\0\0\0\0 00000000 00000840 00000000 0000000000007530";
    let parts = [
        (b"mean", &b"\0\0\0\0com.apple.iTunes"[..]),
        (b"name", b"\0\0\0\0iTunSMPB"),
        (b"data", gapless),
    ];
    let tag = boxed(b"----", &parts.map(|(name, body)| boxed(name, body)).concat());
    let meta = boxed(b"meta", &[&[0; 4][..], &boxed(b"ilst", &tag)].concat());
    // This file ends with its movie box, which can therefore grow.
    let song = replaced(&replaced(&bytes_of("late.m4a"), b"edts", b"free"), b"udta", b"free");
    let movie = song.windows(4).position(|it| it == b"moov").unwrap();
    let grown = boxed(b"moov", &[&song[movie + 4..], &boxed(b"udta", &meta)].concat());
    let frames = decoded(&[&song[..movie - 4], &grown].concat());
    assert_eq!((click_in(&frames), frames.len()), (12_000 + 1_024 - 2_112, 30_000));
}

#[test]
fn an_mp4_with_damaged_tags_plays() {
    let plain = bytes_of("aac.m4a");
    let damaged = replaced(&plain, b"data\0\0\0\x01\0\0\0\0Tune", b"data\xff\xff\xff\xff");
    assert!(decoded(&damaged) == decoded(&plain));
}

#[test]
fn high_efficiency_aac_plays_its_core() {
    let plain = bytes_of("aac.m4a");
    // The same core, said to be doubled to 96 kHz.
    let doubled = replaced(&plain, b"\x11\x88\x56\xe5\x00", b"\x29\x88\x08\x00\x00");
    assert!(decoded(&doubled) == decoded(&plain));
}

#[test]
fn opus_has_its_gain_and_a_centre_speaker_reaches_both_ears() {
    let plain = bytes_of("opus.mp4");
    let head = b"dOps\0\x02\x01\x38\0\0\xbb\x80";
    let quieter =
        decoded(&replaced(&plain, head, &[&head[..], &(-1_541_i16).to_be_bytes()].concat()));
    assert!((quieter[12_000][0] / decoded(&plain)[12_000][0] - 0.5).abs() < 1e-3);
    let [left, right] = decoded(&bytes_of("surround.opus"))[12_000];
    assert!(left > 0.1 && (left - right).abs() < 1e-3, "{left} and {right}");
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes() {
    for name in ["opus.ogg", "aac.m4a", "adts.aac", "fragments.mp4", "piped.aiff", "plain.aiff"] {
        let bytes = bytes_of(name);
        let (whole, cut) = (decoded(&bytes), decoded(&bytes[..bytes.len() * 8 / 10]));
        assert!(cut.len() > whole.len() / 3 && whole.starts_with(&cut), "{name}: {}", cut.len());
    }
}

#[test]
fn mangled_files_never_panic() {
    let rounds = std::env::var("DOWNBEAT_MANGLE_ROUNDS").map_or(40, |it| it.parse().unwrap());
    let mut played = 0;
    for (round, (name, ..)) in FILES.iter().cycle().take(rounds * FILES.len()).enumerate() {
        let mut bytes = bytes_of(name);
        for hit in noise(round as u64, 4 * (1 + round % 7)).chunks(4) {
            let place = usize::from(hit[0]) << 8 | usize::from(hit[1]);
            let reach = if hit[2] < 64 { 100 } else { bytes.len() };
            bytes[place % reach] = hit[3];
        }
        played += usize::from(describe_bytes(&[&bytes]).is_ok());
        let _ = open_file(saved(&[&bytes]).path(), Mp3Start::Gapless).and_then(|mut source| {
            source.seek(round as u64 * 997 % 36_000)?;
            (0..20).try_for_each(|_| source.read(&mut [[0.0; 2]; 4_096]).map(drop))
        });
    }
    assert!((rounds..rounds * FILES.len()).contains(&played), "{played}");
}
