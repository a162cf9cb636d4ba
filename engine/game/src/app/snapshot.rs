//! What the game thread hands to the draw thread: enough to draw any instant until the next one.

use std::sync::Arc;
use std::time::Instant;

use downbeat_audio::Clock;
use downbeat_sim::TempoMap;

use crate::pages::{PageContent, PageView};
use crate::present::pulse;
use downbeat_view::{Look, Overlay, PlayfieldArt, Pulse, Screen, Target, View};

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub picture: Arc<PageView>,
    /// `None` for the title, while the audio device is still being opened.
    pub clock: Option<Clock>,
    pub tempo: Option<Arc<TempoMap>>,
    pub notice: Option<String>,
    pub hovered: Option<Target>,
    pub anchor: Option<usize>,
    pub look: Look,
    pub art: PlayfieldArt,
    pub opened: Instant,
}

impl Snapshot {
    pub fn view(&self, at: Instant) -> View {
        let picture = &*self.picture;
        let mut screen = match &picture.subject {
            PageContent::Still(screen) => (**screen).clone(),
            PageContent::Moving(paint) => paint(&self.clock.expect("only the title has none"), at),
        };
        match &mut screen {
            Screen::Lanes(scene) => scene.art = self.art.clone(),
            Screen::SideBySide(scenes) => {
                scenes.iter_mut().for_each(|it| it.art = self.art.clone())
            }
            _ => {}
        }
        let overlay = if picture.is_menu_beside { Overlay::Panel } else { Overlay::Menu };
        // Seeing the beat would spoil calibrating.
        let music = self.clock.zip(self.tempo.as_ref());
        let music = music.filter(|_| !matches!(screen, Screen::Calibration(_)));
        let count_in = picture.count_in.and_then(|count_in| count_in.overlay(at));
        let pulse =
            music.map_or(Pulse { beats_per_bar: 4, ..Pulse::default() }, |(clock, tempo)| {
                let speed = f64::from(clock.rate().percent()) / 100.0;
                pulse(tempo, clock.display_time(at), speed, &screen, &self.look)
            });
        View {
            screen,
            overlay: picture.menu.clone().map(overlay).or(count_in),
            transport: picture.transport.clone(),
            notice: self.notice.clone(),
            hints: picture.hints.clone(),
            hovered: self.hovered,
            anchor: self.anchor,
            pulse,
            age: (at - self.opened).as_secs_f32(),
            look: self.look,
        }
    }

    /// Whether a frontend that is idling on `before` should draw again at once.
    pub fn differs_from(&self, before: &Self) -> bool {
        !Arc::ptr_eq(&self.picture, &before.picture) || self.notice != before.notice
    }
}
