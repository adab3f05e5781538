use super::{json, require_display, source::Source, tier};
use anyhow::{Context, Result, ensure};
use myrio_player::patch::Release;
use myrio_player::{Files, Game, Notice, Options, Visit};
use myrio_project::export::{Checked, Packed, content_hash};
use myrio_project::{Compiler, read};
use myrio_runtime::components::Tier;
use myrio_runtime::recording::Round;
use myrio_runtime::{Registry, World};

#[derive(clap::Args)]
#[command(after_help = "Events are printed as `trace` prints them. Escape closes the window.")]
pub struct Play {
    #[command(flatten)]
    source: Source,
    /// high, middle or low
    #[arg(long, value_parser = tier)]
    tier: Option<Tier>,
    /// A patch to apply to the export. Several are applied in order
    #[arg(long, value_name = "ZIP")]
    patch: Vec<String>,
    /// Lets the editor attach, from this machine and with the token that is printed
    #[arg(long)]
    attach: bool,
    /// Writes the last scene's round to a file as the window closes, for `myrio replay`
    #[arg(long, value_name = "FILE")]
    record: Option<std::path::PathBuf>,
}

impl Play {
    fn start(&self, files: &mut Files, registry: &Registry) -> Result<(Game, Vec<Notice>)> {
        let by_chance = || read::Inputs { seed: getrandom::u32().unwrap_or_default().into(), ..Default::default() };
        let inputs = self.source.inputs()?.unwrap_or_else(by_chance);
        let tier = self.tier.or(inputs.scenario.tier).unwrap_or_default();
        let options = Options { tier, plays_unfinished: true, records: self.record.is_some(), ..Options::default() };
        let visit = Visit {
            seed: inputs.seed,
            inputs: inputs.all(),
            ..Visit::to(self.source.scene.as_deref().unwrap_or_default())
        };
        if self.source.is_export() {
            let folder = std::path::absolute(self.source.folder())?;
            let records =
                crate::installation::user_folder("starts").unwrap_or_else(|_| std::env::temp_dir().join("starts"));
            let record = records.join(content_hash(folder.as_os_str().as_encoded_bytes()));
            return Ok(files.launch(registry, (options, visit), &self.patch, &record)?);
        }
        ensure!(
            self.patch.is_empty(),
            "{}: a patch applies to an export, and this is none",
            self.source.path.display()
        );
        let mut compiler = Compiler::with_cache(crate::import_cache());
        let (project, mut bundle, _) = self.source.compile(&mut compiler, registry)?;
        project.plan().shrink_for(tier, &mut bundle);
        let Packed { manifest, files: packed } = Checked::unchecked(&project, &compiler, bundle).pack_quickly();
        let mut game = Game::new(Release { manifest, files: packed }, project.registry(), options);
        Ok(files.enter(&mut game, visit).map(|notices| (game, notices))?)
    }

    pub fn run(self, registry: &Registry) -> Result<()> {
        if let Some(file) = &self.record {
            let is_round = |bytes: Vec<u8>| Round::from_bytes(&bytes).is_ok();
            ensure!(
                !file.exists() || std::fs::read(file).is_ok_and(is_round),
                "{}: it is there already, and is no round",
                file.display()
            );
        }
        let mut files = Files::new(self.source.folder());
        let (game, notices) = self.start(&mut files, registry)?;
        require_display()?;
        let mut listener = self.attach.then(|| myrio_attach::Listener::open(0)).transpose()?;
        listener.iter().for_each(|listener| {
            eprintln!("To attach the editor, paste this in its Debugger: {}", listener.invitation())
        });
        let game = myrio_player::play_game(game, notices, |game, notices| {
            for notice in notices {
                match notice {
                    // The game goes on even if nobody reads its events.
                    Notice::Event { event, .. } => {
                        _ = json::write(&mut std::io::stdout().lock(), &event.clone().into())
                    }
                    Notice::Failed { cause, .. } | Notice::Lacks { cause, .. } => eprintln!("{cause}"),
                    _ => {}
                }
            }
            listener.as_mut().zip(game.world_mut()).into_iter().for_each(|(listener, world)| listener.serve(world));
            files.serve(game);
        })?;
        let Some((file, round)) = self.record.zip(game.world().and_then(World::round)) else { return Ok(()) };
        std::fs::write(&file, round.to_bytes()).with_context(|| file.display().to_string())
    }
}
