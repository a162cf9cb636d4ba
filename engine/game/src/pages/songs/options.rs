//! The song list's options: how the selected song is played, and what else can be done with it.

use downbeat_analysis::Correction;
use downbeat_sim::{Judge, Rate};

use super::song_offset;
use crate::context::Context;
use crate::pages::cursor::{button, choice, cycle, row, switch};
use crate::pages::hot_keys::stepped_rate;
use crate::pages::playfield::PlayfieldPage;
use crate::pages::settings::SCROLL_SPEED;
use crate::present::{usual_style, window_style};
use crate::request::LaneOptions;
use downbeat_library::{Need, Order, Song};
use downbeat_view::{LaneStyle, Row, Value};

const DOUBLINGS_MAX: i8 = 2;
const TAP: &str = "Tap the tempo";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SongOption {
    Tempo,
    Feel,
    Beat,
    Tap,
    Rate,
    Judge,
    Practice,
    Mirror,
    NoFail,
    Ghost,
    Autoplay,
    Shuffle,
    NoHolds,
    Hidden,
    Sudden,
    ConstantSpeed,
    ScrollSpeed,
    Offset,
    View,
    Playfield,
    Sort,
    Collections,
    Scores,
    Duel,
    Library,
}

/// What the options change.
pub(super) struct Options<'a> {
    pub lanes: &'a mut LaneOptions,
    pub order: &'a mut Order,
    pub song: Option<&'a Song>,
    pub chart: Option<usize>,
}

impl SongOption {
    /// Those that apply, in order.
    pub fn all(song: Option<&Song>, need: Need) -> Vec<Self> {
        use SongOption::*;
        let (has_song, for_lanes) = (song.is_some(), need == Need::Charts);
        let applies = |item: &Self| match item {
            Tempo | Feel | Beat | Tap => song.is_some_and(Song::is_bare_audio),
            Rate | Judge | Practice | Mirror | NoFail | Ghost | Autoplay | ScrollSpeed => for_lanes,
            Shuffle | NoHolds | Hidden | Sudden | ConstantSpeed => for_lanes,
            View => for_lanes,
            Offset | Collections => has_song,
            Playfield | Scores | Duel => has_song && for_lanes,
            Sort | Library => true,
        };
        let playing = [
            Tempo,
            Feel,
            Beat,
            Tap,
            Rate,
            Judge,
            Practice,
            Mirror,
            NoFail,
            Ghost,
            Autoplay,
            Shuffle,
            NoHolds,
            Hidden,
            Sudden,
            ConstantSpeed,
            ScrollSpeed,
            Offset,
            View,
            Playfield,
        ];
        playing
            .into_iter()
            .chain([Sort, Collections, Scores, Duel, Library])
            .filter(applies)
            .collect()
    }

    pub fn corrects_beat(self) -> bool {
        matches!(self, Self::Tempo | Self::Feel | Self::Beat)
    }

    /// Whether the beat clicks over the preview while it is selected.
    pub fn clicks(self) -> bool {
        self.corrects_beat() || self == Self::Tap
    }

