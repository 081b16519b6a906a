//! Baked meshes and ground.

use proptest::collection::vec;
use proptest::prelude::*;
use updraft_geometry::{
    GroundVertex, Style, Transform, Vertex, bake_ground_into, bake_mesh_into, mesh_pieces,
};
use updraft_math::{Mat3, Vec3, vec3};

use crate::support::{aligned, draw, seeded};

fn chunk(cells: u8) -> Vec<u8> {
    let places = (0..=cells).flat_map(|row| (0..=cells).map(move |column| (column, row)));
    let vertices: Vec<_> =
        places.map(|(column, row)| GroundVertex { column, row, height: 16, morph: -100 }).collect();
    let stride = u16::from(cells) + 1;
    let firsts = (0..stride * (stride - 1)).filter(|first| first % stride < stride - 1);
    let triangles: Vec<_> = firsts
        .flat_map(|at| [[at, at + 1, at + stride + 1], [at, at + stride + 1, at + stride]])
        .collect();
    let mut baked = Vec::new();
    bake_ground_into(&vertices, &triangles, &mut baked);
    baked
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_baked_mesh_draws_its_triangles_in_order(
        positions in vec((-90..90_i16, -90..90_i16), 1..150),
        picks in vec(any::<[prop::sample::Index; 3]>(), 0..200),
    ) {
        let vertices: Vec<_> = (0..).zip(positions).map(|(index, (x, y))| {
            Vertex { position: [x, y, 100], colour: [index, 1, 2, 3], texel: [y, x], ..Vertex::default() }
        }).collect();
        let index = |pick: prop::sample::Index| u16::try_from(pick.index(vertices.len())).unwrap();
        let triangles: Vec<_> = picks.iter().map(|picks| picks.map(index)).collect();
        let (mut baked, mut room) = (Vec::new(), Vec::new());
        bake_mesh_into(&vertices, &triangles, &mut baked);
        let baked = aligned(&baked, &mut room);

        let transform = Transform::new(Mat3::IDENTITY, Vec3::ZERO);
        let together = draw(&[baked], |list| {
            list.transform(&transform);
            list.mesh(baked, Style::TEXTURED);
        });
        let in_pieces = draw(&[baked], |list| {
            list.transform(&transform);
            mesh_pieces(baked, 1500).for_each(|piece| list.mesh(piece, Style::TEXTURED));
        });
        prop_assert!(mesh_pieces(baked, 1500).all(|piece| piece.len() <= 1500));
        prop_assert_eq!(&together, &in_pieces);
        let one_by_one = triangles.iter().flat_map(|triangle| draw(&[], |list| {
            list.transform(&transform);
            list.triangles(&triangle.map(|index| vertices[usize::from(index)]), &[[0, 1, 2]], Style::TEXTURED);
        }));
        prop_assert_eq!(together, one_by_one.collect::<Vec<_>>());
    }
}

#[test]
fn ground_is_placed_textured_and_shaded_by_distance() {
    let mut room = Vec::new();
    let baked = aligned(&chunk(8), &mut room);
    let drawn = draw(&[&[0; 8], baked], |list| {
        // From 40 m above column 116 and row 216, with columns 100 to 132 filling the screen.
        let matrix = Mat3::from_diagonal(vec3(2.5, 2.5, -0.5));
        list.transform(&Transform::new(matrix, vec3(-290.0, -540.0, 48.0)));
        list.ground_detail(0.8, 160.0);
        list.ground(baked, 100, 200, 2, Style::TEXTURED | Style::CULL_BACK);
    });
    assert_eq!(drawn.len(), 128);
    assert_eq!(
        drawn.iter().map(|it| it.doubled_area().abs()).sum::<f64>().round(),
        2.0 * 320.0 * 240.0
    );
    let place = [50.0, 200.0];
    let sample = drawn.iter().find(|it| it.distance_to(place) == 0.0).unwrap().sample(place);
    assert_eq!(sample.shade, Some([153.0, 153.0, 153.0, 255.0]));
    let [s, t] = sample.texel.unwrap();
    assert!((s - 80.0).abs() < 0.01 && (t - 512.0 / 6.0).abs() < 0.01, "{s} {t}");
}

#[test]
fn a_morph_moves_ground_and_meshes_along_their_third_axis() {
    let mut room = Vec::new();
    let baked = aligned(&chunk(1), &mut room);
    let corners = |z, morph| {
        [[0, 0], [9, 0], [0, 9]].map(|[x, y]| Vertex {
            position: [x, y, z],
            morph,
            ..Vertex::default()
        })
    };
    let drawn = |step, lift_m, (z, morph)| {
        draw(&[&[0; 8], baked], |list| {
            list.morph(step);
            list.transform(&Transform::new(Mat3::IDENTITY, Vec3::Z * lift_m));
            list.ground(baked, 0, 0, 3, Style::DEPTH);
            list.triangles(&corners(z, morph), &[[0, 1, 2]], Style::DEPTH);
        })
    };
    assert_eq!(drawn(-0.25, 0.0, (30, -20)).len(), 3);
    assert_eq!(drawn(-0.25, 0.0, (30, -20)), drawn(0.0, 25.0, (10, 77)));
}

#[test]
fn ground_is_compact() {
    // 36 vertices and 50 triangles, then 81 and 128, with padding and repeated rows.
    assert_eq!([chunk(5).len(), chunk(8).len()], [336, 784]);
}

#[test]
#[should_panic(expected = "names a vertex beyond the 1 given")]
fn a_missing_vertex_is_refused() {
    bake_mesh_into(&[Vertex::default()], &[[0, 0, 1]], &mut Vec::new());
}
