//! A room: who is there, what is to be played, the chat, and the way into each match.

mod items;
mod table;

use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use downbeat_content::fighters::Fighter;
use downbeat_library::{Need, Song};
use downbeat_net::{CHAT_CHARS_MAX, MemberId, Order};
use downbeat_sim::Judge;
use downbeat_text::capitalised;
use downbeat_view::{Chat, Hint, Menu, RoomView, Screen};

use super::cueing::{cue_up, session_for};
use super::duelling::OnlineDuelPage;
use super::field::{TextField, Typed};
use super::racing::OnlineRacePage;
use super::spectating::SpectatingPage;
use crate::context::Context;
use crate::online::{Arrival, Visit, contest, describe};
use crate::pages::cursor::{Ask, BACK, CONFIRM, Cursor, LEFT_RIGHT, UP_DOWN, button, cycle};
use crate::pages::{Next, Page, PageView, Press, Reply, SongSelectPage};
use crate::play::keep_match;
use crate::request::{DuelOptions, LaneOptions, Mode, Request};
use items::RoomItem;

/// An invite is shown in words of this length, so that it wraps. The spaces do not matter.
const INVITE_WORD: usize = 16;

pub(crate) struct RoomPage {
    /// By what it is, since rows come and go as people knock.
    selected: Option<RoomItem>,
    chat: Option<TextField>,
    is_inviting: bool,
    /// Whom the owner would remove.
    singled_out: Option<MemberId>,
    /// The number of the latest match that has been opened.
    entered: Option<u32>,
    picked: Option<(Arc<Song>, Option<LaneOptions>)>,
}

impl RoomPage {
    /// Goes online.
    pub fn new(context: &mut Context, arrival: Arrival) -> Result<Self> {
        let ways = (&context.dial, &context.settings);
        context.visit = Some(Visit::open(arrival, ways, context.is_tap_only(), context.now)?);
        let (selected, chat, is_inviting, singled_out, entered, picked) = <_>::default();
        Ok(Self { selected, chat, is_inviting, singled_out, entered, picked })
    }

    fn cursor(&self, items: &[RoomItem]) -> Cursor {
        Cursor(items.iter().position(|item| Some(*item) == self.selected).unwrap_or(0))
    }

    fn enter_match(&mut self, context: &mut Context) -> Result<Box<dyn Page>> {
        let visit = context.visit.as_ref().context("you have left the room")?;
        let fixture = visit.fixture.clone().context("no match has begun")?;
        let bout = visit.bout(fixture.number).context("that match is over")?;
        let mut session = session_for(context, (&fixture, bout), fixture.seat.unwrap_or(0));
        (self.entered, self.chat, self.is_inviting) = (Some(fixture.number), None, false);
        let (seat, is_duel) = (fixture.seat.filter(|seat| !bout.has_ended(*seat)), bout.is_duel());
        cue_up(context, &fixture, &mut session)?;
        Ok(match seat {
            Some(seat) if is_duel => Box::new(OnlineDuelPage::new(fixture, seat, session)),
            Some(seat) => Box::new(OnlineRacePage::new(fixture, seat, session)),
            None => Box::new(SpectatingPage::new(fixture, session)),
        })
    }

    fn open_match(&mut self, context: &mut Context) -> Next {
        let page = self.enter_match(context);
        context.tried(page).map_or_else(
            || {
                // The others must not be left waiting.
                context.visit.iter_mut().for_each(|visit| visit.guest.quit());
                Next::Stay
            },
            Next::Open,
        )
    }

