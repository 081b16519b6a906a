//! The samples that the hardware has played, and what ares makes of them.

use std::path::Path;

use updraft_ares::Recording;

use crate::support::{GAME, Trial, xtask};

/// `skip to loop` leaves this long, and `cargo xtask wav` goes on for this long afterwards.
const BEFORE_SEAM_S: f32 = 0.5;
const AFTER_SEAM_S: f32 = 5.0;

/// A run's samples, and its reports.
struct Take {
    samples: Recording,
    reports: Vec<String>,
}

impl Take {
    fn of(trial: &mut Trial) -> Self {
        let log = trial.passes();
        let reports = log.lines().filter(|line| line.starts_with("@state ")).map(String::from);
        let samples = Recording::load(&trial.out.join("samples.wav")).unwrap();
        assert!((0.2..0.99).contains(&samples.peak()) && samples.rate_hz >= 22_050);
        Self { samples, reports: reports.collect() }
    }

    fn value(&self, report: usize, key: &str) -> f32 {
        let (_, rest) = self.reports[report].split_once(&format!(" {key}=")).unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    }

    /// So long a part, starting so long after a report.
    fn after(&self, report: usize, delay_s: f32, length_s: f32) -> Recording {
        let start_s = self.value(report, "audio_frames") / self.samples.rate_hz as f32 + delay_s;
        self.samples.part(start_s..start_s + length_s)
    }

    /// The frames that the hardware takes in a second of the console's own clock.
    fn true_rate_hz(&self, [first, last]: [usize; 2]) -> f32 {
        let change = |key| self.value(last, key) - self.value(first, key);
        change("audio_frames") / change("ticks") * 46_875_000.0
    }

    /// Insists that the loop point after a report sounds like the host's, with no gap.
    fn assert_loops(&self, report: usize, tune: &str, folder: &Path) {
        assert!(xtask("wav").arg(tune).arg("--out").arg(folder).output().unwrap().status.success());
        let written = Recording::load(&folder.join(tune).with_extension("wav")).unwrap();
        let seam_s = written.seconds() - AFTER_SEAM_S;
        let heard = self.after(report, BEFORE_SEAM_S - 0.1, 0.4);
        let likeness = heard.likeness_to(&written.part(seam_s - 0.12..seam_s + 0.32));
        assert!(likeness > 0.8, "{tune}'s loop point has a likeness of {likeness}");
        assert!(silences(&heard).is_empty(), "{tune} has a gap");
    }
}

/// Where each silence of 10 ms or more starts and ends, in frames.
fn silences(sound: &Recording) -> Vec<[usize; 2]> {
    let mut end = 0;
    let runs = sound.frames.chunk_by(|a, b| (*a == [0, 0]) == (*b == [0, 0]));
    runs.filter_map(|run| {
        end += run.len();
        (run[0] == [0, 0] && run.len() >= 220).then_some([end - run.len(), end])
    })
    .collect()
}

#[test]
fn the_engine_follows_the_power_alike_on_ntsc_and_pal() {
    let [ntsc, pal] = [&[][..], &["--pal"]].map(|flags| {
        let mut trial = Trial::of("sound-engine.txt", &GAME).with(flags);
        let take = Take::of(&mut trial);
        take.assert_loops(0, "title", &trial.out);

        // Each fast-forward is a gap in the mixing, which must be silence with soft edges.
        let gaps = silences(&take.samples);
        assert!(gaps.len() >= 3);
        for [start, end] in gaps {
            let edges = [start.saturating_sub(1), end].map(|at| take.samples.frames.get(at));
            assert!(edges.into_iter().flatten().flatten().all(|sample| sample.abs() < 600));
        }

        let rate_hz = take.true_rate_hz([1, 3]);
        let speed = rate_hz / take.samples.rate_hz as f32;
        let [idle, full, cruise] =
            [1, 2, 3].map(|report| take.after(report, 0.0, 0.4).pitch_hz(35.0..130.0) * speed);
        assert!(cruise > 1.5 * idle && full > 1.5 * cruise, "{idle}, {cruise} and {full} Hz");

        // ares's own output has gaps wherever it falls behind, which are no part of the sound.
        let mut speaker = Recording::load(&trial.out.join("speaker.wav")).unwrap();
        speaker.frames.retain(|frame| *frame != [0, 0]);
        let end_s = speaker.seconds();
        let heard = speaker.part(end_s - 0.5..end_s - 0.1).pitch_hz(35.0..130.0);
        assert!((heard / cruise - 1.0).abs() < 0.02, "ares played {heard} Hz, not {cruise}");
        eprintln!("{flags:?}: {rate_hz} frames a second; {idle}, {cruise}, {full} Hz; {heard} Hz");
        // The same samples make the music, so its tempo and pitch go with the rate.
        [rate_hz, idle, cruise, full]
    });
    for (ntsc, pal) in ntsc.into_iter().zip(pal) {
        assert!((pal / ntsc - 1.0).abs() < 0.01, "{ntsc} Hz on NTSC, and {pal} Hz on PAL");
    }
}

#[test]
fn the_themes_loop_and_the_variometer_follows_the_climb() {
    let mut trial = Trial::of("sound-themes.txt", &GAME);
    let take = Take::of(&mut trial);
    for (report, tune) in ["gyrocopter", "march", "glider"].into_iter().enumerate() {
        take.assert_loops(report, tune, &trial.out);
    }

    // Some reports fall between beeps, where there is only wind.
    let readings = (3..15).map(|report| {
        let sound = take.after(report, 0.0, 0.04);
        (take.value(report, "climb"), sound.pitch_hz(500.0..1600.0), sound.loudness_db())
    });
    let readings: Vec<_> = readings.collect();
    let loudest_db = readings.iter().map(|reading| reading.2).fold(f32::MIN, f32::max);
    let mut beeps: Vec<_> = readings.iter().filter(|it| it.2 > loudest_db - 1.5).collect();
    beeps.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(beeps.len() >= 4 && beeps[beeps.len() - 1].1 > 1.3 * beeps[0].1, "{readings:?}");
    assert!(beeps.is_sorted_by(|a, b| a.1 < b.1 * 1.03), "{readings:?}");
}
