//! The swapchain: the window's surface, and all that must be made again if it is lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use anyhow::{Context, bail};
use downbeat_view::{Quality, View};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::event_loop::{WindowLink, WindowRequest};
use crate::gpu::{Adapters, Gpu};
use crate::renderer::FrameRenderer;
use crate::stage::StageOptions;

/// A surface that is refused so often in a row counts as lost. That takes about a second.
const REFUSALS_MAX: u32 = 50;

pub struct Swapchain {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
    /// How often in a row the surface could not be configured.
    refusals: u32,
    pub present_modes: Vec<PresentMode>,
    pub renderer: FrameRenderer,
    faults: mpsc::Receiver<wgpu::Error>,
    device_lost: Arc<AtomicBool>,
}

/// The surface or the device has gone, as when a driver restarts or a GPU is unplugged.
pub struct Lost;

impl Swapchain {
    /// On the best adapter that can draw to the window.
    pub fn open(
        (instance, adapters): (&wgpu::Instance, &mut Adapters),
        link: &WindowLink,
        quality: Quality,
    ) -> anyhow::Result<Self> {
        loop {
            let surface =
                link.ask(WindowRequest::Surface)?.context("no usable GPU for this display")?;
            let gpu = Gpu::from(adapters.open(instance, Some(&surface))?);
            let adapter = gpu.adapter.get_info();
            match Self::on(gpu, surface, quality) {
                Ok(mut swapchain) => {
                    // A fault in the player's models is none of the adapter's.
                    swapchain.renderer.load_models(&swapchain.gpu, &link.models)?;
                    return Ok(swapchain);
                }
                Err(why) => adapters.give_up(adapter, why),
            }
        }
    }

    fn on(gpu: Gpu, surface: wgpu::Surface<'static>, quality: Quality) -> anyhow::Result<Self> {
        let (report, faults) = mpsc::channel();
        gpu.device.on_uncaptured_error(Arc::new(move |fault| drop(report.send(fault))));
        let device_lost = Arc::new(AtomicBool::new(false));
        let flag = device_lost.clone();
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let offered = surface.get_capabilities(&gpu.adapter);
        let formats = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let format = formats.into_iter().find(|format| offered.formats.contains(format));
        let (format, usual) = format
            .zip(surface.get_default_config(&gpu.adapter, 1, 1))
            .context("the GPU cannot draw to this display")?;
        // Copying a background pays only in software. On a GPU it can turn off compression.
        let copying = offered.usages & wgpu::TextureUsages::COPY_DST;
        let config = wgpu::SurfaceConfiguration {
            format,
            usage: if gpu.is_software() { usual.usage | copying } else { usual.usage },
            present_mode: PresentMode::Fifo,
            desired_maximum_frame_latency: 1,
            ..usual
        };
        let stage = StageOptions { preset: gpu.preset(quality), crowd: None, camera: None };
        let renderer = FrameRenderer::new(&gpu, format, stage);
        // Configuring the surface would take this for its own.
        if let Ok(fault) = faults.try_recv() {
            bail!("the GPU cannot draw the game: {fault}");
        }
        let (is_stale, refusals, present_modes) = (true, 0, offered.present_modes);
        Ok(Self {
            gpu,
            surface,
            config,
            is_stale,
            refusals,
            present_modes,
            renderer,
            faults,
            device_lost,
        })
    }

    /// One of `present_modes`, from the next frame on.
    pub fn set_present_mode(&mut self, mode: PresentMode) {
        self.is_stale |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
    }

    /// The texture for the next frame, or `None` if this frame must be skipped.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, Lost> {
        if self.device_lost.load(Ordering::Relaxed) {
            return Err(Lost);
        }
        let side_max = self.gpu.device.limits().max_texture_dimension_2d;
        let size = size.map(|side| side.min(side_max));
        if std::mem::take(&mut self.is_stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            // The window can change again while it is being configured.
            if let Some(fault) = self.faults.try_iter().last() {
                tracing::warn!("cannot configure the surface: {fault}");
                (self.is_stale, self.refusals) = (true, self.refusals + 1);
                return if self.refusals < REFUSALS_MAX { Ok(None) } else { Err(Lost) };
            }
            self.refusals = 0;
        }
        let acquired = self.surface.get_current_texture();
        self.is_stale = matches!(
            acquired,
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated
        );
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                Ok(Some(frame))
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Err(Lost),
            _ => Ok(None),
        }
    }

    /// Returns once the GPU has finished, so that frames never queue up behind each other.
    pub fn present(&mut self, frame: wgpu::SurfaceTexture, view: &View) -> anyhow::Result<()> {
        self.renderer.set_preset(&self.gpu, self.gpu.preset(view.look.quality));
        let (commands, _) = self.renderer.encode(&self.gpu, &frame.texture, view);
        self.gpu.queue.submit([commands]);
        self.gpu.queue.present(frame);
        let finished = self.gpu.finish();
        match self.faults.try_recv() {
            // The next `acquire` reports it.
            _ if self.device_lost.load(Ordering::Relaxed) => Ok(()),
            Ok(fault) => bail!("the GPU cannot draw the game: {fault}"),
            Err(_) => finished,
        }
    }
}
