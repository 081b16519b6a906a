//! The report as dist/bench.json.

use serde_json::{Value, json};

use crate::figures::Figures;
use crate::recording::Captured;
use crate::{LEAST_CAREER_TRIANGLES, Report, latency, rates};

impl Report {
    /// The text of dist/bench.json.
    pub fn json(&self) -> String {
        let mut top = json!({
            "method": "CPU and RSP emulated in ares, RDP modelled; nothing is from a console",
            "capture_every_steps": self.every.get(),
            "flights": self.flights.iter().map(flight).collect::<Value>(),
            "rdp_findings": self.findings,
        });
        if let Some(triangles) = self.career_triangles() {
            top["career_triangles_median"] = triangles.into();
            top["met"]["career_triangles_median"] = (triangles >= LEAST_CAREER_TRIANGLES).into();
        }
        if let Some(fields) = self.latency_fields {
            top["input_to_picture_fields"] = fields.into();
            top["met"]["input_to_picture_fields"] = (fields <= latency::MOST_FIELDS).into();
        }
        for path in ["rsp", "reference", "libdragon"] {
            let Some(rate) = rates::slowest(&self.rates, path) else { continue };
            top[format!("{path}_triangles_per_s")] = rate.triangles_per_s.into();
            top[format!("{path}_share_drawn")] = rounded(rate.share_drawn()).into();
            if path == "rsp" {
                let is_met = rate.triangles_per_s > rates::LEAST_RSP_PER_S;
                top["met"]["rsp_triangles_per_s"] = is_met.into();
            }
        }
        format!("{top:#}\n")
    }
}

fn flight(figures: &Figures) -> Value {
    let mut flight = json!({
        "name": figures.name,
        "is_course": figures.is_course,
        "median_frame": frame(&figures.median_frame),
        "worst_frame": frame(&figures.worst_frame),
    });
    for figure in figures.headline.iter().chain(&figures.detail) {
        flight[figure.key] = figure.digits().parse().unwrap_or_default();
        if let Some(is_met) = figure.is_met() {
            flight["met"][figure.key] = is_met.into();
        }
    }
    flight
}

fn frame(Captured { step, work, assumptions, timeline, .. }: &Captured) -> Value {
    let materials = work.materials.iter().map(|(material, tally)| {
        json!({
            "modes": format!("{:016X}", material.modes),
            "combiner": format!("{:016X}", material.combiner),
            "triangles": tally.triangles,
            "covering_triangles": tally.covering_triangles,
            "rectangles": tally.rectangles,
            "spans": tally.spans,
            "pixels": tally.pixels,
            "ms": rounded(tally.ms(material, *assumptions)),
        })
    });
    json!({
        "step": step,
        "ms": rounded(work.ms(*assumptions)),
        "frame_ms": rounded(timeline.ms()),
        "loaded_bytes": work.loaded_bytes,
        "materials": materials.collect::<Value>(),
    })
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
