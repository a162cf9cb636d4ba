//! The 3D picture behind every screen: a pure function of the [`View`].
//!
//! `docs/stage.md` describes its passes, materials, lights and presets.

mod benches;
mod bindings;
mod blows;
mod camera;
mod canvas;
mod cast;
mod crowd;
mod drawings;
mod effects;
mod flipbooks;
mod frame;
mod highway;
mod hits;
mod house;
mod impostors;
mod layers;
mod lights;
mod notes;
mod plans;
mod post;
mod preset;
mod set;
mod shapes;
mod show;
mod solids;
mod sprites;
mod stadium;
#[cfg(test)]
mod tests;
mod timing;
mod venue;
mod workshop;

use std::ops::Range;
use std::sync::Arc;

use downbeat_view::Fighter;
use downbeat_view::{Screen, View};
use wgpu::{CommandEncoder, Device, Queue};

use crate::fighters::Rig;
use crate::gpu;
use crate::spectators::Baked;
use crate::ui::Location;
use bindings::Bindings;
pub use camera::Camera;
use camera::Lens;
use cast::{Cast, Coat, Posed};
use crowd::Crowd;
use effects::Effects;
use frame::Frame;
use highway::Highway;
use house::House;
use layers::Layers;
use post::{Bloom, Post};
use preset::Budget;
pub use preset::Preset;
use show::Show;
use solids::Solids;
use sprites::Sprites;
pub use timing::time_crowd;
pub use venue::SPECTATORS_MAX;
use venue::Sight;
use workshop::Workshop;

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
}

pub struct Stage {
    budget: Budget,
    options: StageOptions,
    house: House,
    bindings: Bindings,
    solids: Solids,
    crowd: Crowd,
    location: Location,
    cast: Cast,
    sprites: Sprites,
    post: Post,
    layers: Layers,
    bloom: Bloom,
    landmarks: Landmarks,
}

/// What a frame's passes need, besides what has been written to the GPU.
struct Loaded {
    posed: Option<[Posed; 2]>,
    sight: Sight,
    house_sprites: Range<u32>,
    stage_sprites: Range<u32>,
}

impl Stage {
    /// `format` is that of the targets to be drawn into. It must not be an sRGB one: colours are
    /// written as they are shown.
    pub fn new(
        device: &Device,
        queue: &Queue,
        format: wgpu::TextureFormat,
        options: StageOptions,
    ) -> Self {
        let budget = options.preset.budget();
        let (rigs, (baked, (sheet, extents))) = std::thread::scope(|scope| {
            let sheet = scope.spawn(|| (Baked::own(), sprites::sheet()));
            (Fighter::BOTH.map(Rig::of), sheet.join().expect("the effects are drawn"))
        });
        let bindings = Bindings::new(device, queue, sheet);
        let shop = Workshop { device, budget, layouts: &bindings.layouts };
        let crowd = Crowd::new(&shop, queue, &bindings.frame.group, &baked);
        let post = Post::new(&shop, format);
        let layers = Layers::new(device, budget, &bindings.layouts.finished, [1, 1]);
        Self {
            budget,
            options,
            house: House::holding(device, 0),
            solids: Solids::new(&shop),
            crowd,
            location: Location::new(device, budget.format),
            cast: Cast::new(&shop, rigs),
            sprites: Sprites::new(&shop, extents),
            bloom: post.bloom_for(device, &layers.stage),
            landmarks: Landmarks::default(),
            bindings,
            post,
            layers,
        }
    }

