//! The hash by which a recording is known.

use std::collections::HashSet;
use std::fs;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::files::{describe_bytes, fixture};

fn hash(bytes: &[&[u8]]) -> u64 {
    describe_bytes(bytes).unwrap().sound_hash
}

pub(super) fn noise(seed: u64, count: usize) -> Vec<u8> {
    let step = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(seed), step).skip(1).take(count).map(|it| (it >> 56) as u8).collect()
}

pub(super) fn id3v2(body: &[u8]) -> Vec<u8> {
    let size = [21, 14, 7, 0].map(|shift| (body.len() >> shift & 0x7f) as u8);
    [b"ID3\x03\0\0", &size[..], body].concat()
}

pub(super) fn id3v1() -> Vec<u8> {
    format!("TAG{:\0<125}", "Old").into_bytes()
}

fn ape(body: &[u8]) -> Vec<u8> {
    let size = (body.len() as u32 + 32).to_le_bytes();
    let frame = |flags| [b"APETAGEX\xd0\x07\0\0", &size[..], &[0; 7], &[flags], &[0; 8]].concat();
    [&frame(0xa0), body, &frame(0x80)].concat()
}

/// 16-bit mono at 8 kHz, with `chunks` before the sound.
pub(super) fn wav(chunks: &[u8], samples: &[u8]) -> Vec<u8> {
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0";
    let sizes = [36 + chunks.len() + samples.len(), samples.len()];
    let [whole, sound] = sizes.map(|size| (size as u32).to_le_bytes());
    [b"RIFF", &whole[..], format, chunks, b"data", &sound, samples].concat()
}

/// Blocks of 128 kbit/s with `body` in place of sound.
fn mp3(body: &[u8]) -> Vec<u8> {
    body.as_chunks::<413>()
        .0
        .iter()
        .flat_map(|it| [b"\xff\xfb\x90\xc0", &it[..]].concat())
        .collect()
}

/// The fixture's headers, and `body` in packets of a long block each, so many to a page.
fn ogg(body: &[u8], packets_per_page: usize) -> Vec<u8> {
    let song = fs::read(fixture("song.ogg")).unwrap();
    let third_page = (0..song.len()).filter(|&at| song[at..].starts_with(b"OggS")).nth(2).unwrap();
    let (mut file, mut packets) = (song[..third_page].to_vec(), 0);
    for (number, page) in (2u32..).zip(body.as_chunks::<200>().0.chunks(packets_per_page)) {
        packets += page.len() as u64;
        let granule = ((packets - 1) * 1_024).to_le_bytes();
        let flags = if packets == body.len() as u64 / 200 { 4 } else { 0 };
        let head =
            [b"OggS\0", &[flags][..], &granule, &song[14..18], &number.to_le_bytes(), &[0; 4]];
        let mut bytes = [&head.concat()[..], &[page.len() as u8], &vec![201; page.len()]].concat();
        bytes.extend(page.iter().flat_map(|packet| [&[0x0e], &packet[..]].concat()));
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&bytes);
        bytes[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
        file.extend(bytes);
    }
    file
}

#[test]
fn stored_hashes_never_change() {
    let long = noise(1, 900_000);
    let files = ["song.flac", "song.ogg", "xing.mp3"].map(|name| fs::read(fixture(name)).unwrap());
    let files = files.into_iter().chain([wav(b"", &long), mp3(&long), ogg(&long, 20)]);
    let hashes: Vec<_> = files.map(|file| format!("{:016x}", hash(&[&file]))).collect();
    assert_eq!(hashes[..3].join(" "), "0fe57ec9d0365490 937fc69d940633d4 c46db79f153b9bb5");
    assert_eq!(hashes[3..].join(" "), "4a7f581a7ad8bcde 7dac20f2328e3fe8 acd8e2ac9651e28b");
}

#[test]
fn tags_and_cover_art_leave_the_hash_as_it_was() {
    let (long, cover) = (noise(1, 900_000), noise(2, 90_000));
    let files = ["song.flac", "song.ogg", "xing.mp3"].map(|name| fs::read(fixture(name)).unwrap());
    let [flac, _, xing] = files.clone();
    for file in files.into_iter().chain([wav(b"", &long), mp3(&long), ogg(&long, 20)]) {
        assert_eq!(hash(&[&id3v2(&cover), &file]), hash(&[&file]));
        assert_eq!(hash(&[&file, &ape(&cover), &id3v1()]), hash(&[&file]));
    }
    let list = b"LIST\x12\0\0\0INFOINAM\x05\0\0\0Tune\0\0";
    assert_eq!(hash(&[&wav(list, &long), list]), hash(&[&wav(b"", &long)]));
    assert_eq!(hash(&[&flac[..42], b"\x01\0\0\x02\0\0", &flac[42..]]), hash(&[&flac]));
    assert_eq!(hash(&[&ogg(&long, 77)]), hash(&[&ogg(&long, 20)]));
    let header_bytes = 417;
    assert_eq!(hash(&[&xing[header_bytes..]]), hash(&[&xing]));
}

#[test]
fn takes_of_one_length_that_start_and_end_alike_differ() {
    let mut hashes = HashSet::new();
    for (intro, take) in
        [noise(1, 900_000), vec![0; 900_000]].iter().flat_map(|it| [(it, 2), (it, 3)])
    {
        let body = [&intro[..], &noise(take, 400_000), &intro[..300_000]].concat();
        hashes.extend([wav(b"", &body), mp3(&body), ogg(&body, 20)].map(|file| hash(&[&file])));
    }
    assert_eq!(hashes.len(), 12);
    let long = noise(1, 900_000);
    assert_ne!(hash(&[&ogg(&long, 20)]), hash(&[&ogg(&long[..890_000], 20)]));
}
