//! Time stretching: changes the speed and keeps the pitch.

use downbeat_sim::Rate;
use timestretch::{
    Backend, Parameters, PreparedSession, ProcessStatus, RatioConstraint, SessionConfig,
    SessionError, SessionResult, StreamSession, TempoRate,
};

use super::Upstream;
use crate::source::{Frame, SILENCE};

pub(super) struct Stretcher {
    /// Silent once it has failed.
    session: Option<StreamSession>,
    input: Vec<Frame>,
}

impl Stretcher {
    pub fn new(rate: Rate, sample_rate: u32) -> Self {
        Self { session: logged(session(rate, sample_rate)), input: Vec::new() }
    }

    pub fn fill(&mut self, mut out: &mut [Frame], input: Upstream) {
        while !out.is_empty() {
            let Some(session) = &mut self.session else { return out.fill(SILENCE) };
            match logged(step(session, &mut self.input, out, input)) {
                Some(count) => out = &mut out[count..],
                None => self.session = None,
            }
        }
    }
}

fn session(rate: Rate, sample_rate: u32) -> SessionResult<StreamSession> {
    let tempo = TempoRate::new(f64::from(rate.percent()) / 100.0)?;
    // Only one of the two can be exact, and a few cents matter less than drifting off the chart.
    let constraint = RatioConstraint::PreserveDuration;
    // The sample rate only sizes the windows. Naming a native one spares two conversions.
    let native = if sample_rate > 64_000 { 96_000 } else { 48_000 };
    let config = SessionConfig {
        source_sample_rate: native,
        output_sample_rate: native,
        backend: Backend::Portable,
        parameters: Parameters { tempo, constraint, ..Parameters::default() },
        ..SessionConfig::default()
    };
    Ok(PreparedSession::new(config)?.activate())
}

/// Returns how many frames of `out` were filled, which is often none.
fn step(
    session: &mut StreamSession,
    scratch: &mut Vec<Frame>,
    out: &mut [Frame],
    input: Upstream,
) -> SessionResult<usize> {
    let stamp = session.read_output(out.as_flattened_mut())?;
    session.acknowledge(stamp.consumed(stamp.frames)?)?;
    if stamp.frames == 0 && session.advance(32).status == ProcessStatus::NeedSource {
        let request = session.source_request().ok_or(SessionError::InvalidState)?;
        scratch.resize(request.frames, SILENCE);
        input(scratch);
        session.supply(request, scratch.as_flattened())?;
    }
    session.fault().map_or(Ok(stamp.frames), Err)
}

fn logged<T>(result: SessionResult<T>) -> Option<T> {
    result.inspect_err(|error| tracing::error!("cannot change the music's speed: {error}")).ok()
}

#[test]
fn every_rate_has_its_exact_length_and_nearly_its_pitch() {
    for rate in (50..=200).filter_map(Rate::from_percent) {
        let applied = session(rate, 48_000).unwrap().applied_parameters();
        let length = applied.achieved_stretch * f64::from(rate.percent()) / 100.0;
        assert!((length - 1.0).abs() < 1e-7, "{rate} is {length} of its length");
        let cents = 1_200.0 * applied.achieved_pitch.log2();
        assert!(cents.abs() < 7.0, "{rate} is {cents} cents off");
    }
}
