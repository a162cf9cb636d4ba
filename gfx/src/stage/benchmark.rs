//! Times the crowd's pass alone, for the benchmark.

use std::time::{Duration, Instant};

use downbeat_view::View;

use super::{StageOptions, StageRenderer};
use crate::gpu::{self, Gpu};

/// The median times to draw the crowd as it is drawn, and with every spectator at full detail.
pub fn time_crowd(
    view: &View,
    options: StageOptions,
    size: [u32; 2],
) -> anyhow::Result<[Duration; 2]> {
    let (gpu, format) = (Gpu::without_display()?, wgpu::TextureFormat::Rgba8Unorm);
    let Gpu { device, queue, .. } = &gpu;
    let mut stage = StageRenderer::new(device, queue, format, options);
    let mut encoder = device.create_command_encoder(&Default::default());
    stage.draw(&gpu, &mut encoder, &gpu::attachment(device, size, format, 1), view, |_, _| false);
    queue.submit([encoder.finish()]);
    let loaded = stage.load(device, queue, size, view);
    gpu.finish()?;
    let mut times = [Vec::new(), Vec::new()];
    // In turns, so that a busy machine slows both alike.
    for in_full in [false, true].repeat(3) {
        let start = Instant::now();
        let mut encoder = device.create_command_encoder(&Default::default());
        if !in_full {
            stage.load(device, queue, size, view);
            stage.crowd.sift(&mut encoder, &stage.bindings.frame.group);
        }
        let seat_groups = &stage.venues[loaded.stage].seat_groups;
        let mut pass = stage.targets.house.begin(&mut encoder, "crowd");
        pass.set_bind_group(0, &stage.bindings.frame.group, &[]);
        if in_full {
            stage.crowd.draw_all_in_full(&mut pass, seat_groups);
        } else {
            stage.crowd.draw(&mut pass, seat_groups, &loaded.sight);
        }
        drop(pass);
        queue.submit([encoder.finish()]);
        gpu.finish()?;
        times[usize::from(in_full)].push(start.elapsed());
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    }))
}
