//! The flat interface over the stage: a pure function of the [`View`].

mod calibration;
mod comparison;
mod draw;
mod duel;
mod footer;
mod lanes;
mod layout;
mod menu;
mod playfield;
mod presses;
mod profile;
mod readouts;
mod results;
mod room;
mod rows;
mod scene;
mod set;
mod songs;
mod story;
mod title;
mod versus;
mod widgets;

/// What every screen is written in.
mod prelude {
    pub use downbeat_view::Target;
    pub use glam::{Vec2, vec2};

    pub(super) use super::Groove;
    pub use super::draw::colour::*;
    pub use super::draw::{Align, Canvas, Icon, Slab, TextStyle, Transform, body, display, slab};
    pub use super::layout::sizes::*;
    pub use super::layout::*;
    pub use super::widgets::*;
}

use downbeat_view::{LIMELIGHT_PLACE, LaneStyle, ListBackdrop, Overlay, Screen};
use downbeat_view::{Targets, View, ease_out};

use crate::gpu::Gpu;
use crate::stage::Landmarks;
use draw::{Atlas, Canvas, QuadPass, Quads, slab};

/// Whether the interface covers every pixel, so that the stage need not be drawn.
pub fn hides_stage(view: &View) -> bool {
    match &view.screen {
        Screen::Lanes(scene) if scene.style == LaneStyle::Scene => true,
        Screen::Map(_) => true,
        Screen::Songs(select) => select.backdrop != ListBackdrop::Stage,
        screen => {
            playfield::is_flat(view)
                || screen.theatre().is_some_and(|it| !story::theatre::needs_stage(it))
        }
    }
}

pub struct Interface {
    atlas: Atlas,
    quads: Quads,
    pass: QuadPass,
}

impl Interface {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { atlas: Atlas::new(), quads: Quads::default(), pass: QuadPass::new(device, format) }
    }

    /// Gives what the mouse can reach.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        view: &View,
        landmarks: &Landmarks,
    ) -> Targets {
        self.paint(gpu, encoder, target, |canvas| compose(canvas, view, landmarks))
    }

    /// Fills the house's `layer` if the view is of a scene away from the ring, and says whether it was.
    pub fn draw_place(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        layer: &wgpu::TextureView,
        view: &View,
    ) -> bool {
        let scene = view.screen.theatre().filter(|it| it.scenery != LIMELIGHT_PLACE);
        if let Some(scene) = scene {
            let groove = Groove::of(view);
            self.paint(gpu, encoder, layer, |it| story::theatre::behind_models(it, scene, groove));
        }
        scene.is_some()
    }

    fn paint<T>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        compose: impl Fn(Canvas) -> T,
    ) -> T {
        let size = [target.texture().width(), target.texture().height()];
        let mut composed = compose(Canvas::new(&mut self.atlas, &mut self.quads, size));
        if self.atlas.clear_if_full() {
            composed = compose(Canvas::new(&mut self.atlas, &mut self.quads, size));
        }
        self.pass.draw(gpu, encoder, target, &mut self.atlas, &self.quads);
        composed
    }
}

