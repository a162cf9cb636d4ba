//! Checks of single notes, which a finished mix would hide.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use downbeat_content::songs::{BACKING_LOOPS, SONGS, TITLE_LOOP};
use realfft::RealFftPlanner;

use super::{frame_at, schedule};
use crate::dsp::{self, BLOCK, RATE};
use crate::instruments::{Articulation, Family, INSTRUMENTS, Instrument, Stroke};
use crate::score::ParsedScore;
use crate::{Part, Score};

fn songs() -> impl Iterator<Item = Arc<ParsedScore>> {
    let all = SONGS.iter().chain(BACKING_LOOPS).chain([&TITLE_LOOP]);
    all.map(|song| Score::parse(song.score).unwrap().song)
}

fn stroke(key: i32) -> Stroke {
    Stroke {
        key,
        from: key,
        velocity: 0.8,
        seconds: 1.4,
        marks: Articulation::default(),
        seed: key as u32,
    }
}

/// The left and right of one voice, before its body.
fn voice(instrument: &Instrument, stroke: &Stroke, frames: usize) -> [Vec<f32>; 2] {
    let mut voice = (instrument.voice)(stroke);
    let mut sides = [Vec::new(), Vec::new()];
    for at in (0..frames).step_by(BLOCK) {
        let mut block = [[0.0; BLOCK]; 2];
        voice.render(at as f32 / RATE, &mut block);
        sides.iter_mut().zip(block).for_each(|(side, block)| side.extend(block));
    }
    sides
}

#[test]
fn every_note_of_every_song_is_within_five_cents() {
    const FRAMES: usize = 1 << 16;
    let mut used = BTreeMap::new();
    let pairs = [[Part::Violin, Part::Guitar], [Part::Sax, Part::Synth], [Part::Synth, Part::Sax]];
    let with_stand_ins = |song: Arc<ParsedScore>| {
        pairs.map(|pair| Arc::new(song.duet(pair))).into_iter().chain([song])
    };
    for song in songs().flat_map(with_stand_ins) {
        for (track, tones) in song.passages.iter().flat_map(|passage| &passage.lines) {
            let instrument = song.tracks[*track].instrument;
            if instrument.family != Family::Drums {
                used.extend(tones.iter().map(|tone| ((instrument.name, tone.key), instrument)));
            }
        }
    }
    assert!(used.len() > 300);
    let fft = RealFftPlanner::new().plan_fft_forward(FRAMES);
    let window = |index: usize| (std::f32::consts::PI * index as f32 / FRAMES as f32).sin();
    let window: Vec<_> = (0..FRAMES).map(window).collect();
    for ((name, key), instrument) in used {
        // The centre of the energy near the fundamental sees through vibrato and unisons.
        let wanted = dsp::hertz(key as f32) * FRAMES as f32 / RATE;
        let (mut moment, mut energy) = (0.0, 0.0);
        for mut side in voice(instrument, &stroke(key), FRAMES) {
            side.iter_mut().zip(&window).for_each(|(sample, window)| *sample *= window);
            let mut bins = fft.make_output_vec();
            fft.process(&mut side, &mut bins).unwrap();
            for (index, bin) in bins.iter().enumerate().take((wanted * 1.1) as usize + 1) {
                let near = if index as f32 > wanted * 0.9 { bin.norm_sqr() } else { 0.0 };
                (moment, energy) = (moment + near * (index as f32 - wanted), energy + near);
            }
        }
        let cents = 1_200.0 * (1.0 + moment / energy / wanted).log2();
        assert!(cents.abs() < 5.0, "{name} is {cents} cents out on key {key}");
    }
}

#[test]
fn every_note_of_every_chart_is_struck_on_its_frame_by_a_lead_track() {
    for song in songs() {
        let leads =
            (0..song.tracks.len()).filter(|&track| song.tracks[track].part != Part::Backing);
        let events = leads.flat_map(|track| schedule::events(&song, track));
        let starts: BTreeSet<_> = events.map(|event| event.start).collect();
        for (_, chart) in crate::charting::charts(&song).unwrap() {
            let mut graded = chart.notes().iter().filter(|note| note.kind.is_graded());
            assert!(graded.all(|note| starts.contains(&frame_at(note.time))));
        }
    }
}

#[test]
fn no_note_ends_with_a_click() {
    for instrument in INSTRUMENTS.iter().filter(|instrument| instrument.family != Family::Drums) {
        let text = format!("track t {} reverb=0\nsection s 1\nt a2 .\norder s", instrument.name);
        let mix = Score::parse(&text).unwrap().render();
        let kink = |frames: &[[f32; 2]]| {
            let bends = frames.array_windows().map(|[a, b, c]| (a[0] - 2.0 * b[0] + c[0]).abs());
            bends.fold(0.0, f32::max)
        };
        let (held, after) = (kink(&mix[24_000..47_900]), kink(&mix[47_900..]));
        assert!(after <= held * 1.3, "{}: {after} after {held}", instrument.name);
    }
}

#[test]
fn every_instrument_stays_bounded_at_the_ends_of_its_range() {
    for instrument in INSTRUMENTS.iter().filter(|instrument| instrument.family != Family::Drums) {
        for (key, from, seconds) in
            [(12, 108, 1e-4), (12, 12, 0.3), (108, 12, 0.3), (107, 108, 0.3)]
        {
            let marks = Articulation { bend: true, slide: true, ..Articulation::default() };
            let stroke = Stroke { from, seconds, marks, velocity: 1.0, ..stroke(key) };
            let sides = voice(instrument, &stroke, 48_000);
            assert!(sides.iter().flatten().all(|x| x.abs() < 30.0), "{}", instrument.name);
        }
    }
}
