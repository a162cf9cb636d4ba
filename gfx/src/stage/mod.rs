//! The 3D picture behind every screen: a pure function of the [`View`].
//!
//! `docs/contributing/stage.md` describes its passes, materials, lights and presets.

mod benchmark;
pub(crate) mod direction;
mod effects;
mod highway;
#[cfg(test)]
mod home_ground_tests;
mod render;
#[cfg(test)]
mod tests;
pub(crate) mod venue;

use std::ops::Range;
use std::sync::Arc;

use downbeat_view::{Fighter, Stage};
use downbeat_view::{Screen, View};
use wgpu::{CommandEncoder, Device, Queue};

use crate::crowd::{Baked, CrowdRenderer, Sight};
use crate::fighters::Rig;
pub use crate::gpu::Preset;
use crate::gpu::{self, Budget, Gpu};
pub use benchmark::time_crowd;
pub use direction::Camera;
use direction::{Posed, Show};
use effects::atlas::SpriteAtlas;
use effects::lights::{self, Lights};
use effects::{FighterEffects, contact_shadows};
use highway::{Highway, hit_flashes};
use render::bindings::FrameBindings;
use render::fighters::{FighterPass, FighterRenderer};
use render::per_stage::PerStage;
use render::post::{Bloom, Post};
use render::props::PropRenderer;
use render::sprites::SpriteRenderer;
use render::targets::RenderTargets;
use render::uniforms::{self, FrameUniforms};
use render::venue_buffers::VenueBuffers;
pub use venue::SPECTATORS_MAX;
use venue::house;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageOptions {
    pub preset: Preset,
    /// How many spectators, which then chooses the venue. At most [`SPECTATORS_MAX`].
    pub crowd: Option<u32>,
    pub camera: Option<Camera>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageStats {
    pub spectators: u32,
    /// Those whose chests are inside the picture, whether or not something stands before them.
    pub visible: u32,
    pub crowd_draws: u32,
}

/// Where things fell in the last draw, in pixels of the target from its top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Landmarks {
    /// The left and the right fighter's head, when fighters are on the stage.
    pub heads: Option<[[f32; 2]; 2]>,
    /// The middle of each lane's trigger, from the left. Empty outside a lane level.
    pub triggers: Vec<[f32; 2]>,
    /// For each of a replay's presses: the left and the right of its start, and the right of its end.
    pub presses: Vec<[[f32; 2]; 3]>,
    /// The left and the right edge of the road, at a height where read-outs can stand beside it.
    pub road_sides: Option<[[f32; 2]; 2]>,
}

pub struct StageRenderer {
    budget: Budget,
    options: StageOptions,
    venues: PerStage<VenueBuffers>,
    bindings: FrameBindings,
    props: PropRenderer,
    crowd: CrowdRenderer,
    cast: FighterRenderer,
    sprites: SpriteRenderer,
    post: Post,
    targets: RenderTargets,
    bloom: Bloom,
    landmarks: Landmarks,
}

/// What a frame's passes need, besides what has been written to the GPU.
struct LoadedFrame {
    stage: Option<Stage>,
    posed: Option<[Posed; 2]>,
    sight: Sight,
    house_sprites: Range<u32>,
    stage_sprites: Range<u32>,
}

impl StageRenderer {
    /// `format` is that of the targets to be drawn into. It must not be an sRGB one: colours are
    /// written as they are shown.
    pub fn new(
        device: &Device,
        queue: &Queue,
        format: wgpu::TextureFormat,
        options: StageOptions,
    ) -> Self {
        let budget = options.preset.budget();
        let (baked, atlas) = std::thread::scope(|scope| {
            let sheet = scope.spawn(SpriteAtlas::draw);
            (Baked::own(), sheet.join().expect("the effects are drawn"))
        });
        let bindings = FrameBindings::new(device, queue, &atlas);
        let builder = bindings.builder(device, budget);
        let crowd = CrowdRenderer::new(&builder, baked);
        let post = Post::new(&builder, format);
        let targets = RenderTargets::new(device, budget, &bindings.layouts.finished, [1, 1]);
        Self {
            budget,
            options,
            venues: PerStage::default(),
            props: PropRenderer::new(&builder, &bindings.layouts.finished),
            crowd,
            cast: FighterRenderer::new(&builder),
            sprites: SpriteRenderer::new(&builder, atlas.extents),
            bloom: post.bloom_for(device, &targets.stage),
            landmarks: Landmarks::default(),
            bindings,
            post,
            targets,
        }
    }

