//! The lanes themselves: their ground, beat lines, trigger, bursts and key caps.

use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{
    BeatLine, Direction, Flash, FlashKind, LaneScene, Look, Playfield, ReadoutPlace, View,
};
use ratatui::layout::Rect;

use crate::art::mix;
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, FAINT, Sheet, bold};

const BURST_SECONDS: f32 = 0.18;

pub struct Road {
    /// Where notes travel, with an edge column on either side of each lane.
    area: Rect,
    caps: Rect,
    /// From one lane to the next.
    pitch: u16,
    trigger: u16,
    /// The way from the trigger to the far edge: -1 is up the screen.
    away: i16,
    /// From the trigger to just out of sight.
    rows: u16,
    chosen: Playfield,
}

impl Road {
    pub fn new(mut area: Rect, pitch: u16, look: &Look) -> Self {
        let chosen = look.playfield;
        let raised = (chosen.hit_line - Playfield::HIT_LINE) * f32::from(area.height);
        let behind = (1.0 + raised).round() as u16;
        let (caps, trigger, away) = match look.direction {
            Direction::Down => (area.cut_bottom(3), area.bottom() - 1 - behind, -1),
            Direction::Up => (area.cut_top(3), area.y + behind, 1),
        };
        Self { area, caps, pitch, trigger, away, rows: area.height - behind, chosen }
    }

    /// The rows of a lane that no cover hides.
    pub fn open_lane(&self, lane: u8) -> Rect {
        let [near, far] = self.covered_rows();
        let mut lane = self.lane(lane);
        let near = if near > 0 { near + 1 + self.area.height - self.rows } else { 0 };
        let [top, bottom] = if self.away < 0 { [far, near] } else { [near, far] };
        lane.cut_top(top);
        lane.cut_bottom(bottom);
        lane
    }

    /// How many the near cover takes, and the far one.
    fn covered_rows(&self) -> [u16; 2] {
        let covers = [self.chosen.near_cover, self.chosen.far_cover];
        covers.map(|share| (share * f32::from(self.rows - 1)).ceil() as u16)
    }

    pub fn lane(&self, lane: u8) -> Rect {
        let x = self.area.x + 1 + u16::from(lane) * self.pitch;
        Rect { x, width: self.pitch - 1, ..self.area }
    }

    /// The top of a note that is one row thick, in eighths of a row from the top of the screen. It
    /// fills the trigger's row exactly when it is due, and is just out of sight at 1.
    pub fn eighths(&self, ahead: f32) -> i32 {
        let travel = f32::from(self.rows) * 8.0 * f32::from(self.away);
        i32::from(self.trigger) * 8 + (ahead.clamp(-2.0, 2.0) * travel).round() as i32
    }

    /// The row that holds most of such a note, if it is in sight.
    pub fn row(&self, ahead: f32) -> Option<u16> {
        let row = u16::try_from((self.eighths(ahead) + 4).div_euclid(8)).ok()?;
        (self.area.y..self.area.bottom()).contains(&row).then_some(row)
    }

    /// That of a read-out, or so many rows `further` from the trigger.
    pub fn row_of(&self, place: ReadoutPlace, further: i16) -> u16 {
        // On a tall screen the nearest place stays within a glance of the trigger.
        let rows =
            (f32::from(self.rows + 1).min(place.ahead() * 108.0) * place.ahead() + 0.01) as i16;
        self.beyond_trigger(rows + further)
    }

    fn beyond_trigger(&self, rows: i16) -> u16 {
        self.trigger.saturating_add_signed(self.away * rows)
    }

    /// Each edge's column, with the first of `glyphs` for the left one and the last for the right.
    fn edges(&self, glyphs: [char; 3]) -> impl Iterator<Item = (u16, char)> {
        let (left, right) = (self.area.x, self.area.right() - 1);
        let glyph = move |x| glyphs[usize::from(x > left) + usize::from(x == right)];
        (left..=right).step_by(self.pitch.into()).map(move |x| (x, glyph(x)))
    }

