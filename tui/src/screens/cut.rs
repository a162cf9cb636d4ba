//! Layout by cutting pieces off a rectangle. A piece is never larger than what it is cut from.

use ratatui::layout::Rect;

pub trait Cut {
    fn cut_top(&mut self, rows: u16) -> Rect;
    fn cut_bottom(&mut self, rows: u16) -> Rect;
    fn cut_left(&mut self, columns: u16) -> Rect;
    fn cut_right(&mut self, columns: u16) -> Rect;
    /// The centred part of at most this size.
    fn middle(self, width: u16, height: u16) -> Rect;
    fn inset(self, columns: u16, rows: u16) -> Rect;
    /// The same columns, on one row of the screen.
    fn on_row(self, y: u16) -> Rect;
}

impl Cut for Rect {
    fn cut_top(&mut self, rows: u16) -> Rect {
        let piece = Self { height: rows.min(self.height), ..*self };
        (self.y, self.height) = (piece.bottom(), self.height - piece.height);
        piece
    }

    fn cut_bottom(&mut self, rows: u16) -> Rect {
        let kept = self.cut_top(self.height.saturating_sub(rows));
        std::mem::replace(self, kept)
    }

    fn cut_left(&mut self, columns: u16) -> Rect {
        let piece = Self { width: columns.min(self.width), ..*self };
        (self.x, self.width) = (piece.right(), self.width - piece.width);
        piece
    }

    fn cut_right(&mut self, columns: u16) -> Rect {
        let kept = self.cut_left(self.width.saturating_sub(columns));
        std::mem::replace(self, kept)
    }

    fn middle(self, width: u16, height: u16) -> Rect {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self { x, y, width, height }
    }

    fn inset(self, columns: u16, rows: u16) -> Rect {
        self.middle(self.width.saturating_sub(2 * columns), self.height.saturating_sub(2 * rows))
    }

    fn on_row(self, y: u16) -> Rect {
        Self { y, height: 1, ..self }
    }
}