    /// Fills the whole of `target`, which is `size` pixels large. Submit the encoder before the
    /// next draw.
    pub fn draw(
        &mut self,
        device: &Device,
        queue: &Queue,
        encoder: &mut CommandEncoder,
        target: &wgpu::TextureView,
        size: [u32; 2],
        view: &View,
    ) -> StageStats {
        let inner = Layers::size_for(device, self.budget, size, view.look.render_scale);
        if inner != self.layers.stage.size {
            self.layers = Layers::new(device, self.budget, &self.bindings.layouts.finished, inner);
            self.bloom = self.post.bloom_for(device, &self.layers.stage);
        }
        let loaded = self.load(device, queue, size, view);
        let is_home = !self.location.draw(queue, encoder, &self.layers.house.picture, view);
        let crowd_draws = if is_home { self.draw_house(encoder, &loaded) } else { 0 };
        self.draw_stage(encoder, &loaded, is_home);
        let margin = if matches!(view.screen, Screen::Duel(_)) { 0.16 } else { 0.0 };
        self.post.draw(encoder, &self.bindings.frame.group, &self.bloom, (target, size), margin);
        StageStats {
            spectators: self.house.venue.spectators(),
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
        let shop = Workshop { device, budget: self.budget, layouts: &self.bindings.layouts };
        self.crowd = Crowd::new(&shop, queue, &self.bindings.frame.group, baked);
    }

    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    fn load(&mut self, device: &Device, queue: &Queue, size: [u32; 2], view: &View) -> Loaded {
        let aspect = size[0] as f32 / size[1] as f32;
        let show = Show::of(view);
        let usual = plans::full_house(show.crowd.venue, self.budget.spectators);
        let spectators = self.options.crowd.unwrap_or(usual).min(SPECTATORS_MAX);
        if spectators != self.house.venue.spectators() {
            self.house = House::holding(device, spectators);
        }
        let lens = Lens::new(view, &show, self.options.camera, self.house.venue.radius, aspect);
        let posed = self.cast.pose(&show);
        let effects =
            posed.as_ref().map(|posed| Effects::of(view, &show, posed)).unwrap_or_default();
        self.landmarks = Landmarks {
            heads: posed.as_ref().map(|both| both.each_ref().map(|it| lens.pixel(it.head, size))),
            triggers: Vec::new(),
        };
        let mut sprites =
            posed.iter().flatten().flat_map(Posed::contact_shadows).collect::<Vec<_>>();
        sprites.extend(lights::limelight(&show, &lens).into_iter().chain(effects.sprites));
        let mut gems = Vec::new();
        if let Screen::Lanes(scene) = &view.screen {
            let highway = Highway::new(scene, &show, view.look.direction, aspect);
            let trigger = |lane| lens.pixel(highway.point(lane as f32, 0.0), size);
            self.landmarks.triggers = (0..scene.keys.len()).map(trigger).collect();
            let hits = hits::draw(&highway, scene, show.seconds);
            sprites.extend(highway.sprites.into_iter().chain(hits));
            gems = highway.gems;
        }
        let frame = Frame::new(&show, &lens, effects.flash, &self.layers, self.house.venue.radius);
        self.bindings.write(queue, frame, posed.as_ref());
        let reach = frame::mesh_reach(&lens, &self.layers);
        self.crowd.load(device, queue, &benches::near(&self.house.venue, &lens, reach));
        self.solids.load(device, queue, &gems);
        let mut house = lights::house(&show, &self.house.venue, &lens);
        house.push(effects.flash.in_the_air());
        let [house_sprites, stage_sprites] = self.sprites.load(device, queue, [&house, &sprites]);
        Loaded { posed, sight: self.house.venue.sight(&lens), house_sprites, stage_sprites }
    }

    /// Returns the number of draws that the crowd took.
    fn draw_house(&self, encoder: &mut CommandEncoder, loaded: &Loaded) -> u32 {
        let mut pass = self.layers.house.begin(encoder, "house");
        pass.set_bind_group(0, &self.bindings.frame.group, &[]);
        self.solids.draw_stadium(&mut pass, &self.house);
        let draws = self.crowd.draw(&mut pass, &self.house.benches, &loaded.sight);
        self.sprites.draw(&mut pass, loaded.house_sprites.clone());
        draws
    }

    /// The set and the deck stay at home, in the stadium.
    fn draw_stage(&self, encoder: &mut CommandEncoder, loaded: &Loaded, is_home: bool) {
        let (bindings, posed) = (&self.bindings, loaded.posed.as_ref());
        let depth = (&self.layers.shadow_map, wgpu::StoreOp::Store);
        let mut pass = gpu::pass(encoder, "shadow", None, Some(depth));
        pass.set_bind_group(0, &bindings.frame.group, &[]);
        self.cast.draw(&mut pass, Coat::Shadow, posed);
        drop(pass);

        let standing = |pass: &mut wgpu::RenderPass, frame| {
            pass.set_bind_group(0, frame, &[]);
            self.cast.draw(pass, Coat::Body, posed);
            if is_home {
                self.solids.draw_scenery(pass);
            }
        };
        if self.budget.rich {
            standing(&mut self.layers.mirror.begin(encoder, "mirror"), &bindings.mirrored.group);
        }
        // From near to far, so that little is shaded twice.
        let mut pass = self.layers.stage.begin(encoder, "stage");
        standing(&mut pass, &bindings.frame.group);
        self.cast.draw(&mut pass, Coat::Ink, posed);
        self.solids.draw_gems(&mut pass);
        pass.set_bind_group(1, &self.layers.finished, &[]);
        if is_home {
            self.solids.draw_deck(&mut pass);
        }
        self.solids.draw_backdrop(&mut pass);
        self.sprites.draw(&mut pass, loaded.stage_sprites.clone());
    }
}