    /// Fills the whole of `target`. Submit the encoder before the next draw.
    ///
    /// `backdrop` may paint another place than the stadium behind the stage, and says if it did.
    pub(crate) fn draw(
        &mut self,
        Gpu { device, queue, .. }: &Gpu,
        encoder: &mut CommandEncoder,
        target: &wgpu::TextureView,
        view: &View,
        backdrop: impl FnOnce(&mut CommandEncoder, &wgpu::TextureView) -> bool,
    ) -> StageStats {
        let size = [target.texture().width(), target.texture().height()];
        let inner = RenderTargets::size_for(device, self.budget, size, view.look.render_scale);
        if inner != self.targets.stage.size {
            self.targets =
                RenderTargets::new(device, self.budget, &self.bindings.layouts.finished, inner);
            self.bloom = self.post.bloom_for(device, &self.targets.stage);
        }
        let loaded = self.load(device, queue, size, view);
        let is_home = !backdrop(encoder, &self.targets.house.picture);
        let crowd_draws = if is_home { self.draw_house(encoder, &loaded) } else { 0 };
        self.draw_stage(encoder, &loaded, is_home);
        let margin = if matches!(view.screen, Screen::Duel(_)) { 0.16 } else { 0.0 };
        self.post.draw(encoder, &self.bindings.frame.group, &self.bloom, target, margin);
        StageStats {
            spectators: self.venues[loaded.stage].house.seating().spectators(),
            visible: loaded.sight.spectators,
            crowd_draws,
        }
    }

    /// Has another model play a fighter.
    pub fn recast(&mut self, device: &Device, fighter: Fighter, rig: Arc<Rig>) {
        self.cast.recast(device, fighter, rig, self.budget.rich);
    }

    /// Fills the stands with other spectators.
    pub fn seat(&mut self, device: &Device, queue: &Queue, baked: &Baked) {
        let builder = self.bindings.builder(device, self.budget);
        self.crowd.seat(&builder, queue, &self.bindings.frame.group, baked);
    }

    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// Builds whatever the show's stage still lacks.
    fn prepare(&mut self, device: &Device, queue: &Queue, show: &Show) {
        let usual = house::usual_crowd(show.stage, show.crowd.venue, self.budget.spectators);
        let spectators = self.options.crowd.unwrap_or(usual).min(SPECTATORS_MAX);
        let venue = self.venues.entry(show.stage);
        if venue.as_ref().is_none_or(|it| it.house.seating().spectators() != spectators) {
            *venue = Some(VenueBuffers::holding(device, show.stage, spectators));
        }
        let builder = self.bindings.builder(device, self.budget);
        self.props.prepare(&builder, &self.bindings.layouts.finished, show.stage);
        self.crowd.admit(&builder, queue, &self.bindings.frame.group, house::audience(show.stage));
    }

