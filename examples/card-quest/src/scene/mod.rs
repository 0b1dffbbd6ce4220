//! A map, and all that moves on it.

mod crabs;
mod guide;
mod places;
mod walker;

use crabs::Crabs;
use guide::Guide;
use kelapa::app::{Error, STEP};
use kelapa::atlas::{Atlas, FrameId};
use kelapa::resolution::View;
use kelapa::script::Variables;
use kelapa::tiled::{Camera, LayerId, Map, MapRenderer, Obstacles, Rule, Sprite};
use kelapa::tilemap_collision::{Grid, Outside};
use kelapa::{Affine2, Assets, Filter, Flip, Rect, Vec2, assets::Lease};
use places::Places;
use walker::Walker;

#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) name: String,
    pub(crate) walker: Walker,
    pub(crate) guide: Guide,
    pub(crate) places: Places,
    pub(crate) obstacles: Grid,
    pub(crate) camera: Camera,
    crabs: Crabs,
    map: Map,
    renderer: MapRenderer,
    /// The layer that sprites stand among.
    things: LayerId,
    sprites: Vec<Sprite>,
    /// Holds the map's pictures.
    pub(crate) lease: Lease,
}

impl Scene {
    pub(crate) fn load(name: &str, assets: &mut Assets) -> Result<Self, Error> {
        let lease = assets.lease();
        let (map, renderer) = Assets::under(assets, lease, |assets| {
            assets.load_map(&format!("maps/{name}.tmx"))
        })?;
        let rules = [
            Rule::all().with_property("solid", true),
            Rule::layer("things"),
        ];
        let mut obstacles = Obstacles::new(&map, &rules, Outside::Solid)?.into_grid();
        let walker = Walker::new(&assets.atlas)?;
        Ok(Self {
            name: name.into(),
            guide: Guide::new(walker.body),
            walker,
            places: Places::of(&map, &assets.atlas)?,
            crabs: Crabs::new(&assets.atlas, &map, &mut obstacles)?,
            obstacles,
            camera: Camera {
                bounds: Some(map.bounds()),
                ..Camera::new(Rect::ZERO)
            },
            things: map.layer_id("things")?,
            sprites: Vec::new(),
            renderer,
            map,
            lease,
        })
    }

    pub(crate) fn music(&self) -> Option<&str> {
        self.map.properties.get("music")?.as_str()
    }

    pub(crate) fn arrival(&self, name: &str) -> Result<Vec2, Error> {
        let object = self
            .map
            .object(name)
            .ok_or_else(|| format!("the map `{}` has no arrival `{name}`", self.name))?;
        Ok(Rect::at(object.position, object.size).center())
    }

    /// What the hero lands on does not count as walked into.
    pub(crate) fn put_hero(&mut self, feet: Vec2) {
        self.guide.stop();
        self.walker.put_at(feet);
        self.walker.step_out_of(&self.obstacles);
        self.places.entered(self.walker.area(), None);
    }

    /// The way from the hero to a point of the view, in design units.
    pub(crate) fn heading_to(&mut self, pointer: Vec2, view: &View) -> Vec2 {
        let way = self.point_under(pointer, view) - self.walker.feet();
        if way.length() > 3.0 { way } else { Vec2::ZERO }
    }

    pub(crate) fn press_at(&mut self, pointer: Vec2, view: &View) {
        let point = self.point_under(pointer, view);
        self.guide.press(point);
    }

    fn point_under(&mut self, pointer: Vec2, view: &View) -> Vec2 {
        self.aim(view, self.walker.feet());
        self.camera.to_map(pointer)
    }

    /// Gives the script of the place that the hero has walked into.
    pub(crate) fn step(
        &mut self,
        heading: Vec2,
        variables: &Variables,
    ) -> Result<Option<&str>, Error> {
        self.places.follow(variables, &mut self.obstacles)?;
        let step = self.guide.step(
            self.walker.body,
            heading,
            walker::SPEED * STEP,
            &self.obstacles,
        )?;
        self.walker.step(step, &self.obstacles);
        self.crabs.step(self.walker.feet(), &self.obstacles)?;
        self.renderer.advance(STEP);
        let script = self.places.entered(self.walker.area(), self.guide.tap);
        if script.is_some() {
            self.guide.stop();
        }
        Ok(script)
    }

    fn aim(&mut self, view: &View, center: Vec2) {
        self.camera.center = center;
        self.camera.viewport = view.visible;
        self.camera.to_target = view.to_screen();
    }

    pub(crate) fn draw(&mut self, view: &View, blend: f32, assets: &mut Assets) {
        let atlas = &assets.atlas;
        let (frame, feet, flip) = self.walker.pose(blend);
        let others = self
            .places
            .figures()
            .chain(self.crabs.poses(self.renderer.time, blend));
        self.sprites.clear();
        self.sprites
            .extend(others.filter_map(|(frame, feet)| sprite(atlas, frame, feet, Flip::NONE)));
        self.sprites.extend(sprite(atlas, frame, feet, flip));

        self.aim(view, feet);
        assets.list.add_rect(
            view.visible,
            view.to_screen(),
            self.map.background.unwrap_or_default(),
        );
        self.renderer.draw_with_sprites(
            &self.map,
            &self.camera,
            self.things,
            &self.sprites,
            &mut assets.list,
        );
    }
}

/// A frame that stands with the middle of its bottom edge just below `feet`.
fn sprite(atlas: &Atlas, frame: FrameId, feet: Vec2, flip: Flip) -> Option<Sprite> {
    let picture = atlas.picture(frame)?.clone();
    let corner = feet - picture.size * Vec2::new(0.5, 1.0) + Vec2::Y * 3.0;
    let transform = Affine2::from_translation(corner) * flip.transform(picture.size);
    Some(Sprite {
        picture,
        transform,
        y: feet.y,
        paint: Filter::Nearest.into(),
    })
}
