use super::export::{say, show_progress};
use crate::web::{self, Server};
use anyhow::{Context, Result};
use myrio_project::export::{Checked, content_hash};
use myrio_project::{Compiler, Project};
use myrio_runtime::Registry;
use qrcode::render::unicode::Dense1x2;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = "The page's address is printed. It reloads whenever a file of the project is saved.")]
pub struct Serve {
    /// The project's folder
    project: PathBuf,
    /// 0 is any that is free
    #[arg(long, default_value_t = 8750)]
    port: u16,
    /// Also serves a phone on the same network, at an address with a token, and shows that as a QR code
    #[arg(long, value_name = "ADDRESS", require_equals = true)]
    phone: Option<Option<IpAddr>>,
    /// Lets the editor attach to the page that was opened last, and prints an invitation
    #[arg(long)]
    attach: bool,
}

fn address_on_the_network() -> Result<IpAddr> {
    let is_private = |address: &IpAddr| matches!(address, IpAddr::V4(address) if address.is_private());
    let mut addresses = if_addrs::get_if_addrs()?.into_iter().map(|interface| interface.ip());
    addresses
        .find(is_private)
        .context("this machine has no private network address; name one, as in --phone=192.168.1.20")
}

fn export(project: &Project, compiler: &mut Compiler, folder: &Path, attaches: bool) -> Result<()> {
    let checked = Checked::new(project, compiler)?;
    let purpose = if attaches { web::Purpose::Attached } else { web::Purpose::Preview };
    let extras = web::extras(&checked, project.root(), purpose, &say)?;
    Ok(checked.write(folder, extras, &show_progress).map(drop)?)
}

impl Serve {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (mut project, mut compiler) =
            (Project::open(&self.project, registry)?, Compiler::for_export(crate::import_cache()));
        // It is kept, so that the next preview packs only what has changed.
        let previews = crate::installation::user_folder("previews")?;
        let folder = previews.join(content_hash(self.project.canonicalize()?.as_os_str().as_encoded_bytes()));
        let listener = self.attach.then(|| myrio_attach::Listener::open(0)).transpose()?;
        listener.iter().for_each(|listener| eprintln!("In the editor, attach to {}", listener.invitation()));
        let server = Server::new(&folder, listener);
        let mut addresses =
            vec![server.listen((Ipv4Addr::LOCALHOST, self.port).into(), false).context("choose another with --port")?];
        if let Some(address) = self.phone {
            addresses.push(server.listen((address.map_or_else(address_on_the_network, Ok)?, 0).into(), true)?);
        }
        loop {
            let outcome = export(&project, &mut compiler, &folder, self.attach).map_err(|error| format!("{error:#}"));
            eprintln!("{}", outcome.as_ref().err().map_or("Exported", String::as_str));
            server.announce(outcome)?;
            if let Some(for_phone) = addresses.get(1) {
                // Light on dark, as terminals are.
                let code = qrcode::QrCode::new(for_phone).map_err(anyhow::Error::msg)?;
                eprintln!(
                    "{}",
                    code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
                );
            }
            addresses.drain(..).for_each(|address| println!("{address}"));
            project.take_changes();
            while project.take_changes().is_empty() {
                std::thread::sleep(LOOK_EVERY);
                project.refresh();
            }
        }
    }
}
