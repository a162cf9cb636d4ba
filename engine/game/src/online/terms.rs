//! What a room plays: a request as it goes to the others, and as each makes it again from their own
//! copy of the song.

use std::sync::Arc;

use anyhow::Result;
use downbeat_content::fighters::Fighter;
use downbeat_library::Song;
use downbeat_net::{Contest, MatchCard, TITLE_CHARS_MAX, Terms, fingerprint, plain};
use downbeat_sim::{Judge, PlayerInfo, PlayerKind, ReplayInfo, Setup, Side};

use crate::request::{DuelOptions, LaneOptions, Mode, Request};

/// Only what is the same for everyone: the pace of a duel, or the chart and judge of a race, which
/// nobody fails out of.
pub(crate) fn contest(song: Arc<Song>, mode: Mode) -> Request {
    let mode = match mode {
        Mode::Duel(DuelOptions { relaxed, .. }) => Mode::Duel(DuelOptions {
            players: [PlayerKind::Guest; 2],
            relaxed: relaxed.or(Some(true)),
            ..<_>::default()
        }),
        Mode::Lanes(LaneOptions { chart, judge, .. }) => {
            Mode::Lanes(LaneOptions { chart, judge, no_fail: true, ghost: false, ..<_>::default() })
        }
    };
    Request { song, mode }
}

pub(super) fn terms_of(request: &Request) -> Result<Terms> {
    let (play, about) = (request.play(false)?, request.about());
    let [song, title, artist, chart] =
        [about.song, about.title, about.artist, about.chart].map(|it| plain(&it, TITLE_CHARS_MAX));
    let contest = match play.setup() {
        Setup::Duel(setup) => Contest::Duel { is_relaxed: setup.rules.relaxed },
        Setup::Lanes(setup) => Contest::Race { chart, judge: setup.rules.judge.name().into() },
    };
    Ok(Terms { contest, song, title, artist, fingerprint: fingerprint(play.setup()) })
}

/// `None` unless `song` has the notes and tempo map that `terms` were made of, whatever its name.
pub(super) fn fitting(song: Arc<Song>, terms: &Terms) -> Option<Request> {
    let modes = match &terms.contest {
        Contest::Duel { is_relaxed } => {
            vec![Mode::Duel(DuelOptions { relaxed: Some(*is_relaxed), ..<_>::default() })]
        }
        Contest::Race { judge, .. } => {
            let judge = Some(Judge::named(judge)?);
            let race = |chart| Mode::Lanes(LaneOptions { chart, judge, ..<_>::default() });
            (0..song.charts.len()).map(race).collect()
        }
    };
    let fits = |it: &Request| terms_of(it).is_ok_and(|own| own.fingerprint == terms.fingerprint);
    modes.into_iter().map(|mode| contest(song.clone(), mode)).find(fits)
}

/// Such as "Race: Neon Tide by Downbeat, Hard".
pub(crate) fn describe(Terms { contest, title, artist, .. }: &Terms) -> String {
    let by = if artist.is_empty() { String::new() } else { format!(" by {artist}") };
    match contest {
        Contest::Duel { is_relaxed: true } => format!("Duel: {title}{by}, at the relaxed pace"),
        Contest::Duel { is_relaxed: false } => format!("Duel: {title}{by}, at full pace"),
        Contest::Race { chart, judge } => {
            let judge = Judge::named(judge).unwrap_or_default().title();
            format!("Race: {title}{by}, {chart}, judged by {judge}")
        }
    }
}

/// With a duel's fighters, and this machine's player in `own` seat.
pub(super) fn seated(request: &Request, card: &MatchCard, own: Option<usize>) -> Request {
    let Mode::Duel(options) = request.mode else { return request.clone() };
    let fighters = Side::BOTH.map(|side| {
        Fighter::with_id(&card.seats[side as usize].fighter).unwrap_or(options.fighters[side])
    });
    let players = [0, 1].map(|seat| kind_in(seat, own));
    Request { mode: Mode::Duel(DuelOptions { fighters, players, ..options }), ..request.clone() }
}

fn kind_in(seat: usize, own: Option<usize>) -> PlayerKind {
    if own == Some(seat) { PlayerKind::Human } else { PlayerKind::Guest }
}

/// One for a duel, or one for each racer. `request` is seated.
pub(super) fn setups(request: &Request, card: &MatchCard) -> Result<Vec<Setup>> {
    let plays = card.seats.iter().take(if card.terms.is_duel() { 1 } else { usize::MAX });
    plays.map(|seat| Ok(request.play(seat.is_tap_only)?.setup().clone())).collect()
}

/// Of the duel, or of the race of `seat`. `request` is seated.
pub(super) fn about(
    request: &Request,
    card: &MatchCard,
    (seat, own): (usize, Option<usize>),
) -> ReplayInfo {
    let player =
        |seat: usize| PlayerInfo { kind: kind_in(seat, own), name: card.seats[seat].name.clone() };
    let players = match card.terms.is_duel() {
        true => [0, 1].map(player),
        false => [player(seat), PlayerKind::Nobody.into()],
    };
    ReplayInfo { players, ..request.about() }
}
