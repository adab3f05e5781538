//! What goes over the connection: a greeting with the token, then messages, each after its length.

use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

/// Messages are not stored, so both ends must simply be of one version.
pub(crate) const GREETING: &str = concat!("myrio-attach ", env!("CARGO_PKG_VERSION"), " ");
pub(crate) const TOKEN_LENGTH: usize = 32;
pub(crate) const WELCOME: [u8; 1] = *b"y";
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_MESSAGE: u32 = 64 << 20;
const MOST_WAITING: usize = 1024;

fn read<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 4], Vec::new());
    stream.read_exact(&mut length)?;
    let length = Some(u32::from_le_bytes(length))
        .filter(|length| *length <= LONGEST_MESSAGE)
        .ok_or(io::ErrorKind::InvalidData)?;
    stream.take(length.into()).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

fn write(stream: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_allocvec(message).map_err(io::Error::other)?;
    stream.write_all(&[&u32::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes()[..], &bytes].concat())
}

/// Threads do the reading and writing, so that neither a game nor the editor ever waits for the other.
pub(crate) struct Connection<Out, In> {
    pub outgoing: SyncSender<Out>,
    pub incoming: Receiver<In>,
    stream: TcpStream,
}

impl<Out: Serialize + Send + 'static, In: DeserializeOwned + Send + 'static> Connection<Out, In> {
    /// `on_news` is called after each message that comes, and when the other end goes.
    pub fn new(stream: TcpStream, on_news: impl Fn() + Send + 'static) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(None)?;
        let ((outgoing, to_write), (was_read, incoming)) = (sync_channel(MOST_WAITING), sync_channel(MOST_WAITING));
        let (mut reader, mut writer) = (io::BufReader::new(stream.try_clone()?), stream.try_clone()?);
        std::thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|message| write(&mut writer, &message)))?;
        std::thread::Builder::new().spawn(move || {
            while read(&mut reader).is_ok_and(|message| was_read.send(message).is_ok()) {
                on_news();
            }
            drop(was_read);
            on_news();
        })?;
        Ok(Self { outgoing, incoming, stream })
    }
}

impl<Out, In> Drop for Connection<Out, In> {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}
