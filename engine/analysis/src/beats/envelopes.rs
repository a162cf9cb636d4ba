//! Reduces sound to a few slow curves, such as spectral flux, so that hours of it fit in memory.

use realfft::num_complex::Complex32;

use crate::curve::{STEPS_PER_SECOND, mean};
use crate::spectrum::Spectrum;

pub(super) const STEPS_PER_CHROMA: usize = 5;
pub(super) const REGISTERS: usize = 4;
/// Where the bass, the middle, the treble and the top start, in hertz.
const REGISTER_EDGES: [usize; REGISTERS] = [0, 150, 600, 2_500];
/// Spectra are taken at this sample rate, whatever the song's.
const RATE: usize = 12_800;
const HOP: usize = RATE / STEPS_PER_SECOND;
/// 40 ms places an attack, and 160 ms tells semitones apart.
const SHORT: usize = 512;
const LONG: usize = 2_048;
/// The bins of a long spectrum up to 3.8 kHz.
const PARTIALS: usize = 608;
/// About -100 dBFS, so that hiss in a pause is not taken for music.
const FLOOR: f32 = 1e-5;

/// Step `n` is centred on `n` × 10 ms.
#[derive(Default)]
pub(super) struct Envelopes {
    /// For each step, how many partials rose, and by what ratio.
    pub novelty: Vec<f32>,
    /// The same in amplitude for each register, where loud drums count for more than soft notes.
    pub punch: [Vec<f32>; REGISTERS],
    /// The amplitude of each register.
    pub level: [Vec<f32>; REGISTERS],
    /// How much of each pitch class sounds, every `STEPS_PER_CHROMA` steps.
    pub chroma: Vec<[f32; 12]>,
    /// How many partials are new, as often. This hears a bowed or sung note that has no attack.
    pub notes: Vec<f32>,
    /// The energy of the signal's slope in each millisecond, which jumps at an attack.
    pub edges: Vec<f32>,
}

impl Envelopes {
    pub fn steps(&self) -> usize {
        self.novelty.len()
    }

    /// Whether new notes ever start. The partials of a drone can beat in strict time.
    pub fn has_notes(&self) -> bool {
        self.notes.iter().filter(|&&partials| partials > 6.0).count() > 8
    }

    /// Whether pitches mostly last 150 ms. Strings score about 0.8, and speech and noise up to 0.5.
    pub fn holds_pitches(&self) -> bool {
        let dot = |a: [f32; 12], b: [f32; 12]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let centred = |chroma: [f32; 12]| {
            let centre = mean(chroma);
            chroma.map(|class| class - centre)
        };
        let correlation = |near: &[[f32; 12]]| {
            let (before, after) = (centred(near[0]), centred(near[3]));
            dot(before, after) / (dot(before, before).sqrt() * dot(after, after).sqrt() + 1e-12)
        };
        mean(self.chroma.windows(4).map(correlation)) > 0.65
    }
}

/// Turns a stream of samples into envelopes.
pub(super) struct EnvelopeListener {
    envelopes: Envelopes,
    sound: Averager,
    slope: Averager,
    last: f32,
    /// Starts half a long window before the next step.
    waiting: Vec<f32>,
    short: Spectrum,
    long: Spectrum,
    /// The first bin of each band, and then the end. Bands are a semitone wide, or one bin.
    bands: Vec<usize>,
    /// The bands' amplitudes one, two and three steps ago.
    before: [Vec<f32>; 3],
    /// The recent peak of the mean band, which makes novelty independent of the volume.
    loudness: f32,
    pitch_classes: Vec<(usize, usize)>,
    /// The amplitudes in the last two long spectra, and room for the louder of each pair.
    partials: [Vec<f32>; 3],
    /// The recent mean of those.
    fullness: f32,
}

impl EnvelopeListener {
    pub fn new(sample_rate: u32) -> Self {
        let next = |&bin: &usize| Some(bin + (bin * 6 / 100).max(1));
        let bands: Vec<_> =
            std::iter::successors(Some(1), next).take_while(|&bin| bin <= SHORT / 2).collect();
        let class = |bin: usize| {
            let semitones = 12.0 * ((bin * RATE) as f32 / LONG as f32 / 27.5).log2();
            (bin, semitones.round() as usize % 12)
        };
        Self {
            envelopes: Envelopes::default(),
            sound: Averager::new(sample_rate, RATE),
            slope: Averager::new(sample_rate, 1_000),
            last: 0.0,
            waiting: vec![0.0; LONG / 2],
            short: Spectrum::new(SHORT),
            long: Spectrum::new(LONG),
            before: std::array::from_fn(|_| vec![0.0; bands.len() - 1]),
            bands,
            loudness: 0.0,
            partials: std::array::from_fn(|_| vec![0.0; PARTIALS]),
            fullness: 0.0,
            pitch_classes: (80 * LONG / RATE..2_000 * LONG / RATE).map(class).collect(),
        }
    }

