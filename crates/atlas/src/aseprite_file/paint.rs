//! The layers of a frame, blended into one picture.

use super::blend::{blend, times};
use super::sprite::Sprite;
use crate::Limits;
use alloc::{borrow::Cow, collections::BTreeMap, vec, vec::Vec};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::loader::decompress;
use core::fmt::Display;
use kelapa_core::{Bitmap, IVec2, UVec2};
use kelapa_source::Diagnostic;

type Result<T> = core::result::Result<T, Diagnostic>;

// The flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
// The flags of a file.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// Deflate makes no more than so many bytes of one.
const MOST_INFLATED: usize = 1032;
/// All cels together may have the pixels of so many of the largest pages.
const MOST_PAGES: u64 = 4;

/// Paints the frames of a sprite, which it takes in order.
pub(super) struct Painter<'a> {
    file: &'a str,
    sprite: &'a Sprite<'a>,
    /// The opacity of each layer, with that of its groups. One that is hidden has 0.
    opacities: Vec<u8>,
    palette: [[u8; 4]; 256],
    bytes_a_pixel: usize,
    /// The pixels of the tilesets that have been needed.
    tilesets: BTreeMap<u32, Vec<u8>>,
    limit: u64,
    pixels_so_far: u64,
}

/// Where and how a cel is painted.
struct Brush<'a> {
    layer: &'a LayerChunk<'a>,
    corner: IVec2,
    opacity: u8,
}

impl<'a> Painter<'a> {
    pub(super) fn new(file: &'a str, sprite: &'a Sprite<'a>, limits: Limits) -> Self {
        Self {
            file,
            sprite,
            opacities: opacities(sprite),
            palette: [[0; 4]; 256],
            bytes_a_pixel: sprite.header.color_depth.pixel_size().unwrap_or(4),
            tilesets: BTreeMap::new(),
            limit: u64::from(limits.side).pow(2).saturating_mul(MOST_PAGES),
            pixels_so_far: 0,
        }
    }

    pub(super) fn paint(&mut self, index: usize, canvas: &mut Bitmap) -> Result<()> {
        let sprite = self.sprite;
        let frame = &sprite.frames[index];
        for (&place, &color) in &frame.palette {
            self.palette[usize::from(place)] = color;
        }
        // A cel's z-index moves it by so many layers, and breaks a tie.
        let mut cels: Vec<&CelChunk<'_>> = frame.cels.values().collect();
        cels.sort_by_key(|cel| {
            (
                i32::from(cel.layer_index) + i32::from(cel.z_index),
                cel.z_index,
            )
        });
        for mut cel in cels {
            let layer_index = usize::from(cel.layer_index);
            let Some(layer) = sprite.layers.get(layer_index) else {
                return Err(self.fault(index, "has a cel on a layer that is not there"));
            };
            if let CelContent::LinkedCel { frame_position } = cel.content {
                let other = sprite.frames.get(usize::from(frame_position));
                let linked = other.and_then(|other| other.cels.get(&cel.layer_index));
                cel =
                    linked.ok_or_else(|| self.fault(index, "links to a cel that is not there"))?;
            }
            let brush = Brush {
                layer,
                corner: IVec2::new(cel.x.into(), cel.y.into()),
                opacity: times(cel.opacity, self.opacities[layer_index]),
            };
            if brush.opacity > 0 {
                self.paint_cel(index, &cel.content, &brush, canvas)?;
            }
        }
        Ok(())
    }

    fn paint_cel(
        &mut self,
        frame: usize,
        content: &CelContent<'a>,
        brush: &Brush<'_>,
        canvas: &mut Bitmap,
    ) -> Result<()> {
        match *content {
            CelContent::Image(ref image) => {
                let size = UVec2::new(image.width.into(), image.height.into());
                let length = self.spend(area(size))? * self.bytes_a_pixel;
                let pixels = match image.compressed {
                    true => inflate(image.data, length).map(Cow::Owned),
                    false => image.data.get(..length).map(Cow::Borrowed),
                };
                let pixels = pixels.ok_or_else(|| self.fault(frame, "has damaged pixels"))?;
                self.stamp(&pixels, brush, size, canvas, |at| {
                    Some((at.y * size.x + at.x) as usize)
                });
                Ok(())
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                data,
                ..
            } => {
                let size = UVec2::new(width.into(), height.into());
                let cells = inflate(data, self.spend(area(size))? * 4);
                let cells = cells.ok_or_else(|| self.fault(frame, "has a damaged tilemap"))?;
                self.paint_tiles(frame, &cells, size, brush, canvas)
            }
            _ => Err(self.fault(frame, "has a cel of an unknown kind")),
        }
    }

