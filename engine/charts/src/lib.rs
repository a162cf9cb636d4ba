//! Where charts come from: `formats` reads other games' files, and [`generate`] makes charts from
//! onsets. `difficulty` rates either kind, and the rest is the handling of files and their names.

mod difficulty;
mod error;
mod folder;
mod formats;
pub mod generate;
mod judging;
mod keysounds;
mod mania_stars;
mod names;
mod osr;
mod patterns;
mod text;

pub use difficulty::difficulty;
pub use error::{FILE_BYTES_MAX, Flaw, ImportError};
pub use folder::has_extension;
pub use formats::{AudioFile, is_audio_file, is_stem, is_unplayable_audio};
pub use formats::{Bundle, PictureFile, PictureKind, SongPictures, is_image};
pub use formats::{Format, Imported, NamedChart, chart_files_among, is_stems_chart};
pub use formats::{HashedMap, map_hashes, map_with_hash};
pub use formats::{SAMPLE_BYTES_MAX, SampleFile};
pub use formats::{is_bms, is_chart_file, is_difficulty, scratch_lanes};
pub use formats::{is_pack, pack_of, packed_charts, read_packed, real_path};
pub use formats::{read, read_bytes, read_folder, sort_difficulties, usual_beat, write_sm};
pub use judging::Judging;
pub use keysounds::{KeySample, Keysounds, SAMPLE_FILES_MAX, SAMPLE_STARTS_MAX, TimedSample};
pub use mania_stars::mania_stars;
pub use names::folded_name;
pub use osr::{MapHash, OSR_BYTES_MAX, OsrError, OsrHeader, OsuMods, OsuReplay};
pub use patterns::{Pattern, Patterns};
pub use text::{plain_text, read_text};
