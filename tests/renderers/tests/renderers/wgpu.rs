//! The wgpu renderer, and what only it does.

use crate::rig::{Backend, Both, SIZE, Sources, place};
use kelapa_core::*;
use kelapa_render_wgpu::{MaterialError, Renderer, Screen, Stats};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

/// The bytes of a row that is read back, which wgpu wants to be a multiple of 256.
const ROW: u32 = (4 * SIZE.x).next_multiple_of(256);

pub(crate) struct Vulkan<const IS_SRGB: bool> {
    device: wgpu::Device,
    queue: wgpu::Queue,
    screen: wgpu::TextureView,
    renderer: Renderer,
}

fn descriptor(
    size: UVec2,
    screen: Screen,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: screen.samples,
        dimension: wgpu::TextureDimension::D2,
        format: screen.format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn attachment(device: &wgpu::Device, screen: Screen, usage: TextureUsages) -> wgpu::TextureView {
    let texture = device.create_texture(&descriptor(
        SIZE,
        screen,
        TextureUsages::RENDER_ATTACHMENT | usage,
    ));
    texture.create_view(&Default::default())
}

impl<const IS_SRGB: bool> Backend for Vulkan<IS_SRGB> {
    const CAPACITY: usize = 131_072;

    fn open() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        // The renderer asks no more of a device than WebGL2 gives.
        let least = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&least)).unwrap();
        let format = if IS_SRGB {
            TextureFormat::Rgba8UnormSrgb
        } else {
            TextureFormat::Rgba8Unorm
        };
        Self {
            screen: attachment(&device, format.into(), TextureUsages::COPY_SRC),
            renderer: Renderer::new(&device, &queue, format),
            device,
            queue,
        }
    }

    fn render(&mut self, list: &DrawList) -> Stats {
        self.renderer
            .render(&self.device, &self.queue, list, &self.screen)
    }

    fn read(&mut self) -> Bitmap {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (ROW * SIZE.y).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(ROW),
            ..Default::default()
        };
        let texture = self.screen.texture();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();

        let padded = buffer.get_mapped_range(..).unwrap();
        let rows = padded
            .chunks(ROW as usize)
            .flat_map(|row| &row[..4 * SIZE.x as usize]);
        let mut bitmap = Bitmap::new(SIZE, rows.copied().collect()).unwrap();
        if !IS_SRGB {
            bitmap.unpremultiply();
            return bitmap;
        }
        // This target's colours are multiplied by their opacity in linear light.
        for pixel in bitmap.pixels_mut().iter_mut().filter(|pixel| pixel[3] > 0) {
            let opacity = f32::from(pixel[3]) / 255.0;
            for channel in &mut pixel[..3] {
                *channel = to_srgb(to_linear_light(*channel) / opacity);
            }
        }
        bitmap
    }

    fn set_material(&mut self, id: MaterialId, sources: Sources) -> Result<(), MaterialError> {
        self.renderer.set_material(&self.device, id, sources.wgsl)
    }

    fn side_limit(&self) -> u32 {
        self.renderer.side_limit()
    }
}

fn to_linear_light(channel: u8) -> f32 {
    let srgb = f32::from(channel) / 255.0;
    if srgb < 0.04045 {
        srgb / 12.92
    } else {
        ((srgb + 0.055) / 1.055).powf(2.4)
    }
}

fn to_srgb(light: f32) -> u8 {
    let srgb = if light < 0.003_130_8 {
        light * 12.92
    } else {
        1.055 * light.powf(1.0 / 2.4) - 0.055
    };
    (srgb * 255.0).round() as u8
}

