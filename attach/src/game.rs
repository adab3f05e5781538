//! The game's end.

use crate::Watch;
use crate::message::{Report, Request, answer};
use crate::wire::{Connection, GREETING, PATIENCE, TOKEN_LENGTH, WELCOME};
use myrio_runtime::World;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::TryRecvError;
use std::time::Instant;

/// Callers that have yet to give a token. The oldest makes room for a new one.
const MOST_CALLERS: usize = 8;

struct Caller {
    stream: TcpStream,
    since: Instant,
}

/// A game's door for the editor. One editor is attached at a time, and a new one takes the place of the last.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    token: String,
    callers: Vec<Caller>,
    editor: Option<(Connection<Report, Request>, Watch)>,
}

impl Listener {
    /// Listens on 127.0.0.1, with a new random token. Port 0 is any that is free.
    pub fn open(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let mut secret = [0; TOKEN_LENGTH / 2];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { address: socket.local_addr()?, socket, token, callers: Vec::new(), editor: None })
    }

    /// What to paste into the editor: the address, then the token. Whoever has it can drive the game.
    pub fn invitation(&self) -> String {
        format!("{}/{}", self.address, self.token)
    }

    /// Call it once after each step. It never waits.
    pub fn serve(&mut self, world: &mut World) {
        let had_editor = self.editor.is_some();
        if let Some((requests, watch)) = self.take_requests() {
            let report = answer(requests.into_iter(), watch, world);
            self.send([report]);
        }
        if had_editor && self.editor.is_none() {
            world.stop_notes();
        }
    }

    /// In place of [`Listener::serve`], for a game elsewhere: takes the reports of its [`Probe`](crate::Probe), and
    /// returns what that should hear. It never waits.
    pub fn relay(&mut self, reports: &[u8]) -> Vec<u8> {
        self.send(postcard::from_bytes::<Vec<Report>>(reports).unwrap_or_default());
        let requests = self.take_requests().map(|(mut requests, watch)| {
            let latest = requests.iter().rev().find_map(|request| match request {
                Request::Watch(latest) => Some(latest),
                _ => None,
            });
            *watch = latest.unwrap_or(watch).clone();
            // Each time, since the page may have been reloaded.
            requests.push(Request::Watch(watch.clone()));
            requests
        });
        postcard::to_allocvec(&requests).unwrap_or_default()
    }

    /// `None` without an editor.
    fn take_requests(&mut self) -> Option<(Vec<Request>, &mut Watch)> {
        self.greet();
        let mut requests = Vec::new();
        loop {
            match self.editor.as_ref()?.0.incoming.try_recv() {
                Ok(request) => requests.push(request),
                Err(TryRecvError::Disconnected) if requests.is_empty() => self.editor = None,
                Err(_) => return Some((requests, &mut self.editor.as_mut()?.1)),
            }
        }
    }

    /// An editor that has stopped reading is let go, so that reports do not pile up.
    fn send(&mut self, reports: impl IntoIterator<Item = Report>) {
        self.editor
            .take_if(|(connection, _)| reports.into_iter().any(|report| connection.outgoing.try_send(report).is_err()));
    }

    /// Lets in an editor that is waiting. `serve` and `relay` do it too.
    pub fn greet(&mut self) {
        let arrivals = std::iter::from_fn(|| self.socket.accept().ok()).take(MOST_CALLERS);
        let arrivals = arrivals.filter(|(stream, _)| stream.set_nonblocking(true).is_ok());
        self.callers.extend(arrivals.map(|(stream, _)| Caller { stream, since: Instant::now() }));
        self.callers.drain(..self.callers.len().saturating_sub(MOST_CALLERS));
        let mut given = [0; GREETING.len() + TOKEN_LENGTH];
        for mut caller in std::mem::take(&mut self.callers) {
            if caller.stream.peek(&mut given).ok() != Some(given.len()) {
                self.callers.extend((caller.since.elapsed() < PATIENCE).then_some(caller));
            } else if caller.stream.read_exact(&mut given).is_ok()
                && constant_time_eq::constant_time_eq(&given, format!("{GREETING}{}", self.token).as_bytes())
                && let Ok(connection) = admit(caller.stream)
            {
                self.editor = Some((connection, Watch::default()));
            }
        }
    }
}

fn admit(mut stream: TcpStream) -> io::Result<Connection<Report, Request>> {
    stream.set_nonblocking(false)?;
    stream.write_all(&WELCOME)?;
    Connection::new(stream, || {})
}
