//! Choosing an adapter: the best one that has not failed. One GPU is often offered through two
//! drivers, of which only one works.

use anyhow::{Context, anyhow};
use wgpu::{Adapter, AdapterInfo, DeviceType, PowerPreference};

#[derive(Default)]
pub struct Adapters {
    failed: Vec<AdapterInfo>,
    /// The best adapter's, which is the one that the player needs to hear of.
    first_failure: Option<anyhow::Error>,
}

impl Adapters {
    pub fn open(
        &mut self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> anyhow::Result<(Adapter, wgpu::Device, wgpu::Queue)> {
        // Drivers print their own complaints while they look for a device.
        let _silence = gag::Gag::stderr();
        let mut offered = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        offered
            .retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
        let offered = offered.into_iter().map(|adapter| (adapter.get_info(), adapter)).collect();
        self.first_that_opens(offered, saves_power, |adapter: Adapter| {
            let needs =
                wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
            let (device, queue) = pollster::block_on(adapter.request_device(&needs))
                .with_context(|| format!("cannot use the GPU {}", adapter.get_info().name))?;
            Ok((adapter, device, queue))
        })
    }

    /// It is not chosen again.
    pub fn give_up(&mut self, adapter: AdapterInfo, why: anyhow::Error) {
        tracing::warn!("giving up on {} through {:?}: {why:#}", adapter.name, adapter.backend);
        self.failed.push(adapter);
        self.first_failure.get_or_insert(why);
    }

    fn first_that_opens<A, T>(
        &mut self,
        mut offered: Vec<(AdapterInfo, A)>,
        saves_power: bool,
        open: impl Fn(A) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        offered.retain(|(info, _)| !self.failed.contains(info));
        offered.sort_by_key(|(info, _)| match info.device_type {
            DeviceType::IntegratedGpu if saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::Other => 3,
            DeviceType::VirtualGpu => 4,
            DeviceType::Cpu => 5,
        });
        for (info, adapter) in offered {
            match open(adapter) {
                Ok(opened) => return Ok(opened),
                Err(why) => self.give_up(info, why),
            }
        }
        let none = || anyhow!("no usable GPU (a Vulkan, Metal or DirectX 12 driver is needed)");
        Err(self.first_failure.take().unwrap_or_else(none))
    }
}

#[test]
fn each_adapter_that_fails_gives_way_to_the_next_best_and_the_first_failure_is_told() {
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
    let info = |kind| AdapterInfo::new(kind, wgpu::Backend::Vulkan);
    let choose = |adapters: &mut Adapters| {
        let offered = [Cpu, IntegratedGpu, DiscreteGpu].map(|kind| (info(kind), kind)).into();
        let open = |kind| if kind == DiscreteGpu { Err(anyhow!("no device")) } else { Ok(kind) };
        adapters.first_that_opens(offered, false, open).map_err(|error| error.to_string())
    };
    let mut adapters = Adapters::default();
    for next in [IntegratedGpu, Cpu] {
        assert_eq!(choose(&mut adapters), Ok(next));
        adapters.give_up(info(next), anyhow!("it cannot draw"));
    }
    assert_eq!(choose(&mut adapters), Err("no device".into()));
}
