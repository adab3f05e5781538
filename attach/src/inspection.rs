use myrio_runtime::components::Animator;
use myrio_runtime::graph::{LayerStatus, LinkId, Reason};
use myrio_runtime::{Entity, Flicks, Name, Value, World};
use serde::{Deserialize, Serialize};

const MOST_PLAYERS: usize = 200;

/// What a debugger is looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    /// The graph's path.
    pub graph: Name,
    /// The id of the entity to watch, if it plays that graph. Otherwise the first that does is watched.
    pub entity: Option<Name>,
    /// The link to explain, in [`Inspection::reasons`].
    pub link: Option<LinkId>,
}

/// What it sees at one moment, in a world of its own or in a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// On the world's clock.
    pub time: Flicks,
    /// The ids and names of the first entities that play the graph.
    pub players: Vec<(Name, Name)>,
    /// The id of the one that is watched.
    pub entity: Option<Name>,
    /// What the watched entity is playing.
    pub layers: Vec<LayerStatus>,
    /// Those of its graph, with their present values.
    pub variables: Vec<(Name, Value)>,
    /// Why the link is not taken.
    pub reasons: Vec<Reason>,
}

impl Watch {
    /// The entity that is watched comes first.
    pub fn players(&self, world: &World) -> Vec<Entity> {
        let plays_it =
            |animator: &Animator| animator.graph.id().and_then(|id| world.assets().path(id)) == Some(&self.graph);
        let mut players: Vec<_> =
            world.all::<Animator>().filter(|(_, animator)| plays_it(animator)).map(|(entity, _)| entity).collect();
        let preferred = self.entity.as_ref().and_then(|id| world.find_by_id(id));
        players.sort_unstable_by_key(|entity| (Some(*entity) != preferred, *entity));
        players
    }

    /// If no entity plays the graph, it has only the time.
    pub fn inspect(&self, world: &World) -> Inspection {
        let mut players = self.players(world);
        let Some(&entity) = players.first() else { return Inspection { time: world.time(), ..Inspection::default() } };
        players.truncate(MOST_PLAYERS);
        players.sort_unstable();
        Inspection {
            time: world.time(),
            players: players
                .into_iter()
                .filter_map(|player| Some((world.id(player)?.clone(), world.name(player)?.clone())))
                .collect(),
            entity: world.id(entity).cloned(),
            layers: world.status(entity),
            variables: world.variables(entity),
            reasons: self.link.iter().flat_map(|link| world.explain(entity, link)).collect(),
        }
    }
}
