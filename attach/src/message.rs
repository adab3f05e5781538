//! What the editor asks of a game, and what the game reports.

use crate::{Inspection, Watch};
use myrio_runtime::asset::{Asset, Clip, MaterialAsset, SceneAsset, ShaderAsset};
use myrio_runtime::graph::GraphDef;
use myrio_runtime::{Change, Event, Fault, Flicks, Input, Name, Note, Result, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Watch(Watch),
    Input(Input),
    Push {
        graphs: Vec<(Name, GraphDef)>,
        clips: Vec<(Name, Clip)>,
        prefabs: Vec<(Name, SceneAsset)>,
        materials: Vec<(Name, MaterialAsset)>,
        shaders: Vec<(Name, ShaderAsset)>,
    },
}

/// One frame of the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// As of the end of the frame.
    pub inspection: Inspection,
    /// Those of every entity, with ids and paths in place of handles.
    pub events: Vec<Event>,
    /// What [`World::take_notes`] gave, for a timeline.
    pub notes: Vec<(Flicks, Name, Note)>,
    /// What went wrong with the editor's last requests.
    pub complaints: Vec<String>,
}

/// Obeys the requests, and reports the frame that has just been played.
pub(crate) fn answer(requests: impl Iterator<Item = Request>, watch: &mut Watch, world: &mut World) -> Report {
    let events = world.named_events().collect();
    let complaints = requests.filter_map(|request| Some(obey(request, watch, world).err()?.to_string())).collect();
    Report { events, complaints, inspection: watch.inspect(world), notes: world.take_notes() }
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
