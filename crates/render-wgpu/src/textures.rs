//! The draw list's textures on the GPU.

use crate::buffers::{SlotUniform, bind_group};
use crate::screen::{Screen, is_linear_light};
use kelapa_core::batch::{SLOTS, Stats, TextureTooLarge};
use kelapa_core::{Bitmap, TextureChange, TextureId, UVec2};
use std::collections::{BTreeMap, HashMap};
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureUsages, TextureView};

/// Past this many combinations of textures, the bind groups are made afresh.
const MOST_GROUPS: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) view: TextureView,
    /// An engine's texture is only ever read.
    is_own: bool,
}

impl Texture {
    pub(crate) fn blank(device: &Device, size: UVec2) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("kelapa"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Screen::TEXTURE.format,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_DST
                | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self {
            view: texture.create_view(&Default::default()),
            is_own: true,
        }
    }

    pub(crate) fn size(&self) -> UVec2 {
        size_of_view(&self.view)
    }

    fn write(&self, queue: &Queue, at: UVec2, size: UVec2, premultiplied: &[u8]) {
        let destination = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d {
                x: at.x,
                y: at.y,
                z: 0,
            },
            ..self.view.texture().as_image_copy()
        };
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * size.x),
            ..Default::default()
        };
        queue.write_texture(destination, premultiplied, rows, extent(size));
    }
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}

/// The textures of a draw call, ready for its shader.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub(crate) group: BindGroup,
    pub(crate) slots: [SlotUniform; SLOTS],
}

#[derive(Debug)]
pub(crate) struct Textures {
    by_id: BTreeMap<TextureId, Texture>,
    /// Fills the slots whose texture is gone.
    stand_in: Texture,
    layout: BindGroupLayout,
    /// By the textures, and the one that is being drawn into.
    groups: HashMap<([TextureId; SLOTS], Option<TextureId>), Bound>,
    pub(crate) side_limit: u32,
}

impl Textures {
    pub(crate) fn new(device: &Device, queue: &Queue, layout: &BindGroupLayout) -> Self {
        let white = Texture::blank(device, UVec2::ONE);
        white.write(queue, UVec2::ZERO, UVec2::ONE, &[255; 4]);
        Self {
            by_id: [(TextureId::WHITE, white)].into(),
            stand_in: Texture::blank(device, UVec2::ONE),
            layout: layout.clone(),
            groups: HashMap::new(),
            side_limit: device.limits().max_texture_dimension_2d,
        }
    }

    pub(crate) fn adopt(&mut self, id: TextureId, texture: &wgpu::Texture) {
        let view = texture.create_view(&Default::default());
        self.groups.clear();
        self.by_id.insert(
            id,
            Texture {
                view,
                is_own: false,
            },
        );
    }

    /// A texture that may be drawn into or patched.
    pub(crate) fn own(&self, id: TextureId) -> Option<&Texture> {
        self.by_id.get(&id).filter(|texture| texture.is_own)
    }

    pub(crate) fn prepare(
        &mut self,
        device: &Device,
        queue: &Queue,
        change: &TextureChange,
        stats: &mut Stats,
    ) {
        match change {
            TextureChange::Create { id, bitmap } => {
                self.create(device, *id, bitmap.size(), stats);
                self.patch(queue, *id, UVec2::ZERO, bitmap, stats);
            }
            TextureChange::CreateBlank { id, size } => self.create(device, *id, *size, stats),
            TextureChange::Patch { id, at, bitmap } => self.patch(queue, *id, *at, bitmap, stats),
            TextureChange::Release { .. } => {}
        }
    }

    fn create(&mut self, device: &Device, id: TextureId, size: UVec2, stats: &mut Stats) {
        self.release(id);
        let side_limit = self.side_limit;
        if size.max_element() > side_limit {
            stats.error.get_or_insert(TextureTooLarge {
                id,
                size,
                side_limit,
            });
        } else if size.min_element() > 0 {
            self.by_id.insert(id, Texture::blank(device, size));
        }
    }

    fn patch(&self, queue: &Queue, id: TextureId, at: UVec2, bitmap: &Bitmap, stats: &mut Stats) {
        let Some(texture) = self.own(id) else { return };
        if bitmap.fits(at, texture.size()) && !bitmap.bytes().is_empty() {
            texture.write(queue, at, bitmap.size(), bitmap.premultiplied().bytes());
            stats.bytes_uploaded += bitmap.bytes().len();
        }
    }

    pub(crate) fn release(&mut self, id: TextureId) {
        self.by_id.remove(&id);
        self.groups.retain(|(ids, _), _| !ids.contains(&id));
    }

    pub(crate) fn bind(
        &mut self,
        device: &Device,
        ids: [TextureId; SLOTS],
        target: Option<TextureId>,
    ) -> Bound {
        // A texture cannot be read while it is drawn into.
        let unreadable = target.filter(|target| ids.contains(target));
        if let Some(bound) = self.groups.get(&(ids, unreadable)) {
            return bound.clone();
        }
        let readable = |id| self.by_id.get(&id).filter(|_| Some(id) != unreadable);
        let bound = self.bind_afresh(device, ids.map(|id| (id, readable(id))));
        if self.groups.len() == MOST_GROUPS {
            self.groups.clear();
        }
        self.groups.insert((ids, unreadable), bound.clone());
        bound
    }

    pub(crate) fn bind_afresh(
        &self,
        device: &Device,
        textures: [(TextureId, Option<&Texture>); SLOTS],
    ) -> Bound {
        let view = |(_, texture): (TextureId, Option<&'_ Texture>)| {
            texture.unwrap_or(&self.stand_in).view.clone()
        };
        let views = textures.map(view);
        let slot = |(id, texture): (TextureId, Option<&Texture>)| SlotUniform {
            size: texture.map_or(UVec2::ZERO, Texture::size).as_vec2().into(),
            id: id.to_bits(),
            reads_linear_light: texture
                .is_some_and(|it| is_linear_light(it.view.texture().format()))
                .into(),
        };
        Bound {
            group: bind_group(
                device,
                &self.layout,
                views.each_ref().map(wgpu::BindingResource::TextureView),
            ),
            slots: textures.map(slot),
        }
    }
}
