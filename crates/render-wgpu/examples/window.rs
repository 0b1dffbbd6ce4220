//! Kelapa's shapes over an engine's own pass, in a winit window. Given a number, it ends after so
//! many frames.

use kelapa_render_wgpu::Renderer;
use kelapa_render_wgpu::kelapa_core::{
    Affine2, Bitmap, Canvas, Color, DrawList, Filter, MaterialId, Picture, UVec2, Vec2,
};
use std::error::Error;
use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Instant;
use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const SKY: wgpu::Color = wgpu::Color {
    r: 0.02,
    g: 0.03,
    b: 0.07,
    a: 1.0,
};
const SUN: Color = Color::rgb(255, 205, 90);
const BANDS: MaterialId = MaterialId::custom(0);
const BANDS_SOURCE: &str = "
fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    let light = 0.75 + 0.25 * sin(target_position().y * 0.3 + numbers.x * 6.0);
    return vec4f(pixel.rgb * light, pixel.a);
}";

struct Engine {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    list: DrawList,
    tile: Picture,
    started: Instant,
}

impl Engine {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(
            event_loop.create_window(Window::default_attributes().with_title("Kelapa on wgpu"))?,
        );
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        }))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let size = window.inner_size();
        let config = surface
            .get_default_config(&adapter, size.width, size.height)
            .ok_or("the GPU cannot draw into this window")?;
        surface.configure(&device, &config);

        let mut renderer = Renderer::new(&device, &queue, config.format);
        renderer.set_material(&device, BANDS, BANDS_SOURCE)?;
        let mut list = DrawList::new();
        let tile = list
            .textures
            .create(Bitmap::filled(UVec2::splat(12), Color::rgb(240, 110, 100))?);
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            renderer,
            list,
            tile: Picture::whole(tile, Vec2::splat(12.0)),
            started: Instant::now(),
        })
    }

    fn resize(&mut self) {
        let size = self.window.inner_size();
        self.config.width = size.width.max(1);
        self.config.height = size.height.max(1);
        self.surface.configure(&self.device, &self.config);
    }

    fn fill_list(&mut self, size: Vec2) {
        let time = self.started.elapsed().as_secs_f32();
        let mut canvas = Canvas::new(&mut self.list, Affine2::from_translation(size / 2.0));
        canvas.style.filter = Filter::Nearest;
        canvas.circle_outline(Vec2::ZERO, 202.0, 4.0, Color::WHITE);
        for turn in 0..8 {
            let share = turn as f32 / 8.0;
            let place = Vec2::from_angle(time + share * TAU) * 200.0;
            let sprite = canvas.sprite(&self.tile).centered().at(place).scale(6.0);
            match turn % 3 {
                0 => sprite.outline(SUN, 1),
                1 => sprite.flash(share),
                _ => sprite.dissolve(0.4),
            };
        }
        canvas.style.material = BANDS.with([time, 0.0, 0.0, 0.0]);
        canvas.circle(Vec2::ZERO, 110.0, SUN);
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                frame
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(()),
            CurrentSurfaceTexture::Outdated => {
                self.resize();
                return Ok(());
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return Err("the window's surface is gone".into());
            }
        };
        let size = UVec2::new(self.config.width, self.config.height);
        self.fill_list(size.as_vec2());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let stats =
            self.renderer
                .prepare(&self.device, &self.queue, &mut encoder, &self.list, size);
        self.list.clear();

        let view = frame.texture.create_view(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(SKY),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        // An engine would draw its own scene here.
        self.renderer.paint(&mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        stats
            .error
            .map_or(Ok(()), |too_large| Err(too_large.into()))
    }
}

struct App {
    engine: Option<Engine>,
    frames_left: u64,
    outcome: Result<(), Box<dyn Error>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Engine::new(event_loop).map(|engine| self.engine = Some(engine));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(engine) = &mut self.engine else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self.frames_left = 0,
            WindowEvent::Resized(_) => engine.resize(),
            WindowEvent::RedrawRequested if self.frames_left > 0 => {
                self.outcome = engine.draw();
                self.frames_left -= 1;
                engine.window.request_redraw();
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.frames_left == 0 || self.outcome.is_err() {
            self.engine = None;
            event_loop.exit();
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames = std::env::args().nth(1).map(|frames| frames.parse());
    let mut app = App {
        engine: None,
        frames_left: frames.transpose()?.unwrap_or(u64::MAX),
        outcome: Ok(()),
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
