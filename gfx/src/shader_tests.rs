//! Direct3D and Metal are given each shader as naga translates it, which can be tried anywhere.

use std::fs;
use std::path::Path;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module};

use crate::gpu::{Gpu, Preset, shader::MADE};
use crate::renderer::FrameRenderer;
use crate::stage::StageOptions;

#[test]
fn every_shader_of_every_preset_translates_to_hlsl_and_msl() {
    let gpu = Gpu::without_display().unwrap();
    for preset in [Preset::Low, Preset::Medium, Preset::High] {
        let options = StageOptions { preset, crowd: None, camera: None };
        FrameRenderer::new(&gpu, wgpu::TextureFormat::Bgra8Unorm, options);
    }
    let shaders = MADE.lock().unwrap().clone();
    let all: String = shaders.iter().map(|(_, source)| source.as_str()).collect();
    assert_has_every_file(&all, &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));

    for (label, source) in &shaders {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::default())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{label}: {}", error.emit_to_string(source)));
        for entry in &module.entry_points {
            let chosen = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&module, &info, chosen, &placeholders(&module)).unwrap();
            for (language, translated) in
                [("HLSL", to_hlsl(&module, &info, entry)), ("MSL", to_msl(&module, &info, entry))]
            {
                if let Err(error) = translated {
                    panic!("{} in the shader {label} has no {language}: {error}", entry.name);
                }
            }
        }
    }
}

/// So that a shader which is first made in the middle of a play is not passed over.
fn assert_has_every_file(sources: &str, folder: &Path) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") {
            assert_has_every_file(sources, &path);
        } else if path.extension().is_some_and(|extension| extension == "wgsl") {
            let is_made = sources.contains(&fs::read_to_string(&path).unwrap());
            assert!(is_made, "have this test make the shader that holds {}", path.display());
        }
    }
}

/// For the constants that only a pipeline gives.
fn placeholders(module: &Module) -> naga::back::PipelineConstants {
    let unset = module.overrides.iter().filter(|(_, constant)| constant.init.is_none());
    let keys = unset.filter_map(|(_, it)| it.id.map(|id| id.to_string()).or(it.name.clone()));
    keys.map(|key| (key, 1.0)).collect()
}

/// For shader model 5.1, which is all that the compiler that comes with Windows takes.
fn to_hlsl(module: &Module, info: &ModuleInfo, entry: &EntryPoint) -> anyhow::Result<()> {
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let pipeline = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let mut text = String::new();
    let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None)?;
    has_entry(&text, written.entry_point_names)
}

/// For Metal 2.3, which came with macOS 11, as did Apple's own processors.
fn to_msl(module: &Module, info: &ModuleInfo, entry: &EntryPoint) -> anyhow::Result<()> {
    let policy = BoundsCheckPolicy::Restrict;
    let bounds_check_policies =
        BoundsCheckPolicies { index: policy, buffer: policy, image_load: policy, ..<_>::default() };
    let options = msl::Options { lang_version: (2, 3), bounds_check_policies, ..<_>::default() };
    let entry_point = Some((entry.stage, entry.name.clone()));
    let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
    let (text, written) = msl::write_string(module, info, &options, &pipeline)?;
    has_entry(&text, written.entry_point_names)
}

/// A writer that must leave an entry point out still succeeds, and says why in place of its name.
fn has_entry(text: &str, mut names: Vec<Result<String, impl ToString>>) -> anyhow::Result<()> {
    let name = names.remove(0).map_err(|error| anyhow::anyhow!(error.to_string()))?;
    anyhow::ensure!(text.contains(&format!(" {name}(")), "it was not written");
    Ok(())
}
