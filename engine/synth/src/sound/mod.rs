//! Hit sounds, menu sounds, and the noises of a duel and of the story.

mod crowd;
mod recipes;
mod story;

pub use story::CALL_BEAT_SECONDS;

use crate::dsp::FilterShape::HighPass;
use crate::dsp::{self};
use crate::instruments::{Recipe, SoundBuilder};
use crate::score::ParsedScore;
use crate::{Frame, mix};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    HitDrum,
    HitGuitar,
    HitPiano,
    HitViolin,
    HitSax,
    HitSynth,
    HitClick,
    Miss,
    Hurt,
    Collect,
    MenuMove,
    MenuConfirm,
    MenuBack,
    CountIn,
    Commit,
    Jab,
    Smash,
    Guard,
    Clash,
    BrokenGuard,
    Riposte,
    Counter,
    Drop,
    OffBeat,
    RoundBell,
    Cheer,
    Groan,
    Win,
    Lose,
    PipeCall,
    BellCall,
    Boom,
    Foghorn,
    Fff,
    Crackle,
    Coo,
    Kettle,
    Whistle,
    Heartbeat,
    Roll,
    Chord,
    Swish,
}

impl Sound {
    pub const ALL: &[Self] = &[
        Self::HitDrum,
        Self::HitGuitar,
        Self::HitPiano,
        Self::HitViolin,
        Self::HitSax,
        Self::HitSynth,
        Self::HitClick,
        Self::Miss,
        Self::Hurt,
        Self::Collect,
        Self::MenuMove,
        Self::MenuConfirm,
        Self::MenuBack,
        Self::CountIn,
        Self::Commit,
        Self::Jab,
        Self::Smash,
        Self::Guard,
        Self::Clash,
        Self::BrokenGuard,
        Self::Riposte,
        Self::Counter,
        Self::Drop,
        Self::OffBeat,
        Self::RoundBell,
        Self::Cheer,
        Self::Groan,
        Self::Win,
        Self::Lose,
        Self::PipeCall,
        Self::BellCall,
        Self::Boom,
        Self::Foghorn,
        Self::Fff,
        Self::Crackle,
        Self::Coo,
        Self::Kettle,
        Self::Whistle,
        Self::Heartbeat,
        Self::Roll,
        Self::Chord,
        Self::Swish,
    ];

    /// At a level that sits over the songs. What is heard during play is too short or too
    /// inharmonic to have a pitch, so it fits any key.
    pub fn render(self) -> Vec<Frame> {
        match self {
            Self::HitDrum => centred(0.16, 0.42, recipes::rimshot),
            Self::HitGuitar => centred(0.12, 0.36, recipes::muted_strum),
            Self::HitPiano => centred(0.14, 0.4, recipes::hammer),
            Self::HitViolin => centred(0.12, 0.36, recipes::bow_tap),
            Self::HitSax => centred(0.11, 0.32, recipes::honk),
            Self::HitSynth => centred(0.1, 0.3, recipes::zap),
            Self::HitClick => centred(0.07, 0.42, recipes::click),
            Self::Miss => centred(0.2, 0.25, recipes::fluff),
            Self::Hurt => centred(0.35, 0.4, recipes::crunch),
            Self::Collect => centred(0.3, 0.22, recipes::sparkle),
            Self::MenuMove => centred(0.07, 0.16, recipes::tick),
            Self::MenuConfirm => centred(0.4, 0.24, |take| recipes::chime(take, [784.0, 1_175.0])),
            Self::MenuBack => centred(0.4, 0.18, |take| recipes::chime(take, [587.3, 392.0])),
            Self::CountIn => centred(0.12, 0.45, SoundBuilder::woodblock),
            Self::Commit => centred(0.06, 0.2, recipes::latch),
            Self::Jab => centred(0.2, 0.45, recipes::jab),
            Self::Smash => centred(0.7, 0.55, recipes::smash),
            Self::Guard => centred(0.35, 0.42, recipes::guard),
            Self::Clash => centred(0.7, 0.42, recipes::clash),
            Self::BrokenGuard => centred(0.3, 0.42, recipes::shatter),
            Self::Riposte => centred(0.3, 0.24, recipes::riposte),
            Self::Counter => centred(0.28, 0.17, recipes::scratch),
            Self::Drop => centred(0.45, 0.2, recipes::dive),
            Self::OffBeat => centred(0.18, 0.2, recipes::puff),
            Self::RoundBell => centred(1.6, 0.36, recipes::bell),
            Self::Cheer => spread(crowd::CHEER.seconds, 0.4, |t| crowd::CHEER.fill(t)),
            Self::Groan => spread(crowd::GROAN.seconds, 0.3, |t| crowd::GROAN.fill(t)),
            Self::Win => jingle(include_str!("win.score")),
            Self::Lose => jingle(include_str!("lose.score")),
            Self::PipeCall => centred(1.7, 0.4, story::pipe_call),
            Self::BellCall => centred(3.0, 0.3, story::bell_call),
            Self::Boom => centred(0.9, 0.6, story::boom),
            Self::Foghorn => centred(1.4, 0.6, story::foghorn),
            Self::Fff => centred(0.7, 0.15, story::fff),
            Self::Crackle => centred(0.5, 0.2, story::crackle),
            Self::Coo => centred(0.5, 0.2, story::coo),
            Self::Kettle => centred(0.9, 0.14, story::kettle),
            Self::Whistle => centred(1.0, 0.25, story::whistle),
            Self::Heartbeat => centred(1.5, 0.5, story::heartbeat),
            Self::Roll => centred(0.7, 0.35, story::roll),
            Self::Chord => centred(1.0, 0.3, story::chord),
            Self::Swish => centred(0.35, 0.2, story::swish),
        }
    }
}

fn channel(seconds: f32, peak: f32, seed: u32, make: Recipe) -> Vec<f32> {
    let mut take = SoundBuilder::new(seconds, seed);
    make(&mut take).shape(&[HighPass(35.0, 0.7)]);
    let mut samples = take.samples;
    dsp::fade_out(&mut samples, 0.3);
    let gain = peak / samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
    dsp::ramp(&mut samples, gain, gain);
    samples
}

fn centred(seconds: f32, peak: f32, make: Recipe) -> Vec<Frame> {
    channel(seconds, peak, 0, make).into_iter().map(|sample| [sample; 2]).collect()
}

fn spread(seconds: f32, peak: f32, make: Recipe) -> Vec<Frame> {
    let [left, right] = [0, 1].map(|seed| channel(seconds, peak, seed, make));
    left.into_iter().zip(right).map(Frame::from).collect()
}

fn jingle(text: &str) -> Vec<Frame> {
    let mut frames = mix::render(&ParsedScore::parse(text).expect("the jingles are tested").into());
    let end = frames.iter().rposition(|frame| frame[0].abs() + frame[1].abs() > 1e-4);
    frames.truncate(end.unwrap_or_default());
    frames
}