    fn act(&mut self, context: &mut Context, item: RoomItem, ask: Ask) -> Result<Next> {
        let visit = context.visit.as_mut().context("you have left the room")?;
        let step = if let Ask::Change(step) = ask { step } else { 1 };
        let request = visit.request().cloned();
        match (item, ask) {
            (RoomItem::Knock(id), Ask::Reset) => visit.guest.order(Order::Remove(id)),
            (_, Ask::Back | Ask::More | Ask::Reset) => {}
            (RoomItem::Ready, _) => visit.set_ready(!items::is_ready(visit)),
            (RoomItem::Role, _) => visit.guest.change_stance(|it| it.is_watching = !it.is_watching),
            (RoomItem::Fighter, _) => {
                let mut fighter = items::fighter(visit);
                cycle(&mut fighter, step, Fighter::roster());
                visit.guest.change_stance(|stance| stance.fighter = fighter.id().into());
            }
            (RoomItem::Door, _) => visit.guest.order(Order::Lock(!visit.guest.room().is_locked)),
            (RoomItem::Mode | RoomItem::Pace | RoomItem::Chart | RoomItem::Judge, _) => {
                let request = changed(request.context("choose a song first")?, item, step)?;
                visit.choose(request.settled(context.settings.judge))?;
            }
            (RoomItem::Remove, Ask::Change(step)) => {
                let mut chosen = items::singled_out(visit, self.singled_out).map(|it| it.id);
                let others = items::others(visit).map(|it| Some(it.id)).collect::<Vec<_>>();
                cycle(&mut chosen, step, &others);
                self.singled_out = chosen;
            }
            (_, Ask::Change(_)) => {}
            (RoomItem::Remove, _) => {
                let id = items::singled_out(visit, self.singled_out).map(|it| it.id);
                id.into_iter().for_each(|id| visit.guest.order(Order::Remove(id)));
            }
            (RoomItem::Knock(id), _) => visit.guest.order(Order::Admit(id)),
            (RoomItem::Invite, _) => self.is_inviting = visit.invite.is_some(),
            (RoomItem::Chat, _) => self.chat = Some(TextField::new("", CHAT_CHARS_MAX)),
            (RoomItem::Watch, _) => return Ok(self.open_match(context)),
            (RoomItem::Song | RoomItem::FindSong, _) => {
                // A match must not start behind the list.
                visit.set_ready(false);
                let is_duel = visit.guest.room().terms.as_ref().is_some_and(|it| it.is_duel());
                let need = if is_duel { Need::Beat } else { Need::Charts };
                let song = request.map(|it| it.song);
                return Ok(Next::Open(SongSelectPage::picking(context, need, song.as_deref())));
            }
            (RoomItem::Leave, _) => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }

    fn take_pick(
        context: &mut Context,
        song: Arc<Song>,
        options: Option<LaneOptions>,
    ) -> Result<()> {
        let visit = context.visit.as_mut().context("you have left the room")?;
        if !visit.guest.is_owner() {
            anyhow::ensure!(
                visit.try_song(song),
                "That song's notes or tempo differ from the host's."
            );
            return Ok(());
        }
        let last = visit.request().map_or(Mode::Duel(<_>::default()), |request| request.mode);
        let request = contest(song, options.map_or(last, Mode::Lanes));
        visit.choose(request.settled(context.settings.judge))
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.is_inviting {
            return context.menu_hints(&[(CONFIRM, "done")]);
        } else if self.chat.is_some() {
            return context.menu_hints(&[(CONFIRM, "send"), (BACK, "cancel")]);
        }
        let mut hints =
            context.menu_hints(&[(UP_DOWN, "choose"), (LEFT_RIGHT, "change"), (CONFIRM, "go")]);
        hints.extend((!context.on_pad).then(|| Hint { keys: "A–Z".into(), does: "chat".into() }));
        [hints, context.menu_hints(&[(BACK, "leave")])].concat()
    }
}

/// What the owner makes of the room's `request` by stepping `item`.
fn changed(Request { song, mode }: Request, item: RoomItem, step: i64) -> Result<Request> {
    let mode = match (item, mode) {
        (RoomItem::Mode, Mode::Lanes(_)) => Mode::Duel(<_>::default()),
        (RoomItem::Mode, Mode::Duel(_)) if song.charts.is_empty() => {
            bail!("This song has no chart yet. Choose another, or play it once alone.")
        }
        (RoomItem::Mode, Mode::Duel(_)) => {
            Mode::Lanes(LaneOptions { chart: song.chart_named(None)?, ..<_>::default() })
        }
        (_, Mode::Duel(it)) => Mode::Duel(DuelOptions { relaxed: Some(!it.is_relaxed()), ..it }),
        (RoomItem::Judge, Mode::Lanes(mut options)) => {
            cycle(&mut options.judge, step, &Judge::VARIANTS.map(Some));
            Mode::Lanes(options)
        }
        (_, Mode::Lanes(mut options)) => {
            cycle(&mut options.chart, step, &Vec::from_iter(0..song.charts.len()));
            Mode::Lanes(options)
        }
    };
    Ok(contest(song, mode))
}

impl Page for RoomPage {
    fn shown(&mut self, context: &mut Context) {
        if let Some((song, options)) = self.picked.take() {
            let taken = Self::take_pick(context, song, options);
            context.tried(taken);
        }
        context.play_title_loop();
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        let Some(visit) = &mut context.visit else { return Next::Close };
        let items = RoomItem::all(visit);
        if self.is_inviting {
            self.is_inviting =
                !matches!(Cursor(0).key(context, press, 1), Some(Ask::Confirm | Ask::Back));
            return Next::Stay;
        } else if self.chat.is_none()
            && TextField::is_started_by(press)
            && items.contains(&RoomItem::Chat)
        {
            self.chat = Some(TextField::new("", CHAT_CHARS_MAX));
        }
        if let Some(field) = self.chat.as_mut().filter(|_| press.row.is_none()) {
            let typed = field.key(press);
            if typed == Typed::Done && !field.text.trim().is_empty() {
                visit.guest.chat(field.text.trim());
            }
            self.chat.take_if(|_| typed != Typed::More);
            return Next::Stay;
        }
        let mut cursor = self.cursor(&items);
        let ask = cursor.key(context, press, items.len());
        let item = items[cursor.0];
        // While the room opens, the way back is the only row, and no choice of the player's.
        self.selected = Some(item).filter(|_| items.len() > 1);
        match ask {
            // A host's leaving closes the room, so one stray key must not do it.
            Some(Ask::Back) if item != RoomItem::Leave => self.selected = Some(RoomItem::Leave),
            Some(Ask::Back) => return Next::Close,
            Some(ask) => {
                let next = self.act(context, item, ask);
                return context.tried(next).unwrap_or(Next::Stay);
            }
            None => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.chat.get_or_insert_with(|| TextField::new("", CHAT_CHARS_MAX)).add(text);
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let Some(visit) = &context.visit else { return Next::Close };
        let number = visit.fixture.as_ref().map(|fixture| fixture.number);
        let is_on = number.and_then(|number| visit.bout(number)).is_some_and(|it| !it.is_over());
        if is_on && number != self.entered && visit.ending().is_none() {
            self.selected = Some(RoomItem::Ready);
            return self.open_match(context);
        }
        Next::Stay
    }

    fn answered(&mut self, reply: Reply) {
        match reply {
            Reply::Picked(song) => self.picked = Some((song, None)),
            Reply::PickedChart(song, options) => self.picked = Some((song, Some(options))),
            _ => {}
        }
    }

    fn closed(&mut self, context: &mut Context) -> Option<Reply> {
        let visit = context.visit.take()?;
        context.exit_report.warnings.extend(visit.ending());
        visit.leave(context.now).into_iter().for_each(|played| keep_match(context, &played));
        None
    }

    fn picture(&self, context: &Context) -> PageView {
        let Some(visit) = &context.visit else {
            return PageView::still(Screen::Menu(Menu::default()), Vec::new());
        };
        let (items, room) = (RoomItem::all(visit), visit.guest.room());
        let selected = self.cursor(&items).0;
        let rows = items.iter().map(|item| item.row(visit, self.singled_out)).collect();
        let menu = Menu { rows, selected, help: items[selected].help(visit), ..Menu::default() };
        let (Some(terms), None) = (&room.terms, visit.ending()) else {
            let (title, text) = match visit.ending() {
                Some(why) => ("Offline", format!("{}.", capitalised(&why))),
                None if visit.guest.is_owner() => ("Online", "Opening your room…".into()),
                None => ("Online", "Reaching the host, who may have to let you in…".into()),
            };
            let menu = Menu { title: title.into(), text, ..menu };
            return PageView::still(Screen::Menu(menu), context.menu_hints(&[(BACK, "back")]));
        };
        let host = room.member(MemberId::OWNER).map_or("", |it| &it.name);
        let invite = visit.invite.as_ref().filter(|_| self.is_inviting).map(ToString::to_string);
        let chat = Chat {
            remarks: visit.remarks.iter().cloned().collect(),
            typing: self.chat.as_ref().map(|field| field.tail(34)),
        };
        let view = RoomView {
            menu: Menu { title: format!("{host}'s room"), text: describe(terms), ..menu },
            chat: Some(chat),
            to_copy: invite.clone(),
            ..table::of(visit)
        };
        let menu = invite.map(|invite| Menu {
            title: "Invite".into(),
            text: invite
                .as_bytes()
                .chunks(INVITE_WORD)
                .map(String::from_utf8_lossy)
                .collect::<Vec<_>>()
                .join(" "),
            rows: vec![button("Done")],
            help: "It is copied, if this screen allows that. A friend pastes it under Online."
                .into(),
            selected: 0,
        });
        PageView { menu, ..PageView::still(Screen::Room(view.into()), self.hints(context)) }
    }
}
