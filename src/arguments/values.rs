//! Reading the values of options.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use downbeat_analysis::TappedTempo;
use downbeat_content::fighters::Fighter;
use downbeat_sim::{Judge, PlayerKind, Rate, Side};
use downbeat_view::Quality;

/// As a correction's doublings and threes.
pub const TEMPO_FACTORS: [(&str, (i8, i8)); 11] = [
    ("0.25", (-2, 0)),
    ("1/3", (-1, -1)),
    ("0.5", (-1, 0)),
    ("2/3", (0, -1)),
    ("0.75", (-1, 1)),
    ("1", (0, 0)),
    ("4/3", (1, -1)),
    ("1.5", (0, 1)),
    ("2", (1, 0)),
    ("3", (1, 1)),
    ("4", (2, 0)),
];
pub const QUALITIES: [(&str, Quality); 3] =
    [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)];

/// For the game's own types, which know nothing of clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.map(|(name, _)| name)).map(move |given| {
        named.into_iter().find(|(name, _)| *name == given).expect("clap has checked it").1
    })
}

/// `None` leaves it to the beat finder.
#[derive(Clone, Copy)]
pub struct GivenTempo(pub Option<TappedTempo>);

pub fn given_tempo(text: &str) -> Result<GivenTempo, String> {
    let (tempo, (least, most)) =
        (text.parse().ok().and_then(TappedTempo::from_bpm), TappedTempo::BPM.into_inner());
    let is_right = tempo.is_some() || text == "auto";
    is_right.then_some(GivenTempo(tempo)).ok_or(format!("give from {least} to {most}, or auto"))
}

pub fn player() -> impl TypedValueParser<Value = PlayerKind> {
    one_of(PlayerKind::DUELLISTS.map(|player| (player.name(), player)))
}

pub fn judge() -> impl TypedValueParser<Value = Judge> {
    let names = Judge::VARIANTS.map(|judge| PossibleValue::new(judge.name()));
    PossibleValuesParser::new(names.into_iter().chain([PossibleValue::new("wife3-j4").hide(true)]))
        .map(|name| Judge::named(&name).expect("clap has checked it"))
}

pub fn fighter() -> impl TypedValueParser<Value = Fighter> {
    PossibleValuesParser::new(Fighter::roster().iter().map(|fighter| fighter.id()))
        .map(|id| Fighter::with_id(&id).expect("clap has checked it"))
}

pub fn default_fighter(side: Side) -> &'static str {
    Fighter::default_pair()[side].id()
}

pub fn rate(text: &str) -> Result<Rate, &'static str> {
    let percent = text.trim_end_matches(['x', '×']).parse().map_or(0.0, |rate: f64| rate * 100.0);
    let whole = Some(percent.round()).filter(|whole| (whole - percent).abs() < 1e-6);
    let rate = whole.and_then(|percent| Rate::from_percent(percent as u16));
    rate.ok_or("a rate is from 0.5 to 2, in steps of 0.01")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite())
        .ok_or("give seconds, such as 12.5")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = Duration::try_from_secs_f64(seconds(text)?).ok();
    duration.filter(|duration| !duration.is_zero()).ok_or("give a time above zero, such as 60")
}

pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(wide, high)| Some([wide.parse().ok()?, high.parse().ok()?]));
    size.ok_or("give a width and a height, such as 1280x720")
}
