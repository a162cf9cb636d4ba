//! A steady tempo as a straight line through beats, fitted by weighted least squares.

/// In steps.
#[derive(Clone, Copy)]
pub(super) struct SteadyTempo {
    /// The place of beat zero.
    pub start: f64,
    pub period: f64,
}

impl SteadyTempo {
    pub fn place(self, beat: f64) -> f64 {
        self.start + self.period * beat
    }

    /// The number of the beat nearest to `place`.
    pub fn nearest(self, place: f64) -> f64 {
        ((place - self.start) / self.period).round()
    }

    /// How far `place` is from any beat.
    pub fn miss(self, place: f64) -> f64 {
        (place - self.place(self.nearest(place))).abs()
    }
}

/// Of the weights, and of beats `x`, places `y` and their products.
#[derive(Default)]
pub(super) struct Sums([f64; 6]);

impl Sums {
    pub fn add(&mut self, x: f64, y: f64, weight: f64) {
        let terms = [1.0, x, y, x * x, x * y, y * y];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
    }

    /// Needs two different beats.
    pub fn line(&self) -> SteadyTempo {
        let ([weight, x, y, ..], [xx, xy, _]) = (self.0, self.centred());
        let period = xy / xx;
        SteadyTempo { start: (y - period * x) / weight, period }
    }

    /// The sum of the squared distances from the line.
    pub fn error(&self) -> f64 {
        let [xx, xy, yy] = self.centred();
        yy - xy * xy / xx
    }

    fn centred(&self) -> [f64; 3] {
        let [weight, x, y, xx, xy, yy] = self.0;
        [xx - x * x / weight, xy - x * y / weight, yy - y * y / weight]
    }
}