    /// All that lies under the notes.
    pub fn pave(&self, sheet: &mut Sheet, scene: &LaneScene, view: &View) {
        sheet.fill(self.area.union(self.caps), DEEP);
        for (x, glyph) in self.edges(['┃', '│', '┃']) {
            let shade = if glyph == '┃' { mix(FAINT, DUSK, 0.3) } else { mix(DEEP, FAINT, 0.6) };
            sheet.rule(Rect { x, width: 1, ..self.area }, glyph, shade);
        }
        let [near, far] = self.covered_rows();
        for rows in (1..=near).chain(self.rows - far..self.rows) {
            let line = self.area.inset(1, 0).on_row(self.beyond_trigger(rows as i16));
            sheet.rule(line, '░', FAINT);
        }
        for (lane, key) in (0..).zip(&scene.keys) {
            let own = self.chosen.lane_colour(lane, scene.row());
            let glow = stepped(key.lit, 2.0);
            for rows in (1..=4).filter(|_| glow > 0.0) {
                let shade = mix(DEEP, own, glow * (0.2 - 0.04 * f32::from(rows)));
                sheet.fill(self.lane(lane).on_row(self.beyond_trigger(rows)), shade);
            }
            let slot = self.lane(lane).on_row(self.trigger);
            sheet.fill(slot, mix(DEEP, own, 0.14 + 0.16 * glow));
            sheet.rule(slot, '━', mix(DEEP, own, 0.7));
        }
        for line in scene.lines.iter().filter(|_| self.chosen.beat_lines) {
            self.beat_line(sheet, line);
        }
        let shade = mix(MAGENTA, LIMELIGHT, stepped(view.pulse.throb, 3.0) * 0.8);
        sheet.mark(self.area.x, self.trigger, '▐', shade);
        sheet.mark(self.area.right() - 1, self.trigger, '▌', shade);
        for flash in scene.flashes.iter().filter(|flash| flash.age < BURST_SECONDS) {
            self.burst(sheet, flash, view.look.reduced_motion);
        }
    }

    /// A bar crosses the road. A beat only notches its edges, which keeps the lanes clear.
    fn beat_line(&self, sheet: &mut Sheet, line: &BeatLine) {
        let row = self.row(line.ahead).filter(|&y| line.ahead > 0.0 && y != self.trigger);
        let Some(y) = row else { return };
        if line.starts_bar {
            let third = (self.eighths(line.ahead) + 4) as usize % 8 * 3 / 8;
            sheet.rule(
                self.area.inset(1, 0).on_row(y),
                ['▔', '─', '▁'][third],
                mix(FAINT, DUSK, 0.5),
            );
        } else {
            for (x, glyph) in self.edges(['┠', '┼', '┨']) {
                sheet.mark(x, y, glyph, mix(FAINT, DUSK, 0.3));
            }
        }
    }

    /// A flare in the trigger, and sparks that climb the lane's edges, clear of the notes.
    fn burst(&self, sheet: &mut Sheet, flash: &Flash, is_subdued: bool) {
        let slot = self.lane(flash.lane).on_row(self.trigger);
        let (shade, sparks) = match flash.kind {
            FlashKind::Hit { grade, .. } => (palette::grade(grade), ['✦', '•', '·']),
            FlashKind::Sustained | FlashKind::Rolled => (GOLD, ['•', '·', '·']),
            FlashKind::Collected => (CYAN, ['◆', '◇', '·']),
            _ => return sheet.rule(slot, '×', MAGENTA),
        };
        let step = ((flash.age / BURST_SECONDS * 3.0) as usize).min(2);
        let flare = [mix(shade, LIMELIGHT, 0.7), mix(shade, DEEP, 0.3), mix(shade, DEEP, 0.62)];
        if is_subdued {
            return sheet.rule(slot, '━', shade);
        }
        sheet.fill(slot, flare[step]);
        for x in [slot.x - 1, slot.right()] {
            sheet.mark(x, self.beyond_trigger(step as i16 + 1), sparks[step], shade);
        }
    }

    pub fn keys(&self, sheet: &mut Sheet, scene: &LaneScene) {
        for (lane, key) in (0..).zip(&scene.keys) {
            let own = self.chosen.lane_colour(lane, scene.row());
            let (face, letter) = if key.lit > 0.5 { (own, DEEP) } else { (FAINT, own) };
            let mut cap = Rect { y: self.caps.y, height: 3, ..self.lane(lane) };
            sheet.rule(cap.cut_top(1), '▄', face);
            sheet.rule(cap.cut_bottom(1), '▀', face);
            sheet.fill(cap, face);
            sheet.text(cap, &key.label, bold(letter).centred());
        }
        if scene.notes.iter().any(|note| note.is_prop()) {
            let behind = self.lane(scene.hero.lane).on_row(self.beyond_trigger(-1));
            sheet.text(behind, if self.away < 0 { "▲" } else { "▼" }, bold(LIMELIGHT).centred());
        }
    }
}

/// `amount` from 0 to 1, in so many steps.
fn stepped(amount: f32, steps: f32) -> f32 {
    (amount * steps).round() / steps
}
