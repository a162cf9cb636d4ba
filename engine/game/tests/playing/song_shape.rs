//! Every kind of song shapes a duel, unless the duel is a lesson.

use std::path::{Path, PathBuf};

use downbeat_library::Need;
use downbeat_sim::Passage::{self, Chorus, Fill, Rest, Verse};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Position, Setup, SongShape};

use crate::player::*;

fn fought_to(song: Song, rival: PlayerKind) -> SongShape {
    let options = DuelOptions { players: [PlayerKind::Human, rival], ..<_>::default() };
    let play = Request { song: song.into(), mode: Mode::Duel(options) }.play(false).unwrap();
    let Setup::Duel(setup) = play.setup() else { panic!("not a duel") };
    setup.shape.clone()
}

/// What each looped bar is.
fn bars(song: &Song) -> Vec<Passage> {
    let (tempo, shape) = (song.endless_tempo(), song.shape());
    let looped = tempo.repeated_part().unwrap();
    let starts = std::iter::successors(Some(looped.start), |at| Some(tempo.bar_around(*at).end));
    let passage = |at: Position| shape.passage_at(&tempo, tempo.time_at(at));
    starts.take_while(|at| *at < looped.end).map(passage).collect()
}

/// A StepMania song with this many notes in each bar.
fn charted(home: &Home, notes: &[usize]) -> Song {
    let bar = |notes: &usize| "1000\n".repeat(*notes) + &"0000\n".repeat(16 - notes);
    let bars = notes.iter().map(bar).collect::<Vec<_>>().join(",\n");
    let file = home.path().join("shaped.sm");
    let text = format!("#TITLE:Shaped;\n#BPMS:0=120;\n#NOTES:dance-single::Hard:5::\n{bars};");
    std::fs::write(&file, text).unwrap();
    Song::read(&file).unwrap()
}

fn listened(home: &Home, audio: &Path) -> Song {
    let (song, folders) = (Song::from_audio(audio).unwrap(), home.folders());
    let listener = Library::open(&folders).listener(&song);
    listener.listen(song, Need::Beat, &<_>::default()).unwrap()
}

#[test]
fn a_bot_is_fought_to_the_songs_shape_and_the_trainer_to_a_plain_one() {
    let song = || downbeat_library::built_in(DUEL_DEFAULT).unwrap();
    assert!(!song().shape().starts().is_empty());
    assert_eq!(fought_to(song(), PlayerKind::Bot(BotLevel::Easy)), song().shape());
    assert_eq!(fought_to(song(), PlayerKind::Trainer), SongShape::default());
}

#[test]
fn an_imported_song_is_shaped_by_its_notes() {
    let home = Home::new();
    let parts = [(2, 0, Verse), (7, 4, Verse), (1, 7, Fill), (8, 8, Chorus), (4, 4, Verse)];
    let parts = [&parts[..], &[(2, 0, Rest), (1, 0, Verse), (9, 4, Verse)]].concat();
    let each_bar = parts.iter().flat_map(|&(bars, notes, passage)| vec![(notes, passage); bars]);
    let (notes, wanted): (Vec<_>, Vec<_>) = each_bar.unzip();
    assert_eq!(bars(&charted(&home, &notes)), wanted);
    assert_eq!(charted(&home, &[4; 32]).shape(), SongShape::default());
}

#[test]
fn bare_audio_is_shaped_by_its_loudness_whether_its_beat_is_found_or_remembered() {
    let home = Home::new();
    let file = home.path().join("swell.wav");
    let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels: 1, sample_rate: 8_000, bits_per_sample, sample_format };
    let mut wav = hound::WavWriter::create(&file, spec).unwrap();
    for beat in 0..64 {
        let height = if (32..48).contains(&beat) { 20_000.0 } else { 9_000.0 };
        let pitch = [0.1, 0.3, 0.4, 0.3][beat % 4];
        for frame in (0..4_000).map(|frame| frame as f32) {
            let sample = (frame * pitch).sin() * (-frame / 300.0).exp();
            wav.write_sample((sample * height) as i16).unwrap();
        }
    }
    wav.finalize().unwrap();
    let song = listened(&home, &file);
    let passage = |at| song.shape().passage_at(song.tempo(), downbeat_sim::Time::from_seconds(at));
    assert_eq!([4, 12, 18, 22, 28].map(passage), [Verse, Verse, Chorus, Chorus, Verse]);
    assert_eq!(listened(&home, &file).shape(), song.shape());
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn real_songs_have_a_chorus_and_few_rests_from_their_charts_and_from_their_audio() {
    let home = Home::new();
    let songs = PathBuf::from(std::env::var_os("DOWNBEAT_TEST_DATA").unwrap()).join("songs");
    for name in ["Goin' Under/Goin' Under", "MechaTribe Assault/Mecha-Tribe Assault"] {
        let charted = Song::read(&songs.join(format!("{name}.ssc"))).unwrap();
        for song in [charted, listened(&home, &songs.join(format!("{name}.ogg")))] {
            let bars = bars(&song);
            let letters: String =
                bars.iter().map(|bar| ['.', 'r', 'f', 'C'][*bar as usize]).collect();
            println!("{letters} {name}");
            let percent = |letter| 100 * letters.matches(letter).count() / bars.len();
            assert!((10..=30).contains(&percent('C')) && percent('r') < 10, "{letters}");
        }
    }
}
