//! The .sng container of Clone Hero and YARG: the values of a song.ini, and then the files of a
//! song's folder, masked.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{ImportError, plain_text};

const SIGNATURE: [u8; 6] = *b"SNGPKG";
const VERSION: u32 = 1;
/// Of the values, and of the list of files. Real ones take a kilobyte or two.
const SECTION_BYTES_MAX: u64 = 1 << 20;

pub(super) struct SngFile {
    /// Only ever compared and shown.
    pub name: PathBuf,
    start: u64,
    bytes: u64,
}

pub(super) struct Sng<'a> {
    path: &'a Path,
    mask: [u8; 16],
    pub values: Vec<(String, String)>,
    pub files: Vec<SngFile>,
}

impl<'a> Sng<'a> {
    /// Reads the lists at the start of `file`.
    pub fn open(path: &'a Path, file: impl Read) -> Result<Self, ImportError> {
        let refusal = |cause| ImportError::Damaged { path: path.into(), cause };
        let file = &mut BufReader::new(file);
        if array(file).ok() != Some(SIGNATURE) {
            return Err(refusal("it is not a song of Clone Hero's"));
        }
        let cut = |_| refusal("it is damaged or cut short; download it again");
        if u32::from_le_bytes(array(file).map_err(cut)?) != VERSION {
            return Err(refusal("it is in a later version of the format"));
        }
        let mask = array(file).map_err(cut)?;
        let mut section = || {
            let length = u64::from_le_bytes(array(file).map_err(cut)?);
            if length > SECTION_BYTES_MAX {
                let limit = SECTION_BYTES_MAX as usize;
                return Err(ImportError::TooMany {
                    path: path.into(),
                    limit,
                    what: "bytes of lists",
                });
            }
            bytes(file, length).map_err(cut)
        };
        let values = list(&section()?, value).map_err(cut)?;
        let files = list(&section()?, listed_file).map_err(cut)?;
        Ok(Self { path, mask, values, files })
    }

    /// For messages. It leads nowhere.
    pub fn path_of(&self, file: &SngFile) -> PathBuf {
        self.path.join(file.name.file_name().unwrap_or_default())
    }

    /// Writes the contents of `wanted`, which may have `bytes_max`, from the .sng in `file`.
    pub fn unpack(
        &self,
        mut file: impl Read + Seek,
        wanted: &SngFile,
        bytes_max: u64,
        out: &mut impl Write,
    ) -> Result<(), ImportError> {
        let (path, entry) = (self.path.into(), plain_text(&wanted.name.to_string_lossy()));
        if wanted.bytes > bytes_max {
            return Err(ImportError::Swells { path, entry });
        }
        // The mask repeats every 256 bytes, and so starts anew with each block.
        let key: [u8; 256] = std::array::from_fn(|at| self.mask[at % 16] ^ at as u8);
        let mut copy = || {
            file.seek(SeekFrom::Start(wanted.start))?;
            let (mut buffer, mut left) = (vec![0; 256 * key.len()], wanted.bytes as usize);
            while left > 0 {
                let block = &mut buffer[..left.min(256 * key.len())];
                file.read_exact(block).map_err(|_| io::Error::other("the file is cut short"))?;
                for row in block.chunks_mut(key.len()) {
                    row.iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
                }
                out.write_all(block)?;
                left -= block.len();
            }
            io::Result::Ok(())
        };
        copy().map_err(|cause| ImportError::Unpacking { path, entry, cause: cause.to_string() })
    }
}

fn array<const N: usize>(from: &mut impl Read) -> io::Result<[u8; N]> {
    let mut array = [0; N];
    from.read_exact(&mut array).map(|()| array)
}

fn bytes(from: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let is_whole = from.take(length).read_to_end(&mut bytes)? as u64 == length;
    if is_whole { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn text(from: &mut &[u8], length: u64) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&bytes(from, length)?).into())
}

/// A count, and then so many items.
fn list<T>(mut section: &[u8], item: fn(&mut &[u8]) -> io::Result<T>) -> io::Result<Vec<T>> {
    (0..u64::from_le_bytes(array(&mut section)?)).map(|_| item(&mut section)).collect()
}

fn value(from: &mut &[u8]) -> io::Result<(String, String)> {
    let mut next = || {
        let length = u32::from_le_bytes(array(from)?);
        text(from, length.into())
    };
    Ok((next()?, next()?))
}

fn listed_file(from: &mut &[u8]) -> io::Result<SngFile> {
    let [length] = array(from)?;
    let name = text(from, length.into())?.into();
    let (bytes, start) = (u64::from_le_bytes(array(from)?), u64::from_le_bytes(array(from)?));
    Ok(SngFile { name, start, bytes })
}
