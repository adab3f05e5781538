//! Serves an export's folder for a preview, and tells its pages when to reload.

use super::relay::Relay;
use anyhow::{Result, anyhow};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use tiny_http::{Header, Request, Response};

/// A page asks for six files at a time.
const THREADS: usize = 6;

#[derive(Clone, Default, serde::Serialize)]
struct Status {
    /// Changes with each export.
    version: String,
    /// Why the latest change could not be exported.
    problems: String,
}

pub struct Server {
    folder: PathBuf,
    status: Arc<Mutex<Status>>,
    relay: Option<Arc<Relay>>,
}

fn secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("there are no random numbers: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Server {
    /// With a `listener`, an editor can attach to a page.
    pub fn new(folder: &Path, listener: Option<myrio_attach::Listener>) -> Self {
        Self { folder: folder.into(), status: Arc::default(), relay: listener.map(Relay::start) }
    }

    /// `Ok` after an export, which has pages reload, or else what they should show.
    pub fn announce(&self, outcome: Result<(), String>) -> Result<()> {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        *status = match outcome {
            Ok(()) => Status { version: secret()?, problems: String::new() },
            Err(problems) => Status { problems, ..status.clone() },
        };
        Ok(())
    }

    /// Answers on threads of its own, until the process ends. Returns the page's address.
    pub fn listen(&self, address: SocketAddr, needs_token: bool) -> Result<String> {
        let server = Arc::new(tiny_http::Server::http(address).map_err(|error| anyhow!("{address}: {error}"))?);
        let address = server.server_addr().to_ip().unwrap_or(address);
        let prefix = if needs_token { format!("/{}/", secret()?) } else { "/".into() };
        for _ in 0..THREADS {
            let (server, door) = (
                server.clone(),
                Door {
                    folder: self.folder.clone(),
                    status: self.status.clone(),
                    relay: self.relay.clone(),
                    prefix: prefix.clone(),
                },
            );
            std::thread::spawn(move || server.incoming_requests().for_each(|request| _ = door.answer(request)));
        }
        Ok(format!("http://{address}{prefix}"))
    }
}

struct Door {
    folder: PathBuf,
    status: Arc<Mutex<Status>>,
    relay: Option<Arc<Relay>>,
    prefix: String,
}

/// Another site's name can be made to point here, and its pages could then read the game.
fn is_addressed_directly(request: &Request) -> bool {
    let host =
        request.headers().iter().find(|header| header.field.equiv("Host")).map_or("", |header| header.value.as_str());
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

impl Door {
    fn content(&self, request: &mut Request) -> Option<(&'static str, Vec<u8>)> {
        let url = request.url().to_owned();
        let (address, query) = url.split_once('?').unwrap_or((&url, ""));
        let (prefix, path) = address.split_at_checked(self.prefix.len())?;
        constant_time_eq::constant_time_eq(prefix.as_bytes(), self.prefix.as_bytes()).then_some(())?;
        let is_plain = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
        };
        let status = self.status.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (path, bytes) = match path {
            "" | "index.html" => {
                let page = std::fs::read_to_string(self.folder.join("index.html"))
                    .unwrap_or("<!doctype html><meta charset=utf-8><body>".into());
                let attach =
                    self.relay.iter().map(|relay| format!("attach.js?{}-{}", status.version, relay.next_page()));
                let scripts = attach.chain([format!("reload.js?version={}", status.version)]);
                let tag = |script| format!("<script type=\"module\" src=\"serve/{script}\"></script>\n");
                (".html", [page].into_iter().chain(scripts.map(tag)).collect::<String>().into())
            }
            "serve/reload.js" => (path, myrio_player::page::RELOAD.into()),
            "serve/attach.js" => (path, myrio_player::page::ATTACH.into()),
            "serve/attach" => {
                // Any site may post here, but only a page from here can know the version.
                let page = query
                    .split_once('-')
                    .filter(|(version, _)| {
                        !version.is_empty()
                            && constant_time_eq::constant_time_eq(version.as_bytes(), status.version.as_bytes())
                    })?
                    .1;
                (path, self.relay.as_ref()?.exchange(page.parse().ok()?, request.as_reader())?)
            }
            "serve/status.json" => (path, serde_json::to_vec(&status).ok()?),
            _ => (path, std::fs::read(path.split('/').all(is_plain).then(|| self.folder.join(path))?).ok()?),
        };
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("json") => "application/json",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        Some((kind, bytes))
    }

    fn answer(&self, mut request: Request) -> std::io::Result<()> {
        let found = is_addressed_directly(&request).then(|| self.content(&mut request)).flatten();
        let (status, (kind, bytes)) = found.map_or((404, ("text/plain", b"Not found".to_vec())), |found| (200, found));
        let headers = [
            ("Content-Type", kind),
            ("Cache-Control", "no-store"),
            ("Referrer-Policy", "no-referrer"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
        request.respond(headers.fold(Response::from_data(bytes).with_status_code(status), Response::with_header))
    }
}
