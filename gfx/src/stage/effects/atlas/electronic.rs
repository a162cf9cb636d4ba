//! Drawings off a machine's panel, which keep to a grid and move in steps.

use std::f32::consts::TAU;

use downbeat_content::noise::chance;
use glam::{Vec2, vec2};

use super::flipbooks::FRAMES;
use crate::distance_field::DistanceField;

/// A square wave that closes on an arrowhead. It drops out a cycle at a time.
pub fn square_wave(field: &mut DistanceField, frame: usize) {
    const STEPS: usize = 11;
    let weight = [0.03, 0.03, 0.028, 0.026, 0.022, 0.02, 0.016, 0.012][frame];
    let edge = |step: usize| 0.6 - 1.42 * (1.0 - step as f32 / STEPS as f32).powf(1.25);
    let level = |step: usize| {
        let sign = if (step + frame / 2).is_multiple_of(2) { 1.0 } else { -1.0 };
        sign * 0.4 * (1.0 - (step as f32 + 1.0) / STEPS as f32).max(0.0)
    };
    for step in frame.saturating_sub(2) * 2..STEPS {
        let corner = vec2(edge(step + 1), level(step));
        field.block(corner.with_x(edge(step)), corner, weight);
        field.block(corner, corner.with_y(level(step + 1)), weight);
    }
    if frame < 6 {
        field.polygon(&[vec2(0.6, 0.13), vec2(0.86, 0.0), vec2(0.6, -0.13)]);
    }
}

/// A level meter driven into the red. Its bars fall, and leave their peaks hanging.
pub fn level_meter(field: &mut DistanceField, frame: usize) {
    const PEAKS: [usize; 7] = [3, 5, 8, 10, 7, 4, 2];
    for (bar, peak) in PEAKS.into_iter().enumerate() {
        let fallen = frame.saturating_sub(1) as f32 * (0.15 + 0.06 * chance(bar, 3));
        let lit = (peak as f32 * (1.0 - fallen)) as usize;
        let segment = |row: usize| vec2((bar as f32 - 3.0) * 0.235, row as f32 * 0.15 - 0.78);
        let half = Vec2::X * 0.045;
        for row in 0..lit {
            field.block(segment(row) - half, segment(row) + half, 0.048);
        }
        let held = segment(peak - frame / 4);
        field.block(held - half * 1.7, held + half * 1.7, 0.016);
    }
}

/// A sequencer's sixteen steps in a ring, which go out in turn.
pub fn step_ring(field: &mut DistanceField, frame: usize) {
    const STEPS: usize = 16;
    let radius = 0.66 + 0.04 * (frame / 2) as f32;
    let mut steps = Vec::new();
    for step in (0..STEPS).filter(|step| (step * 7) % STEPS + 5 >= frame * 5 / 2) {
        let out = Vec2::from_angle(step as f32 / STEPS as f32 * TAU);
        let (along, across) = (out * if step % 4 == 0 { 0.1 } else { 0.055 }, out.perp() * 0.09);
        let corners = [along + across, along - across, -along - across, across - along];
        steps.push(corners.map(|corner| out * radius + corner).to_vec());
    }
    field.fill(&steps);
    let weight = 0.018 * (1.0 - frame as f32 / FRAMES as f32);
    field.trace(8, |along| {
        (Vec2::from_angle((along + 0.0625) * TAU) * (radius - 0.17)).extend(weight)
    });
}

pub fn record(field: &mut DistanceField) {
    field.field(|point| {
        let radius = point.length();
        let is_sheen = point.x * point.y > 0.25 * radius * radius;
        let groove = if is_sheen { (radius - 0.58).abs() - 0.03 } else { 1.0 };
        (0.82 - radius).min((radius - 0.31).abs() - 0.035).min(radius - 0.08).min(groove)
    });
}

pub fn pads(field: &mut DistanceField) {
    for (pad, size) in [0.22, 0.1, 0.22, 0.1, 0.22, 0.22, 0.22, 0.22, 0.1].into_iter().enumerate() {
        let middle = (vec2((pad % 3) as f32, (pad / 3) as f32) - 1.0) * 0.56;
        field.block(middle, middle, size);
    }
}