    pub fn hear(&mut self, samples: &[f32]) {
        self.sound.push(samples.iter().copied(), &mut self.waiting);
        let slope = |&sample: &f32| (sample - std::mem::replace(&mut self.last, sample)).powi(2);
        self.slope.push(samples.iter().map(slope), &mut self.envelopes.edges);
        self.take_steps();
    }

    pub fn finish(mut self) -> Envelopes {
        // Stops short of the end, where a cut would look like an attack.
        self.waiting.extend([0.0; (LONG - SHORT) / 2]);
        self.take_steps();
        self.envelopes
    }

    fn take_steps(&mut self) {
        let mut start = 0;
        while start + LONG <= self.waiting.len() {
            if self.envelopes.steps().is_multiple_of(STEPS_PER_CHROMA) {
                self.measure_pitches(start);
            }
            self.measure_rises(start + (LONG - SHORT) / 2);
            start += HOP;
        }
        self.waiting.drain(..start);
    }

    fn measure_pitches(&mut self, start: usize) {
        let bins = self.long.of(&self.waiting[start..]);
        let mut chroma = [0.0; 12];
        for &(bin, class) in &self.pitch_classes {
            chroma[class] += bins[bin].norm_sqr();
        }
        self.envelopes.chroma.push(chroma.map(f32::sqrt));

        // The louder of two earlier spectra and of the bins either side, so vibrato does not count.
        let [last, earlier, before] = &mut self.partials;
        for ((before, last), earlier) in before.iter_mut().zip(&*last).zip(&*earlier) {
            *before = last.max(*earlier);
        }
        earlier.iter_mut().zip(bins).for_each(|(now, bin)| *now = bin.norm_sqr().sqrt());
        std::mem::swap(last, earlier);
        self.fullness += 0.03 * (last.iter().sum::<f32>() / PARTIALS as f32 - self.fullness);
        let knee = FLOOR + 0.2 * self.fullness;
        let new = |(near, &now): (&[f32], _)| rise(near[0].max(near[1]).max(near[2]), now, knee);
        self.envelopes.notes.push(before.windows(3).zip(&last[1..]).map(new).sum());
    }

    fn measure_rises(&mut self, start: usize) {
        let bins = self.short.of(&self.waiting[start..]);
        let knee = FLOOR + 0.1 * self.loudness;
        let [mut punch, mut level] = [[0.0; REGISTERS]; 2];
        let mut novelty = 0.0;
        let mut register = 0;
        for (band, edges) in self.bands.windows(2).enumerate() {
            if REGISTER_EDGES.get(register + 1).is_some_and(|hz| edges[0] * RATE / SHORT >= *hz) {
                register += 1;
            }
            let now = bins[edges[0]..edges[1]].iter().map(Complex32::norm_sqr).sum::<f32>().sqrt();
            // The louder of two earlier steps, so that beating partials do not count.
            let before = self.before[1][band].max(self.before[2][band]);
            novelty += rise(before, now, knee);
            punch[register] += (now - before).max(0.0);
            level[register] += now;
            self.before[2][band] = now;
        }
        self.before.rotate_right(1);
        let mean = level.iter().sum::<f32>() / self.bands.len() as f32;
        self.loudness = mean.max(self.loudness * 0.998).max(FLOOR);
        self.envelopes.novelty.push(novelty);
        for register in 0..REGISTERS {
            self.envelopes.punch[register].push(punch[register]);
            self.envelopes.level[register].push(level[register]);
        }
    }
}

/// Close to the logarithm of the ratio, but bounded, far cheaper, and deaf well below `knee`.
fn rise(before: f32, now: f32, knee: f32) -> f32 {
    (now - before).max(0.0) / (0.5 * (now + before) + knee)
}

/// Lowers a sample rate by averaging. What aliases still rises when the original does.
struct Averager {
    from: usize,
    to: usize,
    /// Where the next output ends in `sums`, in `to`ths of an input sample.
    end: usize,
    /// The running sum where the last output ended.
    taken: f64,
    sums: Vec<f64>,
}

impl Averager {
    fn new(from: u32, to: usize) -> Self {
        Self { from: from as usize, to, end: from as usize, taken: 0.0, sums: Vec::new() }
    }

    fn push(&mut self, samples: impl Iterator<Item = f32>, out: &mut Vec<f32>) {
        let mut total = 0.0;
        self.sums.clear();
        self.sums.push(0.0);
        self.sums.extend(samples.map(|sample| {
            total += f64::from(sample);
            total
        }));
        let length = (self.sums.len() - 1) * self.to;
        let (unit, scale) = (1.0 / self.to as f64, self.to as f64 / self.from as f64);
        while self.end < length {
            let place = self.end as f64 * unit;
            let index = place as usize;
            let (low, high) = (self.sums[index], self.sums[index + 1]);
            let sum = low + (high - low) * (place - index as f64);
            out.push(((sum - self.taken) * scale) as f32);
            self.taken = sum;
            self.end += self.from;
        }
        self.end -= length;
        self.taken -= total;
    }
}
