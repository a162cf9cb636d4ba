//! How many lanes each style of play has.

use downbeat_sim::{ChartError, LANES_MAX};

use super::rows;
use crate::Flaw;

/// `style` is in lower case. One that StepMania 5 lacks, as its forks add many, is as wide as the
/// first of its `rows`.
pub(super) fn lanes(style: &str, rows: &str) -> Result<u8, Flaw> {
    Ok(match style {
        "" => return Err(Flaw::NoStyle),
        "lights-cabinet" => return Err(Flaw::Lights),
        "dance-threepanel" => 3,
        "dance-single" | "maniax-single" | "techno-single4" | "kickbox-human" => 4,
        "kickbox-quadarm" => 4,
        "pump-single" | "ez2-single" | "ez2-single-hard" | "para" | "para-single" => 5,
        "techno-single5" | "pnm-five" => 5,
        "dance-solo" | "pump-halfdouble" | "bm-single5" | "bm-versus5" | "kickbox-insect" => 6,
        "kb7-single" | "ez2-real" => 7,
        "dance-double" | "dance-couple" | "dance-routine" | "ds3ddx-single" | "maniax-double" => 8,
        "bm-single7" | "bm-versus7" | "techno-single8" | "techno-double4" | "kickbox-arachnid" => 8,
        "pnm-nine" => 9,
        "pump-double" | "pump-couple" | "pump-routine" | "ez2-double" | "techno-double5" => 10,
        "bm-double5" => 12,
        "bm-double7" | "techno-double8" => 16,
        _ => match u8::try_from(rows::width(rows)).unwrap_or(u8::MAX) {
            0 => return Err(Flaw::NoNotes),
            lanes @ ..=LANES_MAX => lanes,
            lanes => return Err(ChartError::Lanes(lanes).into()),
        },
    })
}
