//! The one place where WGSL becomes a shader, so that a test can translate each for other systems.

#[cfg(test)]
use std::{collections::BTreeSet, sync::Mutex};

/// The label and whole source of each so far.
#[cfg(test)]
pub static MADE: Mutex<BTreeSet<(String, String)>> = Mutex::new(BTreeSet::new());

#[expect(clippy::disallowed_methods, reason = "it sends every other caller here")]
pub fn shader(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    #[cfg(test)]
    MADE.lock().unwrap().insert((label.into(), source.into()));
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}
