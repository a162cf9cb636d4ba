//! The graphics adapter, and what everything that draws is built with.

mod adapters;
mod lens;
mod pipelines;
mod preset;
mod resources;
pub mod shader;

use anyhow::Context;
use downbeat_view::Quality;

pub use adapters::Adapters;
pub use lens::Lens;
pub use pipelines::{PipelineBuilder, PipelineOptions};
pub use preset::{Budget, Preset};
pub use resources::*;
pub use shader::shader;

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// Loads the drivers. A window passes its display, which some of them need.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // wgpu's own validation always runs. These flags would add the driver's layers, and a compute
    // pipeline that checks indirect draws, both of which slow the start.
    descriptor.flags = wgpu::InstanceFlags::empty();
    quietly(|| wgpu::Instance::new(descriptor.with_env()))
}

/// Drivers and display libraries print their own complaints while they look for a device.
pub fn quietly<T>(probe: impl FnOnce() -> T) -> T {
    let _silence = gag::Gag::stderr();
    probe()
}

impl From<(wgpu::Adapter, wgpu::Device, wgpu::Queue)> for Gpu {
    fn from((adapter, device, queue): (wgpu::Adapter, wgpu::Device, wgpu::Queue)) -> Self {
        Self { adapter, device, queue }
    }
}

impl Gpu {
    pub fn without_display() -> anyhow::Result<Self> {
        let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle());
        Adapters::default().open(&instance, None).map(Self::from)
    }

    pub fn name(&self) -> String {
        let wgpu::AdapterInfo { name, backend, .. } = self.adapter.get_info();
        format!("{name} through {backend:?}")
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn preset(&self, quality: Quality) -> Preset {
        match (quality, self.adapter.get_info().device_type) {
            (Quality::Low, _) | (Quality::Auto, wgpu::DeviceType::Cpu) => Preset::Low,
            (Quality::High, _) | (Quality::Auto, wgpu::DeviceType::DiscreteGpu) => Preset::High,
            (Quality::Medium | Quality::Auto, _) => Preset::Medium,
        }
    }

    /// Blocks until all that was submitted has been drawn.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).context("the GPU stopped")?;
        Ok(())
    }
}
