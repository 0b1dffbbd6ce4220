//! The same 100,000 sprites through wgpu and through miniquad: the renderer alone, and with the
//! filling of the list.
//!
//! A software Vulkan draws on threads of its own, so both sides count this thread's CPU time. Its
//! drawing also empties the caches, so a frame of either side comes after such drawing.

use crate::gl::{Ours, quads_drawn};
use criterion::{BenchmarkId, Criterion, SamplingMode};
use kelapa_benches::{Rng, is_selected};
use kelapa_core::{Affine2, Color, Rect, Vec2};
use std::time::Duration;

const COUNT: usize = 100_000;

fn thread_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the call only writes to `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = thread_time();
    work();
    thread_time() - start
}

fn fill(ours: &mut Ours) {
    let mut rng = Rng::seeded(52);
    let frame = ours.sheet.part(Rect::new(0.0, 0.0, 16.0, 16.0));
    for _ in 0..COUNT {
        let position = Vec2::new(rng.fraction() * 780.0, rng.fraction() * 580.0);
        let color = Color::from((rng.bits() as u32).to_le_bytes());
        frame.draw(
            &mut ours.list,
            Affine2::from_translation(position),
            color.into(),
        );
    }
}

pub fn race(criterion: &mut Criterion) {
    if !is_selected("render-wgpu") {
        return;
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .expect("Vulkan is installed");
    let (device, queue) =
        pollster::block_on(adapter.request_device(&Default::default())).expect("a device");
    let format = wgpu::TextureFormat::Rgba8Unorm;
    // Its size costs this thread nothing, and a small one keeps the untimed wait short.
    let screen = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let view = screen.create_view(&Default::default());
    let mut renderer = kelapa_render_wgpu::Renderer::new(&device, &queue, format);

    // The first frame brings both renderers the sheet.
    let mut ours = Ours::new();
    assert_eq!(
        renderer.render(&device, &queue, &ours.list, &view).error,
        None
    );
    ours.submit();
    fill(&mut ours);
    assert_eq!(quads_drawn(|| ours.submit()), COUNT);

    let mut group = criterion.benchmark_group("render-wgpu");
    group.sampling_mode(SamplingMode::Flat);
    group.measurement_time(Duration::from_secs(4));
    let mut through_wgpu = |ours: &mut Ours| {
        let stats = renderer.render(&device, &queue, &ours.list, &view);
        assert_eq!(stats.bytes_uploaded, size_of_val(ours.list.quads()));
        ours.list.clear();
    };
    for (case, counts_filling) in [("submit", false), ("frame", true)] {
        for (side, is_wgpu) in [("kelapa", true), ("kelapa-miniquad", false)] {
            let mut frame = || {
                if !is_wgpu {
                    fill(&mut ours);
                    through_wgpu(&mut ours);
                }
                device
                    .poll(wgpu::PollType::wait_indefinitely())
                    .expect("the GPU finishes");
                let filling = timed(|| fill(&mut ours));
                let submitting = timed(|| {
                    if is_wgpu {
                        through_wgpu(&mut ours)
                    } else {
                        ours.submit()
                    }
                });
                if counts_filling {
                    filling + submitting
                } else {
                    submitting
                }
            };
            group.bench_function(
                BenchmarkId::new(side, format!("{COUNT}-{case}")),
                |bencher| bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum()),
            );
        }
    }
    group.finish();
}
