//! Shots fired on a solution, and flown a sixtieth of a second at a time as the game flies them.

use core::f32::consts::{FRAC_PI_2, PI};

use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::ballistics::{
    Aim, Arc, GRAVITY_MPS2, Motion, NoSolution, Projectile, Shot, Solution, Solver, Target, vacuum,
};

const CASES: usize = 10_000;
const STEP_S: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
struct Case {
    shell: Projectile,
    muzzle_m: Vec3,
    speed_mps: f32,
    wind_mps: Vec3,
    target: Motion,
}

fn between(random: &mut fastrand::Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

fn level(random: &mut fastrand::Rng, least: f32, most: f32) -> Vec3 {
    (Vec2::from_angle(between(random, -PI, PI)) * between(random, least, most)).extend(0.0)
}

impl Case {
    /// A target up to 3 km away, and a speed that may or may not reach it.
    fn random(random: &mut fastrand::Rng, most_drag_per_m: f32) -> Self {
        let muzzle_m = level(random, 0.0, 2000.0).with_z(between(random, 0.0, 300.0));
        let offset_m = level(random, 1.0, 3000.0).with_z(between(random, -300.0, 300.0));
        Self {
            shell: Projectile::shell(20.0, between(random, 0.0, most_drag_per_m)),
            muzzle_m,
            speed_mps: between(random, 40.0, 340.0),
            wind_mps: level(random, 0.0, 15.0),
            target: Motion { position_m: muzzle_m + offset_m, velocity_mps: Vec3::ZERO },
        }
    }

    fn solver(&self) -> Solver {
        Solver::new(self.shell, self.muzzle_m, self.speed_mps, &self.target)
    }

    fn solve(&self) -> Result<Solution, NoSolution> {
        self.solver().finish(&self.wind_mps, &self.target)
    }

    /// How far from the target a shot passes through its height. One that is nearly level there
    /// has no such place to speak of, and is judged by how near it passes.
    fn miss_m(&self, arc: &Arc) -> f32 {
        let mut shot = Shot::fire(self.shell, self.muzzle_m, arc.aim.velocity_mps());
        // The path is the same whichever steps are looked at, which a test below shows.
        let last_s = (arc.time_s / STEP_S).floor() * STEP_S;
        let [before_m, after_m] = [last_s, last_s + STEP_S].map(|time_s| {
            shot.fly_to(time_s, &self.wind_mps);
            shot.now().position_m - self.target.at(time_s)
        });
        let way_m = after_m - before_m;
        if way_m.z.abs() > 0.05 * way_m.length() {
            (before_m - way_m * (before_m.z / way_m.z)).length()
        } else {
            before_m.reject_from(way_m).length()
        }
    }
}

/// The worst miss over both arcs of `count` cases that are in range.
fn worst_miss_m(
    count: usize,
    mut make: impl FnMut() -> Case,
    solve: impl Fn(&Case) -> Result<Solution, NoSolution>,
) -> f32 {
    let (mut solved, mut worst_m) = (0, 0.0f32);
    while solved < count {
        let case = make();
        match solve(&case) {
            Ok(Solution { low, high }) => {
                assert!(low.time_s <= high.time_s * 1.001, "{case:?}");
                assert_eq!([low.aim.speed_mps, high.aim.speed_mps], [case.speed_mps; 2]);
                let misses_m = [case.miss_m(&low), case.miss_m(&high)];
                assert!(misses_m.iter().all(|miss_m| miss_m.is_finite()), "{case:?}");
                worst_m = misses_m.into_iter().fold(worst_m, f32::max);
                solved += 1;
            }
            Err(NoSolution::OutOfRange { least_speed_mps, .. }) => {
                assert!(least_speed_mps.is_none_or(|least| least > case.speed_mps), "{case:?}");
            }
            Err(error) => panic!("{error}: {case:?}"),
        }
    }
    println!("worst miss: {worst_m} m");
    worst_m
}

#[test]
fn in_a_vacuum_both_arcs_land_within_a_quarter_of_a_metre() {
    let random = &mut fastrand::Rng::with_seed(1);
    let closed_form =
        |case: &Case| vacuum::solve(case.speed_mps, 20.0, case.target.position_m - case.muzzle_m);
    assert!(worst_miss_m(CASES, || Case::random(random, 0.0), closed_form) < 0.25);
}

#[test]
fn in_drag_and_wind_both_arcs_land_within_a_metre() {
    let random = &mut fastrand::Rng::with_seed(2);
    assert!(worst_miss_m(CASES, || Case::random(random, 0.001), Case::solve) < 1.0);
}

#[test]
fn a_moving_target_is_led() {
    let random = &mut fastrand::Rng::with_seed(3);
    let make = || {
        let mut case = Case::random(random, 0.0005);
        case.target.velocity_mps = level(random, 2.0, 15.0);
        case
    };
    assert!(worst_miss_m(500, make, Case::solve) < 1.0);
}

#[test]
fn the_least_speed_and_the_greatest_range_are_the_true_limits() {
    let random = &mut fastrand::Rng::with_seed(4);
    let mut refused = 0;
    while refused < 300 {
        let case = Case::random(random, 0.0006);
        let Err(NoSolution::OutOfRange { least_speed_mps, greatest_range_m }) = case.solve() else {
            continue;
        };
        refused += 1;
        let least_mps = least_speed_mps.unwrap();
        let at_speed = |share: f32| Case { speed_mps: least_mps * share, ..case }.solve();
        assert!(at_speed(1.001).is_ok() && at_speed(0.999).is_err(), "{case:?}");
        let offset_m = case.target.position_m - case.muzzle_m;
        let at_range = |share: f32| {
            let level_m = offset_m.truncate().normalize() * greatest_range_m * share;
            let position_m = case.muzzle_m + level_m.extend(offset_m.z);
            Case { target: Motion { position_m, ..case.target }, ..case }.solve()
        };
        if greatest_range_m > 100.0 {
            assert!(at_range(0.99).is_ok() && at_range(1.01).is_err(), "{case:?}");
        }
    }
}

#[test]
fn a_solution_takes_few_steps() {
    let random = &mut fastrand::Rng::with_seed(5);
    let mut counts: Vec<_> = (0..500)
        .map(|_| {
            let case = Case::random(random, 0.0004);
            let mut solver = case.solver();
            (1..).find(|_| solver.step(&case.wind_mps, &case.target).is_some()).unwrap()
        })
        .collect();
    counts.sort_unstable();
    println!("steps: median {}, most {}", counts[250], counts[499]);
    assert!(counts[250] < 45 && counts[499] < 150);
}

#[test]
fn the_path_does_not_depend_on_how_it_is_stepped() {
    let wind_mps = vec3(4.0, -9.0, 0.0);
    let mut stepped = Shot::fire(Projectile::shell(8.0, 0.0008), Vec3::ZERO, vec3(50., 200., 150.));
    let mut leapt = stepped;
    (1..=1200_u16).for_each(|step| stepped.fly_to(f32::from(step) * STEP_S, &wind_mps));
    leapt.fly_to(1200.0 * STEP_S, &wind_mps);
    assert_eq!(stepped, leapt);
}

#[test]
fn level_ground_gives_the_textbooks_answers() {
    let (speed_mps, range_m, g) = (150.0_f32, 1700.0, GRAVITY_MPS2);
    let Solution { low, high } = vacuum::solve(speed_mps, 12.0, vec3(-range_m, 0.0, 0.0)).unwrap();
    let angle_rad = 0.5 * (range_m * g / (speed_mps * speed_mps)).asin();
    for (arc, angle_rad) in [(low, angle_rad), (high, FRAC_PI_2 - angle_rad)] {
        let rise_mps = speed_mps * angle_rad.sin();
        let Aim { bearing_rad, elevation_rad, .. } = arc.aim;
        for (actual, expected) in [
            (bearing_rad, FRAC_PI_2),
            (elevation_rad, angle_rad),
            (arc.peak_m, rise_mps * rise_mps / (2.0 * g)),
            (arc.time_s, 2.0 * rise_mps / g),
            (arc.fall_mps, (2.0 * g * arc.peak_m).sqrt()),
            (arc.energy_j, 6.0 * speed_mps * speed_mps),
            (vacuum::level_range_m(speed_mps, angle_rad), range_m),
        ] {
            assert!((actual / expected - 1.0).abs() < 1e-5, "{actual} is not {expected}");
        }
    }
}

#[test]
fn without_air_the_solver_agrees_with_the_closed_form() {
    let shell = Projectile::shell(5.0, 0.0);
    let offsets_m = [vec3(300.0, 400.0, -50.0), vec3(0.0, 40.0, 200.0), Vec3::Z * 200.0, -Vec3::Z];
    for offset_m in offsets_m {
        let exact = vacuum::solve(100.0, 5.0, offset_m).unwrap();
        let solver = Solver::new(shell, Vec3::ZERO, 100.0, &offset_m);
        let found = solver.finish(&Vec3::X, &offset_m).unwrap();
        for (exact, found) in [(exact.low, found.low), (exact.high, found.high)] {
            assert!((exact.aim.elevation_rad - found.aim.elevation_rad).abs() < 1e-4, "{offset_m}");
            assert!((exact.peak_m - found.peak_m).abs() < 0.05, "{offset_m}");
            assert!((exact.energy_j / found.energy_j - 1.0).abs() < 1e-3, "{offset_m}");
        }
    }
}

#[test]
fn a_target_overhead_is_hit_going_up_and_coming_down() {
    let Solution { low, high } = vacuum::solve(100.0, 1.0, Vec3::Z * 200.0).unwrap();
    assert_eq!([low.aim.elevation_rad, high.aim.elevation_rad], [FRAC_PI_2; 2]);
    assert!(low.fall_mps < 0.0 && (low.fall_mps + high.fall_mps).abs() < 1e-3);
    let too_high = vacuum::solve(50.0, 1.0, Vec3::Z * 200.0);
    assert!(matches!(too_high, Err(NoSolution::OutOfRange { greatest_range_m: 0.0, .. })));
}

#[test]
fn nonsense_is_refused_with_a_reason() {
    let good = Case::random(&mut fastrand::Rng::with_seed(6), 0.001);
    let target_at = |position_m| Case { target: Motion { position_m, ..good.target }, ..good };
    let mut cases = vec![target_at(good.muzzle_m), Case { speed_mps: 0.0, ..good }];
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        cases.extend([
            Case { speed_mps: bad, ..good },
            Case { shell: Projectile::shell(bad, 0.001), ..good },
            Case { shell: Projectile::shell(1.0, bad), ..good },
            Case { wind_mps: Vec3::Y * bad, ..good },
            target_at(Vec3::splat(bad)),
        ]);
    }
    for case in cases {
        assert!(matches!(case.solve(), Err(NoSolution::Invalid(_))), "{case:?}");
    }
}

#[test]
fn extreme_questions_get_true_answers_or_none() {
    let random = &mut fastrand::Rng::with_seed(7);
    let mut unsettled = 0;
    for _ in 0..300 {
        let mut case = Case::random(random, 0.0);
        case.shell.drag_per_m = 10.0_f32.powf(between(random, -4.0, -1.3));
        let offset_m = (case.target.position_m - case.muzzle_m) * random.f32().powi(4).max(1e-3);
        (case.muzzle_m, case.target.position_m) = (Vec3::ZERO, offset_m);
        match case.solve() {
            Ok(it) => assert!(case.miss_m(&it.low).max(case.miss_m(&it.high)) < 1.0, "{case:?}"),
            Err(NoSolution::OutOfRange { greatest_range_m, .. }) => {
                assert!(greatest_range_m < 1.02 * offset_m.truncate().length(), "{case:?}");
            }
            Err(_) => unsettled += 1,
        }
    }
    assert!(unsettled < 6, "{unsettled}");
}
