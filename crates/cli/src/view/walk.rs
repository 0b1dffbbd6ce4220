//! A body that walks a map.

use super::{trail::Trail, values};
use kelapa::app::{Error, Keys};
use kelapa::resolution::View;
use kelapa::tiled::{Camera, Cover, Layer, Map, MapRenderer, Obstacles, Rule};
use kelapa::tilemap_collision::{Body, Contacts, FixedVec, SparseGrid, TileSource};
use kelapa::{Assets, Color, InputEvent, Insets, Phase, Rect, Vec2};
use std::collections::BTreeSet;

const CELLS_A_SECOND: f32 = 6.0;
/// What map makers call the things that are in the way.
const SOLID_WORDS: [&str; 8] = [
    "block", "collid", "collis", "obstacle", "solid", "wall", "zhangai", "zhezhao",
];
const SOLID_PROPERTIES: [&str; 6] = [
    "blocked",
    "collidable",
    "Collidable",
    "collides",
    "solid",
    "zhezhao",
];

/// What a reload keeps.
#[derive(Clone, Copy)]
pub(super) struct Place {
    position: FixedVec,
    zoom: f32,
}

pub(super) struct Walk {
    map: Map,
    renderer: MapRenderer,
    obstacles: Obstacles<SparseGrid>,
    camera: Camera,
    keys: Keys,
    body: Body,
    contacts: Contacts,
    pointer: Option<Vec2>,
    trail: Trail,
}

fn rule(text: &str) -> Rule {
    let (layer, property) = text.split_once(':').unwrap_or((text, ""));
    let rule = if layer.is_empty() {
        Rule::all()
    } else {
        Rule::layer(layer)
    };
    match property.split_once('=') {
        Some((name, value)) => rule.with_property(name, value),
        None if property.is_empty() => rule,
        None => rule.with_property(property, true),
    }
}

fn sounds_solid(name: &str) -> bool {
    let name = name.to_lowercase();
    SOLID_WORDS.iter().any(|word| name.contains(word))
}

fn guessed_rules(map: &Map) -> Vec<Rule> {
    let mut rules =
        Vec::from(SOLID_PROPERTIES.map(|name| Rule::all().with_property(name, true).optional()));
    let names = |is_wanted: fn(&Layer) -> bool| {
        map.layers
            .iter()
            .filter(|layer| is_wanted(layer))
            .map(|layer| &layer.name)
            .collect::<BTreeSet<_>>()
    };
    // The tiles that LDtk's rules place only dress an IntGrid.
    let mut solid = names(|layer| sounds_solid(&layer.name) && layer.class != "AutoLayer");
    let mut has_solid_values = false;
    for grid in map.tilesets.iter().filter(|tileset| tileset.is_abstract) {
        for value in grid
            .tiles
            .values()
            .filter(|value| sounds_solid(&value.class))
        {
            rules.push(Rule::layer(&grid.name).with_class(&value.class).optional());
            has_solid_values = true;
            // The layer's other values are things like ladders and water.
            solid.remove(&grid.name);
        }
    }
    if solid.is_empty() && !has_solid_values {
        solid = names(values::is_int_grid);
    }
    rules.extend(solid.into_iter().map(|name| Rule::layer(name)));
    let tiled = names(|layer| layer.tiles().is_some());
    rules.extend(
        tiled
            .into_iter()
            .map(|name| Rule::layer(name).cover(Cover::Shapes).optional()),
    );
    rules
}

