//! Tapping the tempo of a song that the beat finder refuses or gets wrong.

use std::path::Path;

use downbeat_handles::Named::{Backspace, Enter, Esc, Space, Tab};
use downbeat_view::{Calibration, Screen};

use crate::library::{drums, search, select};
use crate::player::*;

/// Half a minute of plucked notes at random times.
fn wind_chimes(path: &Path) {
    let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels: 1, sample_rate: 8_000, bits_per_sample, sample_format };
    let (mut wav, mut dice) = (hound::WavWriter::create(path, spec).unwrap(), 7_u32);
    while wav.len() < 30 * 8_000 {
        dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (frames, pitch) = (700 + (dice >> 8) % 4_000, 0.2 + (dice >> 28) as f32 / 16.0);
        for frame in (0..frames).map(|frame| frame as f32) {
            let sample = (frame * pitch).sin() * (-frame / 150.0).exp();
            wav.write_sample((sample * 20_000.0) as i16).unwrap();
        }
    }
    wav.finalize().unwrap();
}

fn tap(game: &mut HeadlessGame, gaps_ms: &[u64]) -> Calibration {
    for gap in gaps_ms {
        game.wait(ms(*gap));
        game.tap(&[Space]);
    }
    let Screen::Calibration(screen) = view(game).screen else { panic!("not tapping") };
    screen
}

#[test]
fn a_song_that_is_refused_is_offered_for_tapping_and_can_then_be_played() {
    let home = Home::new();
    let file = home.path().join("chimes.wav");
    wind_chimes(&file);
    let song = Library::find(&file, &home.folders()).unwrap();
    let mut game = home.start(Launch::Choose(song.into()), XTERM);
    game.wait(ms(300));
    assert!(select(&mut game).status.unwrap().text.starts_with("No steady beat"));
    game.tap(&[Enter]);
    for too_poor in [&[600; 5][..], &[250, 700, 430, 900, 310, 560, 820, 380, 640, 270]] {
        tap(&mut game, too_poor);
        game.tap(&[Enter]);
        assert!(view(&mut game).notice.unwrap().contains("too few or too uneven"));
        game.tap(&[Backspace]);
    }
    let screen = tap(&mut game, &[600, 620, 570, 610, 600, 590, 625, 585, 600]);
    assert_eq!((&*screen.figures[0].value, &*screen.figures[1].value), ("9", "100 BPM"));
    game.tap(&[Enter]);
    game.wait(ms(300));
    assert!(select(&mut game).charts.len() >= 4);
    game.tap(&[Enter]);
    assert!(matches!(view(&mut game).screen, Screen::Lanes(_)));
    game.quit();

    let moved = home.path().join("moved.wav");
    std::fs::rename(file, &moved).unwrap();
    let song = Song::read(&moved).unwrap();
    let listener = Library::open(&home.folders()).listener(&song);
    let song = listener.listen(song, Need::Beat, &<_>::default()).unwrap();
    assert!((45..=55).contains(&song.beats().count()));
}

#[test]
fn a_tempo_that_was_found_can_be_tapped_over_and_brought_back() {
    let home = Home::new();
    drums(&home.folders().songs().join("kit.wav"), 1.0);
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    search(&mut game, "kit audio");
    game.tap(&[Tab]);
    game.choose("Tempo", &[Named::Right]);
    let bpm = |game: &mut HeadlessGame| {
        game.wait(ms(300));
        select(game).cards[0].bpm.clone()
    };
    game.choose("Tap the tempo", &[Enter]);
    tap(&mut game, &[730; 9]);
    game.tap(&[Esc]);
    assert_eq!(bpm(&mut game), "240 BPM");
    game.tap(&[Enter]);
    assert_eq!(tap(&mut game, &[735; 9]).figures[1].value, "82 BPM");
    game.tap(&[Enter]);
    assert_eq!(bpm(&mut game), "80 BPM");
    game.tap(&[Backspace]);
    assert_eq!(bpm(&mut game), "120 BPM");
}
