//! The socket to the sound server.

use std::io::{BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{self, AuthParams, AuthReply, Command, CommandReply, Prop, Props};
use pulseaudio::protocol::{ProtocolError, ServerInfo, SetClientNameReply, TagStructReader};
use rustix::event::{PollFd, PollFlags, poll};

/// For each answer, until the stream plays.
const PATIENCE: Duration = Duration::from_secs(2);
/// PipeWire takes any cookie, but only of this length.
const COOKIE_BYTES: usize = 256;
const MESSAGE_BYTES_MAX: u32 = 1 << 24;

pub(super) type Outcome<T> = Result<T, ProtocolError>;

pub(in crate::device) struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
    /// The latest from the server, and how much of it has been read.
    message: Vec<u8>,
    read: usize,
    is_held: bool,
    pub(super) is_pipewire: bool,
}

/// Dropping it ends the connection, and so wakes the thread that waits on it.
pub(super) struct HangUp(UnixStream);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Connection {
    /// `None` if there is no server that will have us.
    pub fn open() -> Option<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?);
        let greeted = socket.map_err(ProtocolError::from).and_then(Self::greet);
        greeted.inspect_err(|error| tracing::debug!("no sound server: {error}")).ok()
    }

    fn greet(socket: UnixStream) -> Outcome<Self> {
        socket.set_read_timeout(Some(PATIENCE))?;
        let (socket, version) = (BufReader::new(socket), protocol::MAX_VERSION);
        let mut server = Self {
            socket,
            version,
            message: Vec::new(),
            read: 0,
            is_held: false,
            is_pipewire: false,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let auth = AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        server.version = version.min(server.ask::<AuthReply>(&Command::Auth(auth))?.version);

        let mut about = Props::new();
        about.set(Prop::ApplicationName, c"Downbeat");
        about.set_bytes(c"application.process.id", format!("{}\0", std::process::id()));
        // PipeWire would round these up to 256 frames, for programs that ask for less by mistake.
        about.set_bytes(c"pulse.min.req", "8/48000\0");
        about.set_bytes(c"pulse.min.quantum", "128/48000\0");
        server.ask::<SetClientNameReply>(&Command::SetClientName(about))?;
        let name = server.ask::<ServerInfo>(&Command::GetServerInfo)?.server_name;
        server.is_pipewire = name.is_some_and(|name| name.to_string_lossy().contains("PipeWire"));
        Ok(server)
    }

    /// Whatever comes before the reply is passed over.
    pub(super) fn ask<T: CommandReply>(&mut self, command: &Command) -> Outcome<T> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        loop {
            match self.next()? {
                Some(Command::Reply) => return self.reply(),
                Some(Command::Error(error)) => return Err(ProtocolError::ServerError(error)),
                _ => {}
            }
        }
    }

    /// Waits for a message. `None` for one that is not understood.
    pub(super) fn next(&mut self) -> Outcome<Option<Command>> {
        // A blocked read would also be woken, in vain, each time that the server took a write.
        if self.is_held && self.socket.buffer().is_empty() {
            let _ = poll(&mut [PollFd::new(self.socket.get_ref(), PollFlags::IN)], None);
        }
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        if length > MESSAGE_BYTES_MAX {
            return Err(ProtocolError::Invalid("a message is too long".into()));
        }
        self.message.resize(length as usize, 0);
        self.socket.read_exact(&mut self.message)?;
        let mut rest = &self.message[..];
        let command = Command::read_tag_prefixed(&mut rest, self.version);
        self.read = self.message.len() - rest.len();
        Ok(command.ok().map(|(_, command)| command))
    }

    /// What came with the `Command::Reply` that `next` has just given.
    pub(super) fn reply<T: CommandReply>(&self) -> Outcome<T> {
        TagStructReader::new(&mut &self.message[self.read..], self.version).read()
    }

    /// Adds a short command to `bytes`, without allocating if they have room.
    pub(super) fn append(&self, command: &Command, bytes: &mut Vec<u8>) -> Outcome<()> {
        let mut encoded = [0; 64];
        let length = protocol::encode_command_message(&mut encoded[..], 0, command, self.version)?;
        bytes.extend(&encoded[..length]);
        Ok(())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Outcome<()> {
        Ok(self.socket.get_mut().write_all(bytes)?)
    }

    /// From now on it waits for as long as the `HangUp` is kept.
    pub(super) fn hold(&mut self) -> Outcome<HangUp> {
        self.is_held = true;
        self.socket.get_ref().set_read_timeout(None)?;
        Ok(HangUp(self.socket.get_ref().try_clone()?))
    }
}
