//! The kinds of video file, and what ffmpeg is told for each.

use std::path::Path;

use anyhow::{Result, bail};
use downbeat_charts::has_extension;
use downbeat_library::FileKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    Mp4,
    WebM,
    Gif,
}

/// One of ffmpeg's encoders, with its options.
type Codec = (&'static str, &'static str);

const H264: [Codec; 3] = [
    ("libx264", "-preset veryfast -crf 20"),
    ("libopenh264", "-b:v 8M"),
    // Every build has it, and browsers do not play it.
    ("mpeg4", "-q:v 3"),
];
const VPX: [Codec; 2] = [
    ("libvpx-vp9", "-deadline realtime -cpu-used 7 -row-mt 1 -crf 30 -b:v 0"),
    ("libvpx", "-deadline realtime -cpu-used 7 -crf 10 -b:v 8M"),
];
const LOSSLESS: [Codec; 1] = [("ffv1", "")];
const AAC: [Codec; 1] = [("aac", "-b:a 192k -aac_coder fast")];
/// With Opus, ffmpeg 5 puts the picture 7 ms late.
const VORBIS: [Codec; 2] = [("libvorbis", "-q:a 6"), ("libopus", "-b:a 160k")];

/// Players need even sides, and guess the colours wrongly unless they are told.
const TO_YUV: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// ffmpeg's options for its two runs, in a folder of their own. They have no spaces in them.
pub(super) struct Passes {
    /// Follows the input of frames.
    pub picture: String,
    /// Follows the input of sound, and makes the file `FINISHED`.
    pub finish: String,
}

pub(super) const FINISHED: &str = "finished";

impl VideoFormat {
    pub const ALL: [Self; 3] = [Self::Mp4, Self::WebM, Self::Gif];

    /// By its extension, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|format| has_extension(path, format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Gif => "gif",
        }
    }

    pub fn usual_size(self) -> [u32; 2] {
        if self == Self::Gif { [640, 360] } else { [1280, 720] }
    }

    pub fn usual_fps(self) -> u32 {
        if self == Self::Gif { 25 } else { 60 }
    }

    /// Viewers slow down a GIF whose frames last under a fiftieth of a second.
    pub fn fps_max(self) -> u32 {
        if self == Self::Gif { 50 } else { 240 }
    }

    pub(super) fn has_sound(self) -> bool {
        self != Self::Gif
    }

    pub(super) fn file_kind(self) -> FileKind {
        match self {
            // Sound alone, photographs and QuickTime start alike, and differ in their brand.
            Self::Mp4 => FileKind {
                name: "an MP4 video",
                is_one: |_, start| {
                    matches!(start.get(4..11), Some(b"ftypiso" | b"ftypmp4" | b"ftypavc"))
                },
            },
            Self::WebM => FileKind {
                name: "a WebM video",
                is_one: |_, start| {
                    let names_webm = start.windows(4).take(64).any(|word| word == b"webm");
                    start.starts_with(b"\x1a\x45\xdf\xa3") && names_webm
                },
            },
            Self::Gif => FileKind { name: "a GIF", is_one: |_, start| start.starts_with(b"GIF8") },
        }
    }

    /// With the best of the encoders that ffmpeg `has`.
    pub(super) fn passes(self, has: impl Fn(&str) -> bool) -> Result<Passes> {
        let best = |codecs: &[Codec]| match codecs.iter().find(|(name, _)| has(name)) {
            Some((name, options)) => Ok(format!("{name} {options}")),
            None => bail!(
                "this ffmpeg lacks {}, which a .{} needs; choose another format, or install a fuller ffmpeg",
                codecs[0].0,
                self.extension()
            ),
        };
        let with_sound = |video: &[Codec], audio: &[Codec], options: &str| {
            let (format, video, audio) = (self.extension(), best(video)?, best(audio)?);
            Ok(Passes {
                picture: format!("{TO_YUV} -c:v {video} -f {format} picture"),
                finish: format!(
                    "-i picture -c:v copy -c:a {audio} {options} -f {format} {FINISHED}"
                ),
            })
        };
        match self {
            Self::Mp4 => with_sound(&H264, &AAC, "-movflags +faststart"),
            Self::WebM => with_sound(&VPX, &VORBIS, ""),
            // In one run, ffmpeg would keep every frame in memory until it had the palette.
            Self::Gif => Ok(Passes {
                picture: format!(
                    "-c:v {} -f nut picture -vf palettegen -c:v ffv1 -f nut palette",
                    best(&LOSSLESS)?
                ),
                finish: format!(
                    "-i picture -i palette -lavfi paletteuse=dither=bayer:diff_mode=rectangle -f gif {FINISHED}"
                ),
            }),
        }
    }
}

#[test]
fn the_best_encoder_at_hand_is_chosen_and_a_missing_one_is_named() {
    let free_build = |name: &str| ["libopenh264", "mpeg4", "aac", "libopus"].contains(&name);
    assert!(VideoFormat::Mp4.passes(free_build).unwrap().picture.contains("-c:v libopenh264 "));
    let error = VideoFormat::WebM.passes(free_build).err().unwrap().to_string();
    assert!(error.contains("lacks libvpx-vp9, which a .webm needs"), "{error}");
}