    fn paint_tiles(
        &mut self,
        frame: usize,
        cells: &[u8],
        size: UVec2,
        brush: &Brush<'_>,
        canvas: &mut Bitmap,
    ) -> Result<()> {
        let id = brush.layer.tileset_index.unwrap_or(0);
        let Some(tileset) = self.sprite.tilesets.get(&id) else {
            return Err(self.fault(frame, "has a tilemap with no tileset"));
        };
        let tile_size = UVec2::new(tileset.width.into(), tileset.height.into());
        if !self.tilesets.contains_key(&id) {
            let Some(tiles) = &tileset.tiles else {
                return Err(self.fault(frame, "has a tileset that is in another file"));
            };
            let count = self.spend(area(tile_size) * u64::from(tileset.number_of_tiles))?;
            let pixels = inflate(tiles.data, count * self.bytes_a_pixel);
            let pixels = pixels.ok_or_else(|| self.fault(frame, "has a damaged tileset"))?;
            self.tilesets.insert(id, pixels);
        }
        self.spend(area((size * tile_size).min(canvas.size())))?;

        let (cells, _) = cells.as_chunks();
        // The tiles lie one under another. A cell's top three bits mirror x, mirror y and transpose.
        let source = |at: UVec2| {
            let cell = at / tile_size;
            let bits = u32::from_le_bytes(cells[(cell.y * size.x + cell.x) as usize]);
            let mirrors = [bits >> 31 & 1 == 1, bits >> 30 & 1 == 1];
            let mut within = at % tile_size;
            within = UVec2::select(mirrors.into(), tile_size - 1 - within, within);
            if bits >> 29 & 1 == 1 {
                within = UVec2::new(within.y, within.x);
            }
            let tile = u64::from(bits & 0x1fff_ffff) * area(tile_size);
            let index = tile + u64::from(within.y * tile_size.x + within.x);
            index
                .try_into()
                .ok()
                .filter(|_| within.cmplt(tile_size).all())
        };
        self.stamp(&self.tilesets[&id], brush, size * tile_size, canvas, source);
        Ok(())
    }

    /// Blends a cel of this size into the canvas. `source` gives the index among `pixels` of each of
    /// its points.
    fn stamp(
        &self,
        pixels: &[u8],
        brush: &Brush<'_>,
        size: UVec2,
        canvas: &mut Bitmap,
        source: impl Fn(UVec2) -> Option<usize>,
    ) {
        let canvas_size = canvas.size().as_ivec2();
        let first = brush.corner.max(IVec2::ZERO);
        let end = brush.corner.saturating_add_unsigned(size).min(canvas_size);
        let has_clear_index = brush.layer.flags.bits() & BACKGROUND == 0;
        let clear_index = self.sprite.header.transparent_index;
        let target = canvas.pixels_mut();
        for y in first.y..end.y {
            for x in first.x..end.x {
                let index = source((IVec2::new(x, y) - brush.corner).as_uvec2());
                let stored = index.and_then(|index| pixels.chunks(self.bytes_a_pixel).nth(index));
                let color = match stored {
                    Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
                    Some(&[grey, alpha]) => [grey, grey, grey, alpha],
                    Some(&[index]) if has_clear_index && index == clear_index => continue,
                    Some(&[index]) => self.palette[usize::from(index)],
                    _ => continue,
                };
                let under = &mut target[y as usize * canvas_size.x as usize + x as usize];
                *under = blend(*under, color, brush.opacity, brush.layer.blend_mode);
            }
        }
    }

    /// Counts pixels against the limit, and gives their number back.
    fn spend(&mut self, pixels: u64) -> Result<usize> {
        self.pixels_so_far = self.pixels_so_far.saturating_add(pixels);
        // Whatever the limit, their bytes have to be countable.
        if self.pixels_so_far > self.limit || pixels > (usize::MAX / 8) as u64 {
            let message = format_args!("the cels are past the limit of {} pixels", self.limit);
            return Err(Diagnostic::limit(self.file, message));
        }
        Ok(pixels as usize)
    }

    fn fault(&self, frame: usize, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.file, format_args!("frame {frame} {message}"))
    }
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

fn inflate(data: &[u8], length: usize) -> Option<Vec<u8>> {
    if length / MOST_INFLATED > data.len() {
        return None;
    }
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).ok()?;
    Some(bytes)
}

fn opacities(sprite: &Sprite<'_>) -> Vec<u8> {
    // The opacity of each group round the present layer.
    let mut groups = Vec::<u8>::new();
    let of_layer = |layer: &LayerChunk<'_>| {
        let is_group = layer.layer_type == LayerType::Group;
        let needed_flag = if is_group {
            GROUPS_HAVE_OPACITY
        } else {
            LAYERS_HAVE_OPACITY
        };
        let own = match layer.flags.bits() & (VISIBLE | REFERENCE) {
            VISIBLE if sprite.header.flags & needed_flag == 0 => u8::MAX,
            VISIBLE => layer.opacity,
            _ => 0,
        };
        groups.truncate(layer.child_level.into());
        let opacity = times(own, groups.last().copied().unwrap_or(u8::MAX));
        groups.push(opacity);
        opacity
    };
    sprite.layers.iter().map(of_layer).collect()
}