    pub fn opens_page(self) -> bool {
        use SongOption::*;
        matches!(self, Tap | Playfield | Collections | Scores | Duel | Library)
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Tempo => "If the clicks are too slow or too fast, double or halve them.",
            Self::Feel => "If the clicks agree with every second or third beat only, change this.",
            Self::Beat => "If the clicks fall between the beats, move them by half of one.",
            Self::Tap => "If the clicks are still wrong, tap along to the song yourself.",
            Self::Rate => "Slower or faster, at the same pitch. Each rate has its own scores.",
            Self::Judge => {
                "Whose windows, words and scoring. Any play can be judged again by the others."
            }
            Self::Practice => "Loop any part and change the rate as you play. Not ranked.",
            Self::Mirror => "Swaps the lanes left for right.",
            Self::NoFail => "Play on with no health left. It has its own scores.",
            Self::Ghost => "Race your best replay, once you have one.",
            Self::Autoplay => "Watch it played flawlessly.",
            Self::Shuffle => "Deals the lanes in a new order. It has its own scores.",
            Self::NoHolds => "Turns holds and rolls into taps. It has its own scores.",
            Self::Hidden => "Notes vanish before they reach the line.",
            Self::Sudden => "Notes appear late.",
            Self::ConstantSpeed => "Scroll at one speed, through the chart's stops and changes.",
            Self::ScrollSpeed => SCROLL_SPEED.help,
            Self::Offset => "Raise it if you are late on this song alone.",
            Self::View => "Run through a scene, or read a plain highway.",
            Self::Playfield => PlayfieldPage::HELP,
            Self::Sort => {
                "To search, type in the list: words, or stars>5 keys=7 length<2:00 unplayed."
            }
            Self::Collections => "Put this song among your favourites, or in a list of your own.",
            Self::Scores => "Your best plays of this chart, and their replays.",
            Self::Duel => "Fight a bot or a friend to this song.",
            Self::Library => "Add or remove folders of your own music.",
        }
    }

    pub fn row(
        self,
        context: &Context,
        lanes: &LaneOptions,
        order: Order,
        song: Option<&Song>,
        chart: Option<usize>,
    ) -> Row {
        let correction = || song.map(|song| context.library.listener(song).correction);
        match self {
            Self::Tempo => {
                let times = ["÷4", "÷2", "as found", "×2", "×4"];
                let doublings = correction().unwrap_or_default().doublings + DOUBLINGS_MAX;
                let times = times.get(doublings as usize).unwrap_or(&"");
                let heard = song.filter(|song| !song.lacks(Need::Beat));
                let bpm = heard.map(|song| format!("{:.0} BPM, ", song.bpm())).unwrap_or_default();
                row("Tempo", choice(bpm + times))
            }
            Self::Feel => row(
                "Feel",
                choice(match correction().unwrap_or_default().threes {
                    ..0 => "Two for three",
                    0 => "As found",
                    1.. => "Three for two",
                }),
            ),
            Self::Beat => {
                let is_moved = correction().is_some_and(|it| it.half_beat);
                row("Beat", choice(if is_moved { "Half a beat later" } else { "As found" }))
            }
            Self::Tap => match correction().and_then(|it| it.tapped) {
                Some(it) => row(TAP, Value::Text(format!("{:.0} BPM, yours", it.bpm()))),
                None => button(TAP),
            },
            Self::Rate => row("Rate", choice(lanes.rate)),
            Self::Judge => {
                row("Judge", choice(lanes.judge.map_or("The chart's own", Judge::title)))
            }
            Self::Practice => row("Practice", switch(lanes.practice)),
            Self::Mirror => row("Mirror", switch(lanes.mirror)),
            Self::NoFail => row("No fail", switch(lanes.no_fail)),
            Self::Ghost => row("Ghost", switch(lanes.ghost)),
            Self::Autoplay => row("Autoplay", switch(lanes.auto)),
            Self::Shuffle => row("Shuffle", switch(lanes.shuffle)),
            Self::NoHolds => row("No holds", switch(lanes.no_holds)),
            Self::Hidden => row("Hidden", switch(lanes.hidden)),
            Self::Sudden => row("Sudden", switch(lanes.sudden)),
            Self::ConstantSpeed => row("Constant speed", switch(lanes.constant_speed)),
            Self::ScrollSpeed => SCROLL_SPEED.row(context),
            Self::Offset => song_offset::row(context, song, chart),
            Self::View => row("View", choice(format!("{:?}", style(context, lanes, song)))),
            Self::Sort => row("Sort by", choice(format!("{order:?}"))),
            Self::Collections => button("Collections"),
            Self::Playfield => button(PlayfieldPage::LABEL),
            Self::Scores => button("Best scores"),
            Self::Duel => button("Duel on this song"),
            Self::Library => button("Library"),
        }
    }

    pub fn change(self, context: &mut Context, options: Options, step: i64) {
        let Options { lanes, order, song, chart } = options;
        match (self, song) {
            (Self::Tempo | Self::Feel | Self::Beat, Some(song)) => {
                let Correction { mut doublings, mut threes, mut half_beat, tapped } =
                    context.library.listener(song).correction;
                match self {
                    Self::Beat => half_beat ^= true,
                    Self::Feel => cycle(&mut threes, step, &[-1, 0, 1]),
                    _ => doublings = (doublings + step as i8).clamp(-DOUBLINGS_MAX, DOUBLINGS_MAX),
                }
                let kept = context
                    .library
                    .correct_beat(song, Correction { doublings, threes, half_beat, tapped });
                context.tried_saving(kept);
            }
            (Self::Rate, _) => lanes.rate = stepped_rate(lanes.rate, step),
            (Self::Judge, _) => {
                let judges: Vec<_> = [None].into_iter().chain(Judge::VARIANTS.map(Some)).collect();
                cycle(&mut lanes.judge, step, &judges);
            }
            (Self::Practice, _) => lanes.practice ^= true,
            (Self::Mirror, _) => lanes.mirror ^= true,
            (Self::NoFail, _) => lanes.no_fail ^= true,
            (Self::Ghost, _) => lanes.ghost ^= true,
            (Self::Autoplay, _) => lanes.auto ^= true,
            (Self::Shuffle, _) => lanes.shuffle ^= true,
            (Self::NoHolds, _) => lanes.no_holds ^= true,
            (Self::Hidden, _) => lanes.hidden ^= true,
            (Self::Sudden, _) => lanes.sudden ^= true,
            (Self::ConstantSpeed, _) => lanes.constant_speed ^= true,
            (Self::ScrollSpeed, _) => _ = SCROLL_SPEED.change(context, step),
            (Self::Offset, Some(song)) => song_offset::change(context, song, chart, step),
            (Self::View, _) => {
                let mut style = style(context, lanes, song);
                cycle(&mut style, step, &[LaneStyle::Scene, LaneStyle::Highway]);
                lanes.style = Some(style);
            }
            (Self::Sort, _) => cycle(order, step, &Order::ALL),
            _ => {}
        }
    }
}

fn style(context: &Context, lanes: &LaneOptions, song: Option<&Song>) -> LaneStyle {
    let windows = window_style(song, &context.settings).filter(|_| context.has_window());
    lanes.style.or(windows).unwrap_or(usual_style(song))
}

/// The options that are not as usual, so that none is left on by mistake.
pub(super) fn unusual(lanes: &LaneOptions) -> Vec<String> {
    let switches = [
        (lanes.rate != Rate::NORMAL, lanes.rate.to_string()),
        (lanes.judge.is_some(), lanes.judge.unwrap_or_default().title().into()),
        (lanes.practice, "Practice".into()),
        (lanes.mirror, "Mirror".into()),
        (lanes.shuffle, "Shuffle".into()),
        (lanes.no_holds, "No holds".into()),
        (lanes.hidden, "Hidden".into()),
        (lanes.sudden, "Sudden".into()),
        (lanes.constant_speed, "Constant speed".into()),
        (lanes.no_fail, "No fail".into()),
        (lanes.auto, "Autoplay".into()),
    ];
    switches.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect()
}
