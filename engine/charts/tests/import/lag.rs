//! The lag that stands in where a song's own cannot be measured.

use std::fs;

use crate::{BEATS, import, sm_chart};

#[test]
fn a_pack_is_9_ms_late_only_where_its_ini_says_itg() {
    let utf16: Vec<_> =
        "\u{feff}[Group]\r\nSyncOffset=ITG\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, ini, micros) in [
        ("Pack.ini", &b"[Group]\nVersion=1\nSyncOffset=ITG\n"[..], 9_000),
        ("PACK.INI", b"\xef\xbb\xbfsyncoffset = itg \r\r[Group]\r", 9_000),
        ("pack.ini", &utf16, 9_000),
        ("Pack.ini", b"[Group]\nDisplayTitle=ITG\nSyncOffset=NULL\n", 0),
        ("Pack.ini", b"[Group]\n#SyncOffset=ITG\n", 0),
        ("song/Pack.ini", b"[Group]\nSyncOffset=ITG\n", 0),
    ] {
        let pack = tempfile::tempdir().unwrap();
        let chart = pack.path().join("song/song.sm");
        fs::create_dir(pack.path().join("song")).unwrap();
        fs::write(&chart, sm_chart("dance-single", BEATS)).unwrap();
        fs::write(pack.path().join(name), ini).unwrap();
        let lag = downbeat_charts::read(&chart).unwrap().usual_lag();
        assert_eq!(lag.micros(), micros, "{name}: {}", ini.escape_ascii());
    }
}

#[test]
fn an_osu_map_is_20_ms_late_and_keeps_its_times() {
    let map = "osu file format v14\n[General]\nMode: 3\n[Difficulty]\nCircleSize: 4\n\
               [TimingPoints]\n0,500\n[HitObjects]\n64,192,1000,1,0\n";
    let song = import("map.osu", map).unwrap();
    assert_eq!(
        (song.usual_lag().micros(), crate::times(&song.charts[0].chart)),
        (20_000, vec![1.0])
    );
}
