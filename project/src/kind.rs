use crate::import::Format;
use myrio_runtime::{Registry, Settings, asset::AssetKind};

/// What a file is, by its name in any letter case, or for JSON and XML by what is in it.
/// An image's path with `#` after it is the flipbook made from that image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    /// `project.ron`.
    Settings,
    /// `*.scene.ron`: entities.
    Scene,
    /// `*.prefab.ron`: entities to use more than once.
    Prefab,
    /// `*.graph.ron`: an animation state machine.
    Graph,
    /// `*.clip.ron`: keyed fields and events.
    Clip,
    /// `*.data.ron`: a table.
    Data,
    /// `*.inputs.ron`: timed inputs, and how a host sets a run up.
    Inputs,
    /// `*.test.ron`: inputs and the events that they must give.
    Test,
    /// PNG, JPEG, WebP or SVG.
    Image,
    /// glTF or GLB.
    Model,
    /// Source in a language of the registry, such as Rhai.
    Script,
    /// `*.material.ron`: a material that entities share.
    Material,
    /// WGSL.
    Shader,
    /// A Spine or DragonBones file.
    Skeleton,
    /// A sprite sheet or an Aseprite file.
    Flipbook,
    /// A Lottie animation.
    Lottie,
    /// TTF, OTF or TTC.
    Font,
    /// Ogg Vorbis, MP3 or WAV.
    Sound,
}

const SUFFIXES: [(&str, FileKind); 26] = [
    (".scene.ron", FileKind::Scene),
    (".prefab.ron", FileKind::Prefab),
    (".graph.ron", FileKind::Graph),
    (".clip.ron", FileKind::Clip),
    (".data.ron", FileKind::Data),
    (".inputs.ron", FileKind::Inputs),
    (".test.ron", FileKind::Test),
    (".material.ron", FileKind::Material),
    (".wgsl", FileKind::Shader),
    (".png", FileKind::Image),
    (".jpg", FileKind::Image),
    (".jpeg", FileKind::Image),
    (".webp", FileKind::Image),
    (".svg", FileKind::Image),
    (".glb", FileKind::Model),
    (".gltf", FileKind::Model),
    (".skel", FileKind::Skeleton),
    (".dbbin", FileKind::Skeleton),
    (".ase", FileKind::Flipbook),
    (".aseprite", FileKind::Flipbook),
    (".ttf", FileKind::Font),
    (".otf", FileKind::Font),
    (".ttc", FileKind::Font),
    (".ogg", FileKind::Sound),
    (".mp3", FileKind::Sound),
    (".wav", FileKind::Sound),
];

impl FileKind {
    /// By the path alone. [`crate::Project::kind_of`] also knows JSON and XML files.
    pub fn of(path: &str, registry: &Registry) -> Option<Self> {
        if let Some(image) = path.strip_suffix('#') {
            return (Self::by_suffix(image) == Some(Self::Image)).then_some(Self::Flipbook);
        }
        Self::by_suffix(path)
            .or((path == Settings::FILE).then_some(Self::Settings))
            .or(registry.language_of(path).map(|_| Self::Script))
    }

    pub(crate) fn by_suffix(path: &str) -> Option<Self> {
        let lower = path.to_lowercase();
        SUFFIXES.iter().find(|(suffix, _)| lower.ends_with(suffix)).map(|(_, kind)| *kind)
    }

    /// With their dots.
    pub(crate) fn suffixes(self) -> impl Iterator<Item = &'static str> {
        let shared = match self {
            Self::Flipbook => &Format::SUFFIXES[..],
            Self::Skeleton | Self::Lottie => &Format::SUFFIXES[..1],
            _ => &[],
        };
        SUFFIXES
            .into_iter()
            .filter(move |(_, kind)| *kind == self)
            .map(|(suffix, _)| suffix)
            .chain(shared.iter().copied())
    }

    /// The name that a RON file of this kind opens with.
    pub fn root_name(self) -> Option<&'static str> {
        match self {
            Self::Settings => Some("Project"),
            Self::Scene => Some("Scene"),
            Self::Prefab => Some("Prefab"),
            Self::Graph => Some("Graph"),
            Self::Clip => Some("Clip"),
            Self::Data => Some("Data"),
            Self::Inputs => Some("Inputs"),
            Self::Test => Some("Test"),
            Self::Material => Some("Material"),
            _ => None,
        }
    }

    /// Whether it comes from another program, and is read but never written.
    pub fn is_art(self) -> bool {
        matches!(self, Self::Image | Self::Font | Self::Sound) || self.has_clips()
    }

    /// Whether it is art that can hold clips, each named `path#clip`.
    pub fn has_clips(self) -> bool {
        matches!(self, Self::Model | Self::Skeleton | Self::Flipbook | Self::Lottie)
    }

    /// Whether it is source text that declares a component.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Script | Self::Shader)
    }

    /// Whether it is a scene or a prefab.
    pub fn has_entities(self) -> bool {
        matches!(self, Self::Scene | Self::Prefab)
    }

    /// Whether a field of that kind may name such a file.
    pub fn fits(self, field: AssetKind) -> bool {
        self.asset_kind() == Some(field) || (self, field) == (Self::Image, AssetKind::Flipbook)
    }

    /// The kind of field that may name such a file.
    pub(crate) fn asset_kind(self) -> Option<AssetKind> {
        match self {
            Self::Prefab => Some(AssetKind::Prefab),
            Self::Graph => Some(AssetKind::Graph),
            Self::Clip => Some(AssetKind::Clip),
            Self::Data => Some(AssetKind::Data),
            Self::Image => Some(AssetKind::Image),
            Self::Model => Some(AssetKind::Model),
            Self::Script => Some(AssetKind::Script),
            Self::Material => Some(AssetKind::Material),
            Self::Shader => Some(AssetKind::Shader),
            Self::Skeleton => Some(AssetKind::Skeleton),
            Self::Flipbook => Some(AssetKind::Flipbook),
            Self::Lottie => Some(AssetKind::Lottie),
            Self::Sound => Some(AssetKind::Sound),
            Self::Font => Some(AssetKind::Font),
            Self::Settings | Self::Scene | Self::Inputs | Self::Test => None,
        }
    }
}
