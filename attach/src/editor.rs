//! The editor's end.

use crate::Watch;
use crate::message::{Report, Request};
use crate::wire::{Connection, GREETING, PATIENCE, TOKEN_LENGTH, WELCOME};
use myrio_runtime::asset::{Asset, Clip, MaterialAsset, SceneAsset, ShaderAsset};
use myrio_runtime::graph::GraphDef;
use myrio_runtime::{Input, Name};
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::TryRecvError;

/// A connection to a running game. Dropping it detaches.
pub struct Attachment {
    connection: Connection<Request, Report>,
    watch: Watch,
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::other(cause.into())
}

impl Attachment {
    /// `invitation` is from [`crate::Listener::invitation`]. `on_news` is called, on another thread, whenever
    /// there is something to [`Attachment::receive`].
    pub fn connect(invitation: &str, on_news: impl Fn() + Send + 'static) -> io::Result<Self> {
        let parts = invitation
            .split_whitespace()
            .last()
            .unwrap_or_default()
            .split_once('/')
            .filter(|(_, token)| token.len() == TOKEN_LENGTH);
        let parts = parts.and_then(|(address, token)| Some((address.parse::<SocketAddr>().ok()?, token)));
        let (address, token) = parts.ok_or_else(|| refusal("paste all that the game printed: 127.0.0.1:PORT/TOKEN"))?;
        if !address.ip().is_loopback() {
            return Err(refusal("only a game on this machine, at 127.0.0.1, can be attached to"));
        }
        let mut stream = TcpStream::connect_timeout(&address, PATIENCE)
            .map_err(|error| refusal(format!("no game is listening at {address}: {error}")))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(format!("{GREETING}{token}").as_bytes())?;
        let mut answer = [0];
        match stream.read_exact(&mut answer).map_err(|error| error.kind()) {
            Ok(()) if answer == WELCOME => {
                Ok(Self { connection: Connection::new(stream, on_news)?, watch: Watch::default() })
            }
            Err(io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                Err(refusal("the game did not answer; is it stepping?"))
            }
            _ => Err(refusal("the game refused: the token is wrong, or it runs another version of Myriorama")),
        }
    }

    fn send(&self, request: Request) {
        // If the game has gone, `receive` says so.
        _ = self.connection.outgoing.try_send(request);
    }

    /// Chooses what the game's reports look at. Nothing is sent unless it has changed, so call it each frame.
    pub fn watch(&mut self, watch: Watch) {
        if self.watch != watch {
            self.watch = watch.clone();
            self.send(Request::Watch(watch));
        }
    }

    /// The game applies it after its next frame. A refusal comes back in [`Report::complaints`].
    pub fn input(&self, input: Input) {
        self.send(Request::Input(input));
    }

    /// Sends the graphs, clip files, prefabs, materials and shaders among `assets`. Animators keep their states.
    pub fn push(&self, assets: impl IntoIterator<Item = (Name, Asset)>) {
        let (mut graphs, mut clips, mut prefabs, mut materials, mut shaders) = (vec![], vec![], vec![], vec![], vec![]);
        for (path, asset) in assets {
            match asset {
                Asset::Graph(graph) => graphs.push((path, GraphDef::clone(&graph))),
                Asset::Clip(clip) if clip.joints.is_none() => clips.push((path, Clip::clone(&clip))),
                Asset::Prefab(prefab) => prefabs.push((path, SceneAsset::clone(&prefab))),
                Asset::Material(material) => materials.push((path, MaterialAsset::clone(&material))),
                Asset::Shader(shader) => shaders.push((path, ShaderAsset::clone(&shader))),
                _ => {}
            }
        }
        self.send(Request::Push { graphs, clips, prefabs, materials, shaders });
    }

    /// The frames that have come since the last call. `None` once the game has gone.
    pub fn receive(&self) -> Option<Vec<Report>> {
        let mut reports = Vec::new();
        loop {
            match self.connection.incoming.try_recv() {
                Ok(report) => reports.push(report),
                Err(TryRecvError::Disconnected) if reports.is_empty() => return None,
                Err(_) => return Some(reports),
            }
        }
    }
}
