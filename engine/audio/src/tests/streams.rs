//! Files that change part way, misstate their length, or are in a codec that is not decoded.

use std::fs;

use tempfile::NamedTempFile;

use super::files::{decode, describe_bytes, fixture, read_up_to};
use super::sound_hash::{id3v1, id3v2, noise, wav};
use super::*;

pub(super) fn bytes_of(name: &str) -> Vec<u8> {
    fs::read(fixture(name)).unwrap()
}

pub(super) fn saved(pieces: &[&[u8]]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, pieces.concat()).unwrap();
    file
}

/// Expects a click at each of `clicks`, and a length of `seconds` from every way of asking.
#[track_caller]
fn check_plays(pieces: &[&[u8]], clicks: &[f64], seconds: f64) {
    let file = saved(pieces);
    let mut source = open_file(file.path(), Mp3Start::Gapless).unwrap();
    let (rate, whole) = (f64::from(source.sample_rate()), read_up_to(&mut *source, usize::MAX));
    assert_eq!(source.frames(), Some(whole.len() as u64));
    let listed = downbeat_text::seconds(describe(file.path()).unwrap().length.unwrap());
    for length in [whole.len() as f64 / rate, listed] {
        assert!((length - seconds).abs() < 0.002, "{length} s, and not {seconds} s");
    }
    for click in clicks {
        let near = ((click - 0.1) * rate) as usize..((click + 0.1) * rate) as usize;
        let peak = near.max_by(|a, b| whole[*a][0].total_cmp(&whole[*b][0])).unwrap();
        assert!((peak as f64 / rate - click).abs() < 0.001, "{} s", peak as f64 / rate);
        assert!(whole[peak][1] > 0.1, "silent at {click} s");
    }
    for place in (1..30).map(|seek| seek * 2_654_435_761 % whole.len()) {
        source.seek(place as u64).unwrap();
        let read = read_up_to(&mut *source, 3_000);
        assert_eq!(read.len(), 3_000.min(whole.len() - place));
        let is_alike = |(a, b): (&Frame, &Frame)| (a[0] - b[0]).abs() < 1e-3;
        assert!(read.iter().zip(&whole[place..]).all(is_alike), "at {place}");
    }
}

/// A fixture's 78 blocks at 44.1 kHz, its 86 at 24 kHz, and the delay at the start of each.
const BLOCKS: f64 = 78.0 * 1_152.0 / 44_100.0;
const SLOW_BLOCKS: f64 = 86.0 * 576.0 / 24_000.0;
const DELAY: f64 = 1_105.0 / 44_100.0;
const SLOW_DELAY: f64 = 1_105.0 / 24_000.0;

#[test]
fn an_mp3_may_change_its_channels() {
    let (mono, stereo) = (bytes_of("info.mp3"), bytes_of("stereo.mp3"));
    check_plays(&[&mono, &stereo], &[0.25, BLOCKS + 0.25], BLOCKS + 2.0);
    check_plays(&[&stereo, &mono], &[0.25, BLOCKS + 0.25], BLOCKS + 2.0);
}

#[test]
fn an_mp3_may_change_its_sample_rate() {
    let (fast, slow) = (bytes_of("xing.mp3"), bytes_of("slow.mp3"));
    let second = BLOCKS - DELAY + SLOW_DELAY;
    check_plays(&[&fast, &slow], &[0.25, second + 0.25], BLOCKS - DELAY + SLOW_BLOCKS);
    // The slow one has no header, so only the decoder's delay is trimmed from it.
    let first = SLOW_BLOCKS - 529.0 / 24_000.0;
    check_plays(&[&slow, &fast], &[0.274, first + DELAY + 0.25], first + BLOCKS);
}

#[test]
fn tags_and_junk_between_joined_mp3s_take_no_time() {
    let song = bytes_of("xing.mp3");
    let tags = [id3v1(), id3v2(&bytes_of("info.mp3"))].concat();
    for between in [vec![], tags, noise(1, 200_000)] {
        check_plays(&[&song, &between, &song], &[0.25, BLOCKS + 0.25], BLOCKS + 2.0);
    }
}

#[test]
fn an_mp3_of_varying_bit_rate_needs_no_header() {
    let click = 0.25 + 576.0 / 44_100.0;
    check_plays(&[&bytes_of("bare.mp3")], &[click], BLOCKS - 529.0 / 44_100.0);
}

#[test]
fn every_link_of_a_chained_ogg_plays() {
    let (fast, slow) = (bytes_of("song.ogg"), bytes_of("slow.ogg"));
    check_plays(&[&fast, &fast], &[0.25, 2.25], 4.0);
    check_plays(&[&fast[..]; 5], &[0.25, 8.25], 10.0);
    check_plays(&[&slow, &id3v1(), &fast, &slow, &fast[..99]], &[0.25, 2.25, 4.25], 6.0);
}