fn compose(mut canvas: Canvas, view: &View, landmarks: &Landmarks) -> Targets {
    let groove = Groove::of(view);
    let floor = canvas.size.y - footer::height(view);
    let room = slab(0.0, 0.0, canvas.size.x, floor);
    let is_preview = matches!(view.overlay, Some(Overlay::Panel(_)));
    let mut aside = None;
    view.screen.theatre().into_iter().for_each(|it| story::theatre::draw(&mut canvas, it, groove));
    let screen = match &view.screen {
        Screen::Title(menu) => title::screen(menu, room, view.pulse, groove),
        Screen::Songs(select) => {
            songs::backdrop(&mut canvas, &select.backdrop);
            songs::screen(select, groove)
        }
        Screen::Profile(profile) => profile::screen(profile, groove),
        Screen::Versus(versus) => versus::screen(versus, groove),
        Screen::Menu(menu) => menu::screen(menu, groove),
        Screen::Calibration(calibration) => calibration::screen(calibration),
        Screen::Lanes(scene) if view.look.is_flat(scene) => {
            let room =
                room.part(if is_preview { menu::PANEL_WIDTH / room.width } else { 0.0 }, 1.0);
            let field = playfield::draw(&mut canvas, room, scene, &view.look, groove);
            presses::draw(&mut canvas, view, Some(&field), landmarks);
            aside = Some(playfield::aside(&field, room));
            layout::column([]).pin(0.5, 0.42, readouts::ending(scene, groove))
        }
        Screen::Lanes(shown) if shown.style == LaneStyle::Scene => {
            aside = Some(glam::vec2(0.55 * room.width, 0.3 * room.height));
            scene::draw(&mut canvas, room, shown, view).pin(
                0.4,
                0.3,
                readouts::ending(shown, groove),
            )
        }
        Screen::Lanes(scene) => {
            presses::draw(&mut canvas, view, None, landmarks);
            lanes::screen(scene, &view.look.playfield, landmarks, is_preview, groove).pin(
                0.5,
                0.42,
                readouts::ending(scene, groove),
            )
        }
        Screen::SideBySide(scenes) => {
            playfield::side_by_side(&mut canvas, room, scenes, &view.look, groove);
            layout::column([]).pin(0.5, 0.42, readouts::ending(&scenes[0], groove))
        }
        Screen::Room(shown) => room::screen(shown, groove),
        Screen::Duel(scene) => duel::screen(scene, landmarks, groove),
        Screen::Results(results) => results::screen(results, groove),
        Screen::Dialogue(talk) => story::dialogue::screen(talk, groove),
        // The shop's own words go where the street's are.
        Screen::Street(_) if matches!(view.overlay, Some(Overlay::Menu(_))) => layout::column([]),
        Screen::Street(street) => story::street::screen(street, groove),
        Screen::Victory(victory) => story::victory::screen(victory, groove),
        Screen::Map(map) => story::map::screen(map, canvas.size, groove),
    };
    let is_covered = matches!(view.overlay, Some(Overlay::Menu(_)));
    (canvas.hovered, canvas.anchor) =
        if is_covered { (None, None) } else { (view.hovered, view.anchor) };
    screen.draw(&mut canvas, room);
    (canvas.hovered, canvas.anchor) = (view.hovered, view.anchor);
    match &view.overlay {
        Some(Overlay::Menu(menu)) => {
            canvas.targets.cover();
            menu::overlay(menu, groove).draw(&mut canvas, room);
        }
        Some(Overlay::Panel(panel)) => menu::side_panel(&mut canvas, room, panel, groove),
        Some(Overlay::CountIn { number, age }) => {
            widgets::count_in(&mut canvas, &view.screen, aside, *number, groove.stamp(*age, 0.4));
        }
        None => {}
    }
    footer::draw(&mut canvas, view);
    canvas.targets
}

/// What all motion in the interface is timed by.
#[derive(Clone, Copy)]
struct Groove {
    /// Of the screen, in seconds.
    age: f32,
    throb: f32,
    /// The player has asked for reduced motion.
    calm: bool,
}

impl Groove {
    fn of(view: &View) -> Self {
        Self { age: view.age, throb: view.pulse.throb, calm: view.look.reduced_motion }
    }

    /// Falls from 1 to 0 as a part slides into a new screen. Later parts have a higher `turn`.
    fn away(self, turn: usize) -> f32 {
        if self.calm { 0.0 } else { 1.0 - ease_out((self.age - turn as f32 * 0.02) / 0.22) }
    }

    /// The scale of something that was stamped down `age` seconds ago.
    fn stamp(self, age: f32, overshoot: f32) -> f32 {
        if self.calm { 1.0 } else { 1.0 + overshoot * (1.0 - ease_out(age / 0.14)) }
    }
}