#[test]
#[ignore = "needs Mesa's Vulkan"]
fn it_draws_over_an_engines_srgb_pass_that_has_depth_and_samples() {
    let mut gpu = Vulkan::<true>::open();
    let Vulkan {
        device,
        queue,
        renderer,
        screen,
    } = &mut gpu;
    renderer.screen.samples = 4;
    let samples = attachment(device, renderer.screen, TextureUsages::empty());
    let format = TextureFormat::Depth32Float;
    let depth = attachment(
        device,
        Screen {
            format,
            ..renderer.screen
        },
        TextureUsages::empty(),
    );
    renderer.screen.depth = Some(format);

    let orange = Color::rgb(200, 120, 30);
    let mut list = DrawList::new();
    let own = Picture::whole(
        list.textures.create_blank(UVec2::splat(10)),
        Vec2::splat(10.0),
    );
    list.push_target(own.texture);
    list.fill_target(orange);
    list.add_callback(1, Rect::ZERO, Affine2::IDENTITY);
    list.pop_target();
    own.draw(&mut list, Affine2::IDENTITY, Paint::default());
    list.add_rect(
        Rect::new(20.0, 0.0, 10.0, 10.0),
        Affine2::IDENTITY,
        Color::WHITE.faded(0.5),
    );
    let clip = Rect::new(40.0, 0.0, 10.0, 10.0);
    list.push_clip(clip.corners());
    list.add_callback(2, Rect::ZERO, Affine2::IDENTITY);

    let mut calls = Vec::new();
    let mut note = |_: &mut wgpu::RenderPass<'_>, slot: &kelapa_render_wgpu::Slot| {
        calls.push((slot.callback.id, slot.scissor, slot.screen.samples));
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let stats = renderer.prepare_with(device, queue, &mut encoder, &list, SIZE, &mut note);
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &samples,
            depth_slice: None,
            resolve_target: Some(screen),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLUE),
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    renderer.paint_with(&mut pass, &mut note);
    drop(pass);
    queue.submit([encoder.finish()]);

    assert_eq!(stats.error, None);
    assert_eq!(calls, [(1, Rect::from_size(own.size), 1), (2, clip, 4)]);
    let screen = gpu.read();
    // Half of white's light is 188 in sRGB.
    for (x, expected) in [
        (5, orange),
        (15, Color::rgb(0, 0, 255)),
        (25, Color::rgb(188, 188, 255)),
    ] {
        let found = screen.get(UVec2::new(x, 5)).unwrap();
        let mut pairs = found.to_array().into_iter().zip(expected.to_array());
        assert!(
            pairs.all(|(a, b)| a.abs_diff(b) <= 1),
            "{found:?}, not {expected:?}"
        );
    }
}

#[test]
#[ignore = "needs Mesa's Vulkan"]
fn an_engines_texture_is_read_whether_it_is_srgb_or_not() {
    let mut both = Both::<Vulkan<false>>::new();
    let bitmap = Bitmap::new(UVec2::new(1, 2), vec![200, 90, 0, 255, 10, 128, 60, 255]).unwrap();
    let picture = Picture::whole(both.list.textures.reserve(), Vec2::new(1.0, 2.0));
    both.soft.adopt_texture(picture.texture, bitmap.clone());
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let Vulkan {
            device,
            queue,
            renderer,
            ..
        } = &mut both.gpu;
        let wanted = descriptor(bitmap.size(), format.into(), TextureUsages::TEXTURE_BINDING);
        let texture =
            device.create_texture_with_data(queue, &wanted, Default::default(), bitmap.bytes());
        renderer.adopt_texture(picture.texture, &texture);
        both.compare(0, |list| {
            picture.draw(list, place(3.0, 3.0, 20.0, 0.0), Filter::Nearest.into())
        });
    }
}

#[test]
#[ignore = "needs Mesa's Vulkan"]
fn a_screen_of_no_size_draws_nothing_and_keeps_the_frames_textures() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Renderer>();

    let mut both = Both::<Vulkan<true>>::new();
    let picture = both.picture(3);
    both.list.fill_target(Color::WHITE);
    let Vulkan {
        device,
        queue,
        renderer,
        ..
    } = &mut both.gpu;
    let mut encoder = device.create_command_encoder(&Default::default());
    let stats = renderer.prepare(device, queue, &mut encoder, &both.list, UVec2::ZERO);
    assert_eq!((stats.draw_calls, stats.bytes_uploaded), (0, 16 * 12 * 4));
    both.soft
        .render(
            &both.list,
            &mut Bitmap::filled(UVec2::ONE, Color::BLACK).unwrap(),
        )
        .unwrap();
    both.list.clear();
    both.compare(0, |list| {
        picture.draw(list, place(3.0, 3.0, 4.0, 0.0), Paint::default())
    });
}
