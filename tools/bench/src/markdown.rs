//! The report as the tables of docs/inside/benchmark.md.

use crate::figures::{Figure, Figures};
use crate::recording::Captured;
use crate::{LEAST_CAREER_TRIANGLES, Report, latency, rates};

type Row = Vec<String>;

impl Report {
    /// The figures. One that misses its target is bold and marked with a cross.
    pub fn markdown(&self) -> String {
        let mut parts = vec![self.by_flight(|it| &it.headline), self.extremes()];
        if let Some(triangles) = self.career_triangles() {
            let figure = marked(triangles.to_string(), Some(triangles >= LEAST_CAREER_TRIANGLES));
            let least = LEAST_CAREER_TRIANGLES;
            parts.push(format!(
                "Triangles in the median frame of all courses: {figure} (≥ {least}).\n"
            ));
        }
        if let Some(fields) = self.latency_fields {
            let most = latency::MOST_FIELDS;
            let fields = marked(fields.to_string(), Some(fields <= most));
            parts.push(format!("Fields from pad read to changed picture: {fields} (≤ {most}).\n"));
        }
        if !self.rates.is_empty() {
            let heading = ["Path", "Scene", "Submitted", "Drawn", "Triangles a second"];
            let rows = self.rates.iter().map(|rate| {
                let is_met =
                    (rate.path == "rsp").then_some(rate.triangles_per_s > rates::LEAST_RSP_PER_S);
                vec![
                    rate.path.clone(),
                    rate.scene.clone(),
                    rate.submitted.to_string(),
                    format!("{:.0}%", rate.share_drawn() * 100.0),
                    marked(rate.triangles_per_s.to_string(), is_met),
                ]
            });
            parts.push(table(heading.map(String::from).into(), rows));
        }
        parts.join("\n")
    }

    /// Where the RDP's time goes in each flight's median and worst frames.
    pub fn materials(&self) -> String {
        let frames = self.flights.iter().flat_map(|flight| {
            [("median", &flight.median_frame), ("worst", &flight.worst_frame)].map(
                |(which, frame)| {
                    let (step, ms) = (frame.step, frame.rdp_ms());
                    format!(
                        "## {}, {which}: step {step}, {ms:.2} ms\n\n{}",
                        flight.name,
                        by_material(frame)
                    )
                },
            )
        });
        frames.collect::<Vec<_>>().join("\n")
    }

    /// The least and the most of each lesser figure.
    fn extremes(&self) -> String {
        let count = self.flights.first().map_or(0, |flight| flight.detail.len());
        let rows = (0..count).filter_map(|index| {
            let figures =
                || self.flights.iter().map(|flight| (&flight.detail[index], &flight.name));
            let least = figures().min_by(|a, b| a.0.value.total_cmp(&b.0.value))?.0;
            let (most, name) = figures().max_by(|a, b| a.0.value.total_cmp(&b.0.value))?;
            let name = if most.value > least.value { name.clone() } else { String::new() };
            let digits = marked(most.digits(), most.is_met());
            Some(vec![most.heading.into(), target(most), least.digits(), digits, name])
        });
        table(["Figure", "Target", "Least", "Most", "In"].map(String::from).into(), rows)
    }

    fn by_flight(&self, figures: fn(&Figures) -> &Vec<Figure>) -> String {
        let row = |first: &str, flight, cell: fn(&Figure) -> String| -> Row {
            [first.to_owned()].into_iter().chain(figures(flight).iter().map(cell)).collect()
        };
        let Some(any) = self.flights.first() else { return String::new() };
        let targets = row("Target", any, target);
        let rows = self.flights.iter().map(|flight| {
            row(&flight.name, flight, |figure| marked(figure.digits(), figure.is_met()))
        });
        table(row("Flight", any, |figure| figure.heading.into()), [targets].into_iter().chain(rows))
    }
}

fn by_material(Captured { work, assumptions, .. }: &Captured) -> String {
    let usual = *assumptions;
    let mut materials: Vec<_> =
        work.materials.iter().map(|it| (it.1.ms(it.0, usual), it)).collect();
    materials.sort_by(|a, b| b.0.total_cmp(&a.0));
    let drawn = materials.into_iter().map(|(ms, (material, tally))| {
        let words = [material.modes, material.combiner].map(|word| format!("{word:016X}"));
        let counts = [
            tally.triangles,
            tally.covering_triangles,
            tally.rectangles,
            tally.spans,
            tally.pixels,
        ];
        let cells = [material.to_string(), format!("{ms:.2}")].into_iter();
        cells.chain(counts.map(|count| count.to_string())).chain(words).collect()
    });
    let loads = format!("{} loads, {} bytes", work.loads, work.loaded_bytes);
    let others = [(loads, work.load_ms()), ("syncs and settings".into(), work.command_ms())];
    let others = others.map(|(what, ms)| vec![what, format!("{ms:.2}")]);
    let heading = [
        "Material",
        "ms",
        "Triangles",
        "Covering",
        "Rectangles",
        "Spans",
        "Pixels",
        "Modes",
        "Combiner",
    ];
    table(heading.map(String::from).into(), drawn.chain(others))
}

fn target(figure: &Figure) -> String {
    figure.target.map(|most| format!("≤ {most}")).unwrap_or_default()
}

fn marked(text: String, is_met: Option<bool>) -> String {
    if is_met == Some(false) { format!("**{text}** ✗") } else { text }
}

/// Padded, so that it reads well in a terminal too.
fn table(heading: Row, rows: impl Iterator<Item = Row>) -> String {
    let mut rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Row| {
        let cells = row.iter().map(String::as_str).chain(std::iter::repeat(""));
        let cells = cells.zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
