//! Scratch.
use updraft_formats::island::Island;
use updraft_game::terrain::Terrain;
#[test]
fn map() {
    let ground = updraft_baker::island::bake_ground("../../assets/islands/halcyon.toml").unwrap();
    let terrain = Terrain::new(Island::parse(&ground).unwrap());
    let mut out = String::new();
    for y in 0..512 { for x in 0..512 {
        let p = updraft_math::vec2(x as f32 * 10.0 - 2560.0, y as f32 * 10.0 - 2560.0);
        let h = terrain.height_m(p);
        out += &format!("{} ", if terrain.is_obstructed(p.extend(h), 10.0) { -h-0.01 } else { h });
    } out += "\n"; }
    std::fs::write("/tmp/w/cannon/target/heights.txt", out).unwrap();
}