#[test]
fn a_wav_plays_whole_whatever_sizes_it_states() {
    let samples = noise(1, 16_000);
    let right = wav(b"", &samples);
    let expected = decode(saved(&[&right]).path(), Mp3Start::Gapless);
    assert_eq!(expected.len(), 8_000);
    let check = |pieces: &[&[u8]]| {
        assert!(decode(saved(pieces).path(), Mp3Start::Gapless) == expected);
        assert_eq!(describe_bytes(pieces).unwrap().length, Some(Time::from_seconds(1)));
    };
    for whole in [0, 36, 16_028, 16_036, 1 << 30, u32::MAX].map(u32::to_le_bytes) {
        for sound in [0, 5_001, 16_000, 1 << 30, u32::MAX].map(u32::to_le_bytes) {
            for after in [&b""[..], b"LIST\x04\0\0\0INFO", &id3v1()] {
                check(&[b"RIFF", &whole, &right[8..40], &sound, &samples, after]);
            }
        }
    }
    for odd in [&b"note\x01\0\0\0x\0"[..], b"note\x01\0\0\0x", b"LIST\xff\xff\xff\0INFO"] {
        check(&[&wav(odd, &samples)]);
    }
}

#[test]
fn a_flac_needs_neither_a_length_nor_sound_tags() {
    let mut flac = bytes_of("song.flac");
    check_plays(&[&id3v2(&noise(1, 9_000)), &flac, &id3v1()], &[0.25], 2.0);
    check_plays(&[&flac[..42], b"\x06\0\0\x04\xff\xff\xff\xff", &flac[42..]], &[0.25], 2.0);
    flac[22..26].fill(0);
    check_plays(&[&flac], &[0.25], 2.0);
}

#[test]
fn every_channel_of_surround_sound_is_heard() {
    let solo = |frame: usize| (0..6).map(move |channel| if channel == frame { 0x4000 } else { 0 });
    let mut file = wav(b"", &Vec::from_iter((0..6).flat_map(solo).flat_map(i16::to_le_bytes)));
    (file[22], file[32]) = (6, 12);
    let frames = decode(saved(&[&file]).path(), Mp3Start::Gapless);
    let percent: Vec<_> = frames.iter().map(|it| it.map(|ear| (ear * 200.0) as u8)).collect();
    assert_eq!(percent, [[100, 0], [0, 100], [70, 70], [70, 70], [70, 0], [0, 70]]);
}

#[test]
fn long_damage_is_reported() {
    let damaged = [&b"\xff\xfb\x90\xc0"[..], &[0xff; 413]].concat().repeat(300);
    let file = saved(&[&bytes_of("info.mp3"), &damaged]);
    let mut source = open_file(file.path(), Mp3Start::Gapless).unwrap();
    let reads = std::iter::repeat_with(|| source.read(&mut [[0.0; 2]; 1_152]));
    let error = reads.take(400).find_map(Result::err).unwrap();
    assert!(error.to_string().contains("stretch of it is damaged"), "{error}");
}

#[test]
fn a_codec_that_is_not_decoded_is_named() {
    let mut gsm = wav(b"", &[0; 99]);
    gsm[20] = 0x31;
    let cases = [
        ([id3v2(b"tag"), b"\0\0wvpk".into()].concat(), "WavPack"),
        (bytes_of("surround.m4a"), "surround or low-delay AAC"),
        (bytes_of("ima4.aiff"), "compressed AIFF"),
        (gsm, "compressed WAV"),
    ];
    for (head, codec) in cases {
        let file = saved(&[&head, &noise(1, 9_000)]);
        for error in [open_file(file.path(), Mp3Start::Gapless).err(), describe(file.path()).err()]
        {
            let line = error.unwrap().to_string();
            assert!(line.contains(&format!("it is {codec} audio, which Downbeat does")), "{line}");
        }
    }
}

#[test]
fn mangled_joins_never_panic() {
    let joined = |names: [&str; 3]| names.map(bytes_of).concat();
    let files = [
        joined(["xing.mp3", "slow.mp3", "stereo.mp3"]),
        joined(["slow.ogg", "song.ogg", "slow.ogg"]),
        [id3v2(b"tag"), bytes_of("song.flac"), id3v1()].concat(),
        wav(b"LIST\x04\0\0\0INFO", &noise(1, 4_000)),
    ];
    let mut played = 0;
    for (round, whole) in files.iter().cycle().take(600).enumerate() {
        let random = |salt: usize| (round * 5 + salt) * 2_654_435_761 / 512;
        let place = random(0) % if round % 8 < 4 { 80 } else { whole.len() };
        let rest = &whole[whole.len().min(place + random(1) % 4 * (round % 900))..];
        let file = saved(&[&whole[..place], &noise(round as u64, random(2) % 5), rest]);
        let read = open_file(file.path(), Mp3Start::Osu).and_then(|mut source| {
            source.seek(random(3) as u64 % 250_000)?;
            source.read(&mut [[0.0; 2]; 4_096])
        });
        played += usize::from(describe(file.path()).is_ok() & read.is_ok());
    }
    assert!((200..600).contains(&played), "{played}");
}
