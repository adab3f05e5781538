//! The game's end.

use crate::Watch;
use crate::wire::{Connection, GREETING, PATIENCE, Report, Request, TOKEN_LENGTH, WELCOME};
use myrio_runtime::{Change, Fault, Name, Result, World, asset::Asset};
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
        self.greet();
        let Some((connection, watch)) = &mut self.editor else { return };
        let mut report = Report { events: world.named_events().collect(), ..Report::default() };
        let is_there = loop {
            match connection.incoming.try_recv() {
                Ok(request) => {
                    report.complaints.extend(obey(request, watch, world).err().map(|error| error.to_string()))
                }
                Err(error) => break error == TryRecvError::Empty,
            }
        };
        (report.inspection, report.notes) = (watch.inspect(world), world.take_notes());
        // An editor that has stopped reading is let go, so that reports do not pile up.
        if !is_there || connection.outgoing.try_send(report).is_err() {
            self.editor = None;
            world.stop_notes();
        }
    }

    fn greet(&mut self) {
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

fn assets(contents: Vec<(Name, impl Into<Asset>)>) -> impl Iterator<Item = (Name, Asset)> {
    contents.into_iter().map(|(path, content)| (path, content.into()))
}

fn obey(request: Request, watch: &mut Watch, world: &mut World) -> Result<()> {
    match request {
        Request::Watch(new) => *watch = new,
        Request::Input(input) => world.input(input)?,
        Request::Push { clips, .. } if clips.iter().any(|(_, clip)| clip.joints.is_some()) => {
            return Err("art cannot be pushed; export again".to_owned().into());
        }
        Request::Push { graphs, clips, prefabs, materials, shaders } => {
            let known: Vec<_> = world.faults().cloned().collect();
            let looks = assets(materials).chain(assets(shaders));
            world.apply(Change::Assets(
                assets(graphs).chain(assets(clips)).chain(assets(prefabs)).chain(looks).collect(),
            ));
            let is_new = |fault: &&Fault| fault.is_error() && known.binary_search(fault).is_err();
            let faults: Vec<_> = world.faults().filter(is_new).cloned().collect();
            if !faults.is_empty() {
                return Err(myrio_runtime::Error::Faults(faults));
            }
        }
    }
    Ok(())
}
