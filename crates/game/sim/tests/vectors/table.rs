//! Reads the files.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fmt};

use updraft_math::{Mat3, Vec2, Vec3, vec2};
use updraft_sim::craft::{Air, Weight};

pub struct Row {
    place: String,
    cells: HashMap<String, String>,
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.place)
    }
}

impl Row {
    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).unwrap_or_else(|| panic!("{self}: no column {column}"))
    }

    pub fn number(&self, column: &str) -> f32 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{self}: {column} is not a number"))
    }

    pub fn count(&self, column: &str) -> u32 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{self}: {column} is not a count"))
    }

    pub fn flag(&self, column: &str) -> bool {
        self.number(column) != 0.0
    }

    /// Three columns, with `*` in `columns` standing for the axis.
    pub fn vector(&self, columns: &str) -> Vec3 {
        ["x", "y", "z"].map(|axis| self.number(&columns.replace('*', axis))).into()
    }

    pub fn weight(&self) -> Weight {
        match self.text("pilot").to_lowercase().as_str() {
            "light" => Weight::Light,
            "medium" => Weight::Medium,
            "heavy" => Weight::Heavy,
            other => panic!("{self}: no pilot is called {other}"),
        }
    }

    pub fn stick(&self) -> Vec2 {
        vec2(self.number("stick_x"), self.number("stick_y"))
    }

    pub fn air(&self) -> Air {
        Air::moving(self.vector("wind_*_mps"))
    }

    /// Checks the distance from three columns, and returns it.
    pub fn expect_near(&self, columns: &str, actual: Vec3, tolerance: f32) -> f32 {
        let error = actual.distance(self.vector(columns));
        assert!(error <= tolerance, "{self}: {columns} is {actual}, {error} from the reference");
        error
    }

    pub fn expect_axes(&self, rotation: Mat3, tolerance: f32) {
        self.expect_near("forward_*", rotation.y_axis, tolerance);
        self.expect_near("right_*", rotation.x_axis, tolerance);
    }

    pub fn expect(&self, column: &str, actual: f32, tolerance: f32) {
        let expected = self.number(column);
        let error = (actual - expected).abs();
        assert!(error <= tolerance, "{self}: {column} is {actual}, not {expected}");
    }

    pub fn expect_vector(&self, columns: &str, actual: Vec3) {
        for (axis, actual) in ["x", "y", "z"].into_iter().zip(actual.to_array()) {
            let column = columns.replace('*', axis);
            self.expect(&column, actual, 1e-4 + 1e-5 * self.number(&column).abs());
        }
    }
}

pub fn rows(file: &str) -> Vec<Row> {
    let package = PathBuf::from(".");
    // Cargo runs tests in the package, but people give paths from the top of the workspace.
    let chosen = env::var_os("UPDRAFT_VECTORS").filter(|folder| !folder.is_empty());
    let folder = chosen.map_or(package.join("tests/vectors"), |folder| {
        let from_top = package.join("../../..").join(&folder);
        if from_top.is_dir() { from_top } else { folder.into() }
    });
    let path = folder.join(file);
    let reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(&path);
    let mut reader = reader.unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    let row = |(cells, line): (csv::Result<_>, usize)| {
        let place = format!("{file}:{line}");
        Row { cells: cells.unwrap_or_else(|cause| panic!("{place}: {cause}")), place }
    };
    let rows: Vec<_> = reader.deserialize().zip(2..).map(row).collect();
    assert!(!rows.is_empty(), "{} has no rows", path.display());
    rows
}

/// Flies each scenario of a file whose inputs hold from one row to the next. `step` is given the
/// row in force and the number of the step. `check` returns the error of position.
pub fn fly_scenarios<Craft>(
    file: &str,
    start: impl Fn(&Row) -> Craft,
    step: impl Fn(&mut Craft, &Row, u32),
    check: impl Fn(&Craft, &Row) -> f32,
) {
    for flight in rows(file).chunk_by(|_, next| next.count("step") > 0) {
        flight[0].expect("step", 0.0, 0.0);
        let mut craft = start(&flight[0]);
        let mut worst_m = check(&craft, &flight[0]);
        for (row, next) in flight.iter().zip(&flight[1..]) {
            (row.count("step")..next.count("step")).for_each(|at| step(&mut craft, row, at));
            worst_m = worst_m.max(check(&craft, next));
        }
        let name = flight[0].text("scenario");
        println!("{file}, {name}: at most {worst_m:.4} m from the reference");
    }
}
