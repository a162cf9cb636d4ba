//! What a section of the story asks to have played.

use std::sync::Arc;

use anyhow::Result;
use downbeat_sim::PlayerKind;
use downbeat_sim::bots::BotLevel;

use super::{DuelOptions, LaneOptions, Mode, Request};
use crate::story::{Save, Section, chapters, section};

impl Request {
    pub(crate) fn section(&self) -> Option<&'static Section> {
        section(&self.song.id)
    }

    pub(crate) fn for_section(section: &Section, save: &Save) -> Result<Self> {
        let song = section.song(save.lead());
        let mode = if section.is_duel() {
            // Each rival is a little better than the one before.
            let earlier = chapters().iter().flat_map(|chapter| &chapter.sections);
            let earlier = earlier.take_while(|other| other.id != section.id);
            let is_first =
                earlier.filter(|other| other.is_duel() && !other.is_lesson()).count() == 0;
            let level = BotLevel::ALL[usize::from(save.difficulty.saturating_sub(is_first.into()))];
            let rival =
                if section.is_lesson() { PlayerKind::Trainer } else { PlayerKind::Bot(level) };
            let (players, fighters) = ([PlayerKind::Human, rival], section.fighters());
            Mode::Duel(DuelOptions { players, fighters, ..<_>::default() })
        } else {
            let (chart, party) = (song.chart_named(Some(save.difficulty()))?, save.party());
            Mode::Lanes(LaneOptions { chart, party, no_fail: save.assist, ..<_>::default() })
        };
        Ok(Self { song: Arc::new(song), mode })
    }
}
