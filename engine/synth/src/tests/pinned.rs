//! Scores are kept by a chart's notes, so a score's charts must never change by one lane.

use downbeat_content::songs::SONGS;

use super::score;
use crate::Score;

/// FNV-1a over the name, times, ends, lanes and kinds of each chart.
fn fingerprint(scores: impl IntoIterator<Item = Score>) -> u64 {
    let mut text = String::new();
    for (name, chart) in scores.into_iter().flat_map(|score| score.charts().to_vec()) {
        text += &name;
        for note in chart.notes() {
            let (time, end) = (note.time.micros(), note.end().micros());
            text += &format!("{time} {end} {} {};", note.lane, note.kind.name());
        }
    }
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[test]
fn the_built_in_songs_keep_their_notes() {
    let found: Vec<_> = SONGS.iter().map(|song| (song.id, fingerprint([score(song)]))).collect();
    let pinned = [
        ("first-light", 0x4334_a949_6f34_6823),
        ("paper-boats", 0x9119_f856_84b3_6fe7),
        ("neon-tide", 0xf676_8036_8310_5f7e),
        ("turnstile", 0x5583_cd33_c61d_eac4),
        ("louder-than-you", 0x9569_fb8a_914a_2bc3),
        ("night-market", 0x21e1_66f3_37a6_a38a),
        ("limelight", 0x8396_991c_ebdf_d49f),
        ("caprice-in-gold", 0x1f96_2c71_148d_cfd6),
        ("fire-escape", 0x4e2b_e22d_7ffd_fab2),
        ("last-set", 0x8b4a_816c_ac79_6ef6),
        ("live-wire", 0x18ff_2480_6341_990c),
    ];
    assert_eq!(found, pinned);
}

/// A tune over drums, at any tempo and swing, with every option of a chart.
fn improvised(mut seed: u64) -> Score {
    let mut pick = |count: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 40) as usize % count
    };
    let mut line = |steps: &str| {
        let steps: Vec<_> = steps.split(' ').collect();
        let mut word = || (0..=pick(4)).map(|_| steps[pick(steps.len())]).collect::<String>();
        let mut bar = || format!("{} {} - {} {}", steps[0], word(), word(), word());
        let [a, b, c] = [bar(), bar(), bar()];
        format!("{a} | {b} | {a} | . | {c} | {b} | {} - - . . | {a}", steps[1])
    };
    let (tune, drums) = (line("c4 d4~ d4 e4! g4 a4 c5 f5 . -"), line("k s~ s h h . ."));
    let (tempo, swing, gap, rows) = (50 + pick(170), 50 + pick(26), 50 + pick(200), 1 + pick(24));
    let (chords, fill) = (pick(20), pick(300));
    let text = format!(
        "tempo {tempo}\nbeats 5\nswing {swing}\ntrack t piano part=lead\ntrack d drums part=lead
        chart Easy\nchart Normal\nchart Hard\nchart Expert
        chart Own gap={gap} rows={rows} chords={chords} fill={fill} dodges=no
        section a 8\nt {tune}\nd {drums}\nsection b 8\nd {drums}\nt {tune}\norder a b a"
    );
    Score::parse(&text).unwrap()
}

#[test]
fn a_players_own_scores_keep_their_notes() {
    let manual = include_str!("../../../../docs/writing-songs.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("text")).unwrap();
    let example = Score::parse(example).unwrap();
    assert_eq!(fingerprint([example]), 0x8d08_dc02_f2f9_6727);
    assert_eq!(fingerprint((0..200).map(improvised)), 0x29a2_fb67_148b_1842);
}