    fn load(&mut self, device: &Device, queue: &Queue, size: [u32; 2], view: &View) -> LoadedFrame {
        let aspect = size[0] as f32 / size[1] as f32;
        let show = Show::of(view);
        self.prepare(device, queue, &show);
        let house = &self.venues[show.stage].house;
        let lens = direction::lens(view, &show, self.options.camera, house.radius(), aspect);
        self.cast.prepare(device, &show, self.budget.rich);
        let posed = self.cast.pose(&show);
        let effects =
            posed.as_ref().map(|posed| FighterEffects::of(view, &show, posed)).unwrap_or_default();
        self.landmarks = Landmarks {
            heads: posed.as_ref().map(|both| both.each_ref().map(|it| lens.pixel(it.head, size))),
            ..Landmarks::default()
        };
        let Lights { house: mut glows, set: mut sprites } = Lights::of(&show, house, &lens);
        sprites.extend(posed.iter().flatten().flat_map(contact_shadows));
        sprites.extend(lights::limelight(&show, &lens).into_iter().chain(effects.sprites));
        let mut gems = Vec::new();
        if let Screen::Lanes(scene) = &view.screen {
            let highway = Highway::new(scene, &show, &view.look, aspect);
            let trigger = |lane| lens.pixel(highway.point(lane as f32, 0.0), size);
            self.landmarks.triggers = (0..scene.keys.len()).map(trigger).collect();
            let corners = |press| highway.press_corners(press).map(|at| lens.pixel(at, size));
            self.landmarks.presses = scene.presses.iter().map(corners).collect();
            self.landmarks.road_sides = Some(highway.sides().map(|at| lens.pixel(at, size)));
            // Each lies over those before it, and the gems stand on them all.
            let hits = hit_flashes::draw(&highway, scene, show.seconds, view.look.reduced_motion);
            sprites.extend(highway.paving.into_iter().chain(hits).chain(highway.sprites));
            gems = highway.gems;
        }
        let frame = FrameUniforms::new(&show, &lens, effects.flash, &self.targets, house.radius());
        self.bindings.write(queue, frame, posed.as_ref());
        let reach = uniforms::mesh_reach(&lens, &self.targets);
        self.crowd.load(device, queue, house.seating(), &lens, reach);
        let (builder, crowd) =
            (self.bindings.builder(device, self.budget), &self.venues[show.stage].seat_groups);
        self.crowd.load_specks(&builder, queue, crowd, self.targets.house.size);
        self.props.load(device, queue, &gems);
        glows.push(effects.flash.in_the_air());
        let [house_sprites, stage_sprites] = self.sprites.load(device, queue, [&glows, &sprites]);
        LoadedFrame {
            stage: show.stage,
            posed,
            sight: house.seating().sight(&lens),
            house_sprites,
            stage_sprites,
        }
    }

    /// Returns the number of draws that the crowd took.
    fn draw_house(&self, encoder: &mut CommandEncoder, loaded: &LoadedFrame) -> u32 {
        self.crowd.sift(encoder, &self.bindings.frame.group);
        let mut pass = self.targets.house.begin(encoder, "house");
        pass.set_bind_group(0, &self.bindings.frame.group, &[]);
        let venue = &self.venues[loaded.stage];
        self.props.draw_house(&mut pass, venue);
        let draws = self.crowd.draw(&mut pass, &venue.seat_groups, &loaded.sight);
        self.sprites.draw(&mut pass, loaded.house_sprites.clone());
        draws
    }

    /// The set and the deck stay at home, in the stadium.
    fn draw_stage(&self, encoder: &mut CommandEncoder, loaded: &LoadedFrame, is_home: bool) {
        let (bindings, posed) = (&self.bindings, loaded.posed.as_ref());
        let depth = (&self.targets.shadow_map, wgpu::StoreOp::Store);
        let mut pass = gpu::pass(encoder, "shadow", None, Some(depth));
        pass.set_bind_group(0, &bindings.frame.group, &[]);
        self.cast.draw(&mut pass, FighterPass::Shadow, posed);
        drop(pass);

        let standing = |pass: &mut wgpu::RenderPass, frame| {
            pass.set_bind_group(0, frame, &[]);
            self.cast.draw(pass, FighterPass::Body, posed);
            if is_home {
                self.props.draw_scenery(pass, loaded.stage);
            }
        };
        if self.budget.rich {
            standing(&mut self.targets.mirror.begin(encoder, "mirror"), &bindings.mirrored.group);
        }
        // From near to far, so that little is shaded twice.
        let mut pass = self.targets.stage.begin(encoder, "stage");
        standing(&mut pass, &bindings.frame.group);
        self.cast.draw(&mut pass, FighterPass::Ink, posed);
        self.props.draw_gems(&mut pass);
        pass.set_bind_group(1, &self.targets.finished, &[]);
        if is_home {
            self.props.draw_deck(&mut pass, loaded.stage);
        }
        self.props.draw_backdrop(&mut pass);
        self.sprites.draw(&mut pass, loaded.stage_sprites.clone());
    }
}
