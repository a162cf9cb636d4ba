//! The lines of `[HitObjects]`: `x,y,time,type,hitSound`, and more by type.

use rosu_map::section::hit_objects::{HitObjectKind, HitObjects, HitObjectsState};
use rosu_map::util::StrExt;
use rosu_map::{DecodeBeatmap, DecodeState, LATEST_FORMAT_VERSION};

use super::FIELD_WIDTH;

const CIRCLE: i32 = 1;
const SLIDER: i32 = 2;
const SPINNER: i32 = 8;
const HOLD: i32 = 128;
const WHISTLE_OR_CLAP: i32 = 2 | 8;
/// osu! drops a slider with more.
const SLIDES_MAX: i32 = 9_000;
/// Measuring a curve is slow, and the editor writes every slider's length. Past these, a slider
/// that gives none has none.
const CURVES_MAX: usize = 32;
const CURVE_BYTES_MAX: usize = 256;

pub(super) struct Object<'a> {
    pub x: i32,
    /// In milliseconds, as written.
    pub time: f64,
    pub shape: ObjectShape,
    /// Whether a taiko player hits the rim.
    pub is_kat: bool,
    pub hit_sound: u8,
    /// `normalSet:additionSet:index:volume:filename`, or as much of it as is written.
    pub hit_sample: &'a str,
}

pub(super) enum ObjectShape {
    Circle,
    /// The length of all its slides together.
    Slider {
        pixels: f64,
    },
    /// A hold or a spinner, which gives its end.
    Until(f64),
}

/// The fields of a line, less its comment.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = if line.contains('/') { line.trim_comment() } else { line };
    line.split([','])
}

/// Nearly all are whole, and those parse faster.
pub(super) fn number(field: &str) -> Option<f64> {
    field.parse::<i32>().map(f64::from).or_else(|_| field.parse_num()).ok()
}

#[derive(Default)]
pub(super) struct Reader {
    curves: usize,
}

impl Reader {
    pub fn read<'a>(&mut self, line: &'a str) -> Option<Object<'a>> {
        let mut fields = fields(line);
        let mut next = || fields.next().and_then(number);
        let (mut x, y, time) = (next()? as i32, next()?, next()?);
        let (kind, sound) = (next()? as i32, next()? as i32);
        let mut hit_sample = None;
        let shape = if kind & CIRCLE != 0 {
            ObjectShape::Circle
        } else if kind & SLIDER != 0 {
            let curve = fields.next()?;
            let slides = Some(number(fields.next()?)? as i32).filter(|&n| n <= SLIDES_MAX)?;
            let written = fields.next().map_or(Some(0.0), number)?;
            let pixels =
                if written > 0.0 { written } else { self.measure(x, y, curve).unwrap_or(0.0) };
            // The sounds of its edges come first.
            fields.nth(1);
            ObjectShape::Slider { pixels: pixels * f64::from(slides.max(1)) }
        } else if kind & SPINNER != 0 {
            // osu! rolls dice for its column. The middle is the same for every player.
            x = FIELD_WIDTH as i32 / 2;
            ObjectShape::Until(next()?)
        } else if kind & HOLD != 0 {
            let end;
            (end, hit_sample) =
                fields.next().map(|it| it.split_once(':').unwrap_or((it, ""))).unzip();
            ObjectShape::Until(end.filter(|end| !end.is_empty()).map_or(Some(time), number)?)
        } else {
            return None;
        };
        let hit_sample = hit_sample.or_else(|| fields.next()).unwrap_or_default();
        let (is_kat, hit_sound) = (sound & WHISTLE_OR_CLAP != 0, sound as u8);
        Some(Object { x, time, shape, is_kat, hit_sound, hit_sample })
    }

    fn measure(&mut self, x: i32, y: f64, curve: &str) -> Option<f64> {
        self.curves += 1;
        if self.curves > CURVES_MAX || curve.len() > CURVE_BYTES_MAX {
            return None;
        }
        let mut state = HitObjectsState::create(LATEST_FORMAT_VERSION);
        HitObjects::parse_hit_objects(&mut state, &format!("{x},{y},0,2,0,{curve},1")).ok()?;
        let HitObjectKind::Slider(mut slider) = state.hit_objects.pop()?.kind else { return None };
        Some(slider.path.curve().dist()).filter(|pixels| pixels.is_finite())
    }
}
