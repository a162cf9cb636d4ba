//! What one run has learnt of the machine, kept for the next. It can all be learnt again, so a file
//! that cannot be read or written costs nothing else.

use std::collections::BTreeMap;

use downbeat_audio::{BufferSize, BufferSizes};
use downbeat_library::{Folders, write_whole};
use serde::{Deserialize, Serialize};

use crate::settings::Layout;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Hardware {
    /// By the name of the output device.
    buffers: BTreeMap<String, StoredBuffer>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct StoredBuffer {
    frames: u32,
    setbacks: u32,
}

impl Hardware {
    pub fn load(folders: &Folders) -> Self {
        let text = downbeat_charts::read_text(&folders.hardware()).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn save(&self, folders: &Folders) {
        let json = serde_json::to_vec_pretty(self).map_err(std::io::Error::from);
        if let Err(error) = json.and_then(|json| write_whole(&folders.hardware(), &json)) {
            tracing::warn!("cannot keep what was learnt of this machine: {error}");
        }
    }

    pub fn buffer_sizes(&self) -> BufferSizes {
        let size = |&StoredBuffer { frames, setbacks }| BufferSize { frames, setbacks };
        self.buffers.iter().map(|(name, stored)| (name.clone(), size(stored))).collect()
    }

    pub fn set_buffer_sizes(&mut self, sizes: &BufferSizes) {
        let stored = |&BufferSize { frames, setbacks }| StoredBuffer { frames, setbacks };
        self.buffers = sizes.iter().map(|(name, size)| (name.clone(), stored(size))).collect();
    }
}
