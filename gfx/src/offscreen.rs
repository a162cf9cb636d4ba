//! Pictures drawn with no window.

mod read_back;

use std::borrow::Borrow;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use downbeat_view::{Quality, Targets, View};

use crate::gpu::{Adapters, Gpu, instance, texture};
use crate::renderer::FrameRenderer;
use crate::stage::{Camera, SPECTATORS_MAX, StageOptions, StageStats};
use read_back::ReadBack;

const SIDE_MIN: u32 = 16;
const SIDE_MAX: u32 = 8192;
const PIXELS_MAX: u32 = 7680 * 4320;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    pub size: [u32; 2],
    /// How many spectators, in place of the preset's own number.
    pub crowd: Option<u32>,
    pub quality: Quality,
    /// A fixed camera, in place of the directed one.
    pub camera: Option<Camera>,
}

/// What a frame holds and costs. The times are medians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub spectators: u32,
    pub visible: u32,
    pub crowd_draws: u32,
    /// On the CPU, up to the finished command buffer.
    pub encode_ms: f64,
    /// From the start of encoding until the GPU is done.
    pub frame_ms: f64,
}

/// Keeps the GPU and the stage between pictures, for drawing many.
pub struct Offscreen {
    pub(crate) gpu: Gpu,
    renderer: FrameRenderer,
    target: wgpu::Texture,
}

impl Offscreen {
    /// On the best adapter that can draw such a picture.
    pub fn new(options: &RenderOptions) -> anyhow::Result<Self> {
        options.check()?;
        let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let mut adapters = Adapters::default();
        loop {
            let gpu = Gpu::from(adapters.open(&instance, None)?);
            let adapter = gpu.adapter.get_info();
            match Self::on(gpu, options) {
                Ok(offscreen) => return Ok(offscreen),
                Err(why) => adapters.give_up(adapter, why),
            }
        }
    }

    fn on(gpu: Gpu, options: &RenderOptions) -> anyhow::Result<Self> {
        let [width, height] = options.size;
        let side_max = gpu.device.limits().max_texture_dimension_2d;
        ensure!(width.max(height) <= side_max, "this GPU draws at most {side_max} pixels a side");
        let preset = gpu.preset(options.quality);
        let stage = StageOptions { preset, crowd: options.crowd, camera: options.camera };
        let (renderer, target) = checked(&gpu, || {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST;
            (
                FrameRenderer::new(&gpu, FORMAT, stage),
                texture(&gpu.device, options.size, FORMAT, usage),
            )
        })?;
        Ok(Self { gpu, renderer, target })
    }

    /// Draws any models in the player's fighters folder in the place of ours.
    pub fn load_models(&mut self, folder: &Path) -> anyhow::Result<()> {
        self.renderer.load_models(&self.gpu, folder)
    }

    /// The picture as rows of red, green and blue bytes, from the top.
    pub fn pixels(&mut self, view: &View) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream([view], &mut bytes)?;
        Ok(bytes.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect())
    }

    /// Writes each view's rows of red, green, blue and unused bytes. The GPU draws one frame while
    /// the last is written.
    pub fn stream(
        &mut self,
        views: impl IntoIterator<Item = impl Borrow<View>>,
        mut out: impl Write,
    ) -> anyhow::Result<()> {
        let [mut newer, mut older] = [(); 2].map(|()| ReadBack::new(&self.gpu, &self.target));
        for view in views {
            self.submit(view.borrow())?;
            newer.start(&self.gpu, &self.target);
            older.finish(&self.gpu, |rows| out.write_all(rows))?;
            std::mem::swap(&mut newer, &mut older);
        }
        older.finish(&self.gpu, |rows| out.write_all(rows))
    }

    /// What the mouse could reach in the latest picture.
    pub fn targets(&self) -> &Targets {
        &self.renderer.targets
    }

    pub fn png(&mut self, view: &View) -> anyhow::Result<Vec<u8>> {
        let pixels = self.pixels(view)?;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.target.width(), self.target.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(file)
    }

    /// Repeats a frame 31 times, or at least 5 if that takes over three seconds.
    pub fn measure(&mut self, view: &View) -> anyhow::Result<Stats> {
        let (StageStats { spectators, visible, crowd_draws }, _) = self.draw(view)?;
        let deadline = Instant::now() + Duration::from_secs(3);
        let (mut encodes, mut frames) = (Vec::new(), Vec::new());
        while frames.len() < 5 || (frames.len() < 31 && Instant::now() < deadline) {
            let start = Instant::now();
            encodes.push(self.draw(view)?.1);
            frames.push(start.elapsed());
        }
        let [encode_ms, frame_ms] =
            [encodes, frames].map(|times| median(times).as_secs_f64() * 1e3);
        Ok(Stats { spectators, visible, crowd_draws, encode_ms, frame_ms })
    }

    /// Also gives the time spent encoding.
    fn draw(&mut self, view: &View) -> anyhow::Result<(StageStats, Duration)> {
        let drawn = self.submit(view)?;
        self.gpu.finish()?;
        Ok(drawn)
    }

    fn submit(&mut self, view: &View) -> anyhow::Result<(StageStats, Duration)> {
        checked(&self.gpu, || {
            let start = Instant::now();
            let (commands, stats) = self.renderer.encode(&self.gpu, &self.target, view);
            let encoding = start.elapsed();
            self.gpu.queue.submit([commands]);
            (stats, encoding)
        })
    }
}

impl RenderOptions {
    fn check(&self) -> anyhow::Result<()> {
        let [width, height] = self.size;
        let sides_fit = self.size.iter().all(|side| (SIDE_MIN..=SIDE_MAX).contains(side));
        ensure!(
            sides_fit && width * height <= PIXELS_MAX,
            "cannot draw {width}x{height}: each side must be {SIDE_MIN} to {SIDE_MAX} pixels, \
             and the whole no larger than 7680x4320"
        );
        let crowd = self.crowd.unwrap_or(0);
        ensure!(
            crowd <= SPECTATORS_MAX,
            "cannot seat a crowd of {crowd}: the most is {SPECTATORS_MAX}"
        );
        Ok(())
    }
}

/// Turns what wgpu would panic over into an error.
fn checked<T>(gpu: &Gpu, work: impl FnOnce() -> T) -> anyhow::Result<T> {
    let memory = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let validation = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    // Such as a shader that the driver cannot compile.
    let internal = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
    let done = work();
    let errors = [internal, validation, memory].map(|scope| pollster::block_on(scope.pop()));
    match errors.into_iter().flatten().last() {
        Some(error) => Err(anyhow!("the GPU cannot draw this: {}", crate::one_line(error))),
        None => Ok(done),
    }
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
