use std::path::Path;
use std::sync::LazyLock;

use updraft_cartridge::ram_map;
use updraft_formats::pack::Kind;
use updraft_geometry::{DrawList, reference};
use updraft_island::{Island, LandArt, Light, Sky};
use updraft_landscape::{Detail, Landscape, Load, Outlook, Vantage, View, Viewport};
use updraft_math::{Mat3, Vec2, Vec3};
use updraft_pack::{Directory, Fetched, HostShelf, STOCK_BYTES, Stock};
use updraft_world::terrain::Terrain;

static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| updraft_baker::pack::bake(Path::new("../../..")).unwrap());

/// One island, and all that is kept between its frames.
pub struct Rig {
    pub name: &'static str,
    pub light: Light,
    pub sky: Sky,
    /// What the budget is told that frames take.
    pub load: f32,
    terrain: Terrain<'static>,
    close_up_offset: u32,
    art: LandArt<'static>,
    stock: Box<Stock>,
    room: Vec<u8>,
    vantage: Vantage,
    list: Vec<u64>,
}

impl Rig {
    pub fn all() -> impl Iterator<Item = Self> {
        let directory = Directory::parse(&PACK).unwrap();
        let art = LandArt::parse(directory.find(Kind::Art, LandArt::ENTRY).unwrap().of(&PACK));
        directory.all().iter().filter(|entry| entry.is(Kind::Island)).map(move |entry| Self {
            name: entry.stem(),
            light: Light::Day,
            sky: Sky::Clear,
            load: 0.0,
            terrain: Terrain::new(Island::parse(entry.of(&PACK)).unwrap()),
            close_up_offset: directory.find(Kind::CloseUp, entry.stem()).unwrap().offset.get(),
            art: art.unwrap(),
            stock: Box::default(),
            room: vec![0; STOCK_BYTES],
            vantage: Vantage::default(),
            list: vec![0; ram_map::list_words()],
        })
    }

    /// Empties the stock, which is the worst that a cut can find.
    pub fn forget(&mut self) {
        *self.stock = Stock::default();
    }

    pub fn island(&self) -> &Island<'static> {
        self.terrain.island()
    }

    /// Where its buildings are.
    pub fn solids_m(&self) -> Vec<Vec2> {
        let place = |solid: &updraft_island::Solid| {
            Vec2::new(solid.centre[0].get().into(), solid.centre[1].get().into())
        };
        self.terrain
            .island()
            .solids
            .iter()
            .map(|it| place(it) * updraft_island::PROP_UNIT_M)
            .collect()
    }

    /// A camera that looks a little down, from some metres above the ground.
    pub fn view(&self, place_m: Vec2, above_m: f32, heading_rad: f32, viewport: Viewport) -> View {
        let rotation = Mat3::from_rotation_z(heading_rad) * Mat3::from_rotation_x(-0.15);
        View::new(
            place_m.extend(self.terrain.height_m(place_m)) + Vec3::Z * above_m,
            rotation,
            viewport,
        )
    }

    pub fn draw(&mut self, view: &View, is_hurried: bool) -> Fetched {
        let (island, detail) = (self.terrain.island(), Detail::FULL);
        self.stock.frame(&mut HostShelf { pack: &PACK, room: &mut self.room }, |supply| {
            let landscape = Landscape {
                island,
                close_up_offset: self.close_up_offset,
                supply,
                art: &self.art,
                view,
                above_ground_m: view.eye_m().z - self.terrain.height_m(view.eye_m().truncate()),
                time_s: 0.0,
                outlook: &Outlook::new(island, view, self.light, self.sky),
                glades: &[],
                wash: Default::default(),
                is_map: false,
                is_hurried,
                detail,
                load: Load { drawing: self.load, cpu: 0.0 },
                depth_range_m: Default::default(),
            };
            let mut list = DrawList::new(&mut self.list);
            let painting = landscape.begin(&mut list, &mut self.vantage);
            landscape.enter(&mut list);
            for pass in updraft_landscape::Pass::ALL {
                landscape.paint(&mut list, pass, &painting, &mut self.vantage);
            }
            landscape.draw_precipitation(&mut list, Vec3::X * 5.0, view.forward() * 50.0);
            landscape.draw_flare(&mut list);
            assert!(list.finish().complete);
        })
    }

    /// The RDP's commands for the last frame.
    pub fn commands(&self) -> Vec<u64> {
        let mut stream = vec![0; ram_map::stream_words()];
        let counts = reference::run(&self.list, &[&PACK, &self.room], &mut stream);
        stream.truncate(counts.words as usize);
        stream
    }
}