impl Walk {
    pub(super) fn new(
        map: Map,
        renderer: MapRenderer,
        solid: &[String],
        place: Option<Place>,
    ) -> Result<Self, Error> {
        let rules = if solid.is_empty() {
            guessed_rules(&map)
        } else {
            solid.iter().map(|text| rule(text)).collect()
        };
        let obstacles = Obstacles::sparse(&map, &rules)?;
        let size = (obstacles.grid().tile_size().size().to_vec2() * 0.6).ceil();
        let body = Body::new(FixedVec::ZERO, FixedVec::from_vec2(size));
        let camera = Camera {
            bounds: Some(map.bounds()),
            ..Camera::new(Rect::ZERO)
        };
        let mut walk = Self {
            map,
            renderer,
            obstacles,
            camera,
            keys: Keys::default(),
            body,
            contacts: Contacts::NONE,
            pointer: None,
            trail: Trail::default(),
        };
        match place {
            Some(place) => (walk.body.position, walk.camera.zoom) = (place.position, place.zoom),
            None => walk.put_at(walk.map.bounds().center()),
        }
        Ok(walk)
    }

    pub(super) fn place(&self) -> Place {
        Place {
            position: self.body.position,
            zoom: self.camera.zoom,
        }
    }

    /// The point of the map that is under the pointer.
    fn map_point(&self, pointer: Vec2) -> Vec2 {
        self.camera.to_map(pointer)
    }

    fn put_at(&mut self, map_point: Vec2) {
        let center = self
            .obstacles
            .to_map()
            .inverse()
            .transform_point2(map_point);
        self.body.position = FixedVec::from_vec2((center - self.body.size.to_vec2() / 2.0).round());
    }

    pub(super) fn input(&mut self, event: InputEvent) {
        self.keys.input(event);
        match event {
            InputEvent::Wheel { notches, .. } => {
                self.camera.zoom = (self.camera.zoom * 0.8f32.powf(notches.y)).clamp(0.05, 16.0)
            }
            InputEvent::Pointer(pointer) if pointer.phase == Phase::Down => {
                self.put_at(self.map_point(pointer.position));
            }
            InputEvent::Pointer(pointer) => self.pointer = Some(pointer.position),
            _ => {}
        }
    }

    pub(super) fn update(&mut self, dt: f32) {
        let grid = self.obstacles.grid();
        let to_map = self.obstacles.to_map();
        let heading = to_map
            .inverse()
            .transform_vector2(self.keys.direction())
            .normalize_or_zero();
        let step =
            FixedVec::from_vec2(heading * grid.tile_size().size().to_vec2() * CELLS_A_SECOND * dt);
        let moved = grid.slide(self.body, step);
        // A body that starts too deep inside an obstacle to be freed may walk out of it.
        let is_buried =
            moved.contacts.contains(Contacts::STUCK) && moved.position == self.body.position;
        self.body.position = if is_buried {
            self.body.position + step
        } else {
            moved.position
        };
        self.contacts = moved.contacts;
        self.camera
            .follow(to_map.transform_point2(self.body.rect().center()), dt);
        self.renderer.advance(dt);
        self.keys.end_step();
    }

    pub(super) fn draw(&mut self, view: &View, assets: &mut Assets) {
        self.camera.viewport = view.visible;
        self.camera.to_target = view.to_screen();
        assets
            .list
            .fill_target(self.map.background.unwrap_or(Color::rgb(40, 40, 46)));
        assets.draw_map(&self.map, &mut self.renderer, &self.camera);
        values::draw(&self.map, &self.camera, &mut assets.list);
        let transform = self.camera.transform() * self.obstacles.to_map();
        if let Some(pointer) = self.pointer {
            let to_grid = self.obstacles.to_map().inverse();
            let edges = Rect::around(self.map.bounds().transformed(to_grid));
            let goal = to_grid.transform_point2(self.map_point(pointer));
            self.trail
                .aim(self.obstacles.grid(), edges, self.body, goal);
            self.trail.draw(self.body, transform, &mut assets.list);
        }
        let color = if self.contacts == Contacts::NONE {
            Color::rgb(60, 200, 255)
        } else {
            Color::rgb(255, 90, 70)
        };
        assets
            .list
            .add_rect(self.body.rect(), transform, Color::WHITE);
        assets
            .list
            .add_rect(self.body.rect().inset(Insets::all(1.0)), transform, color);
    }
}
