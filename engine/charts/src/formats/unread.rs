//! Formats that are known and not read, so that their songs are listed with a reason.

use std::path::Path;

use super::kind::Unread;
use crate::ImportError;

impl Unread {
    pub fn refusal(self, path: &Path) -> ImportError {
        const AS_SM: &str = "save it as an .sm or .ssc in a step editor";
        let (what, advice) = match self {
            Self::Dwi => ("Dance With Intensity chart", AS_SM),
            Self::Ksf => ("Kick It Up chart", AS_SM),
            Self::YargSong => ("song that only YARG may open", "get it as a folder or an .sng"),
        };
        ImportError::Unread { path: path.into(), what, advice }
    }
}
