//! Draws each program's ratio of run times as a bar.

use anyhow::Result;
use plotters::prelude::*;
use std::path::Path;

const WIDTH: u32 = 760;
const ROW_HEIGHT: u32 = 15;
const MARGINS: u32 = 70;
const LEAD: RGBColor = RGBColor(52, 110, 170);
const LOSS: RGBColor = RGBColor(200, 80, 60);

/// The scale is logarithmic, and bars start at 1, so that a loss points the other way.
pub fn draw(file: &Path, peer: &str, mut ratios: Vec<(String, f64)>, greatest: f64) -> Result<()> {
    ratios.sort_by(|a, b| a.1.total_cmp(&b.1));
    let least = ratios.first().map_or(1.0, |&(_, ratio)| ratio).min(1.0) * 0.9;
    let height = MARGINS + ROW_HEIGHT * ratios.len() as u32;
    let page = SVGBackend::new(file, (WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    let speeds = (least..greatest).log_scale().with_key_points(vec![0.5, 1.0, 2.0, 3.0, 5.0, 10.0]);
    let rows = (0..ratios.len().saturating_sub(1)).into_segmented();
    let mut chart = ChartBuilder::on(&page)
        .margin(14)
        .x_label_area_size(40)
        .y_label_area_size(110)
        .build_cartesian_2d(speeds, rows)?;
    let name = |row: &SegmentValue<usize>| match *row {
        SegmentValue::CenterOf(row) => ratios[row].0.clone(),
        _ => String::new(),
    };
    chart
        .configure_mesh()
        .disable_y_mesh()
        .label_style(("sans-serif", 14))
        .x_desc(format!("Vivace's speed over {peer}'s"))
        .x_label_formatter(&|ratio| format!("{ratio}×"))
        .y_labels(ratios.len())
        .y_label_formatter(&name)
        .draw()?;
    chart.draw_series(ratios.iter().enumerate().map(|(row, &(_, ratio))| {
        let corners = [(1.0, SegmentValue::Exact(row)), (ratio, SegmentValue::Exact(row + 1))];
        let mut bar = Rectangle::new(corners, if ratio < 1.0 { LOSS } else { LEAD }.filled());
        bar.set_margin(2, 2, 0, 0);
        bar
    }))?;
    Ok(page.present()?)
}
