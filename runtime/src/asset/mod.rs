//! Compiled assets, and the table through which a world reaches them.

mod astc;
mod bulk;
mod clip;
mod columns;
mod font;
mod lottie;
mod material;
mod model;
mod scene;

pub use crate::field::DataAsset;
pub use crate::flipbook::FlipbookAsset;
pub use crate::skeleton::SkeletonAsset;
pub use astc::Astc;
pub use clip::{Clip, ClipEvent, Ease, Interpolation, Key, Tangent, Track};
pub(crate) use columns::{Columns, ComponentColumns, Picked};
pub use font::{FontAsset, Lettering};
pub use lottie::LottieAsset;
pub use material::{MaterialAsset, ShaderAsset, ShaderCode};
pub use model::{
    Aabb, Alpha, Bone, Material, Mesh, ModelAsset, ModelPart, Texture, TextureSlot, Topology, Vertex, Wrap,
};
pub use scene::{ComponentDef, EntityDef, OverrideDef, SceneAsset};

use crate::{Name, Refusal, Table, graph::GraphDef};
use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{fmt, marker::PhantomData, sync::Arc};

/// A picture, still encoded. The runtime knows only its size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImageAsset {
    /// In world units. A picture drawn from an SVG has more pixels than this.
    pub size: DVec2,
    /// A PNG, JPEG or WebP file, which the renderer decodes, or an [`Astc`]. Empty until it is loaded, and for
    /// one that came in an atlas.
    #[serde(with = "serde_bytes")]
    pub encoded: Vec<u8>,
    /// Its atlas, and its place there. It is not written with the image.
    #[serde(skip)]
    pub packed: Option<(Arc<ImageAsset>, AtlasPlace)>,
}

impl ImageAsset {
    /// One that is in no atlas.
    pub fn new(size: DVec2, encoded: Vec<u8>) -> Self {
        Self { size, encoded, packed: None }
    }
}

/// Each is a bottom left and a top right corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AtlasPlace {
    /// What is left of the picture after trimming, in fractions of it from its bottom left.
    pub area: (Vec2, Vec2),
    /// Where that is in the atlas, in fractions from its top left.
    pub uv: (Vec2, Vec2),
}

/// A sound, still encoded. The runtime only says when to play it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoundAsset {
    /// An Ogg Vorbis, MP3 or WAV file, which the player decodes. Empty until it is loaded.
    #[serde(with = "serde_bytes")]
    pub encoded: Vec<u8>,
}

/// A script's source, with its table, so that a world without its language still has its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptAsset {
    /// The fields that its top level declares.
    pub table: Table,
    /// Compiled by the registry's language for the path's extension.
    pub source: String,
}

/// The content of one variant of [`Asset`], and so a type that a [`Handle`] can name.
pub trait AssetType: Sized + 'static {
    /// The kind of an asset that holds this type.
    const KIND: AssetKind;
    /// `None` if the asset is of another kind.
    fn within(asset: &Asset) -> Option<&Arc<Self>>;
}

macro_rules! asset_kinds {
    ($($kind:ident($content:ty) $description:literal),*) => {
        /// Which variant an [`Asset`] is, without its content.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum AssetKind { $(#[doc = concat!("That of ", $description, ".")] $kind),* }

        /// One compiled asset. Cloning it shares the content.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Asset { $(#[doc = concat!("The content of ", $description, ".")] $kind(Arc<$content>)),* }

        impl AssetKind {
            /// For a message, with its article: "an image".
            pub fn describe(self) -> &'static str {
                match self { $(Self::$kind => $description),* }
            }
        }

        impl Asset {
            /// Which variant it is.
            pub fn kind(&self) -> AssetKind {
                match self { $(Self::$kind(_) => AssetKind::$kind),* }
            }

            /// How many copies of it there are, this one included.
            pub fn copies(&self) -> usize {
                match self { $(Self::$kind(content) => Arc::strong_count(content)),* }
            }

            /// Whether both are one compiled asset, which is quicker to tell than equality.
            pub fn is_same(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$kind(this), Self::$kind(other)) => Arc::ptr_eq(this, other),)*
                    _ => false,
                }
            }
        }

        $(impl AssetType for $content {
            const KIND: AssetKind = AssetKind::$kind;

            fn within(asset: &Asset) -> Option<&Arc<Self>> {
                if let Asset::$kind(content) = asset { Some(content) } else { None }
            }
        }

        impl From<$content> for Asset {
            fn from(content: $content) -> Self {
                Self::$kind(Arc::new(content))
            }
        })*
    };
}

asset_kinds!(
    Image(ImageAsset) "an image",
    Model(ModelAsset) "a model",
    Clip(Clip) "a clip",
    Graph(GraphDef) "a graph",
    Data(DataAsset) "a data table",
    Prefab(SceneAsset) "a prefab",
    Script(ScriptAsset) "a script",
    Material(MaterialAsset) "a material",
    Shader(ShaderAsset) "a shader",
    Skeleton(SkeletonAsset) "a 2D skeleton",
    Flipbook(FlipbookAsset) "a sprite sheet",
    Lottie(LottieAsset) "a Lottie animation",
    Font(FontAsset) "a font",
    Sound(SoundAsset) "a sound"
);

impl AssetKind {
    /// Pictures and sounds change no event, so play need not wait for them.
    pub fn may_come_late(self) -> bool {
        matches!(self, Self::Image | Self::Sound)
    }
}

impl Asset {
    /// The names of the clips inside it, if it is art that can have any. Each is the asset `path#name`.
    pub fn clips(&self) -> Option<&[Name]> {
        match self {
            Self::Model(model) => Some(&model.clips),
            Self::Skeleton(skeleton) => Some(&skeleton.clips),
            Self::Flipbook(flipbook) => Some(&flipbook.clips),
            Self::Lottie(lottie) => Some(&lottie.clips),
            _ => None,
        }
    }
}

/// An asset's row in one world's [`Assets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AssetId(pub(crate) u32);

/// A field that names an asset of type `T`, or none.
pub struct Handle<T>(Option<AssetId>, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    /// Nothing checks that the asset is a `T`; if it is not, [`Assets::get`] finds nothing.
    pub fn new(id: AssetId) -> Self {
        Self(Some(id), PhantomData)
    }

    /// `None` for an empty field.
    pub fn id(self) -> Option<AssetId> {
        self.0
    }
}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A path as people type it, in the form that bundles use: forward slashes, and no `./`.
pub fn normal_path(path: &str) -> String {
    let parts = path.trim().split(['/', '\\']).filter(|part| !part.is_empty() && *part != ".");
    parts.collect::<Vec<_>>().join("/")
}

/// A world's assets, by id and by path. An id stays good when its asset is replaced.
#[derive(Clone, Default)]
pub struct Assets {
    rows: Vec<(Name, Option<Asset>)>,
    by_path: FxHashMap<Name, AssetId>,
}

impl Assets {
    /// `None` for an empty handle.
    pub fn get<T: AssetType>(&self, handle: Handle<T>) -> Option<&Arc<T>> {
        T::within(self.asset(handle.0?)?)
    }

    /// The same as [`Assets::get`], for an asset of any kind.
    pub fn asset(&self, id: AssetId) -> Option<&Asset> {
        self.rows.get(id.0 as usize)?.1.as_ref()
    }

    /// From the project's root, in [normal form](normal_path).
    pub fn path(&self, id: AssetId) -> Option<&Name> {
        self.rows.get(id.0 as usize).map(|(path, _)| path)
    }

    /// Each with its path, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Asset)> {
        self.rows.iter().filter_map(|(path, asset)| Some((path, asset.as_ref()?)))
    }

    /// Takes a path as people type it. Refused if there is no such asset, or it is of another kind.
    pub fn find(&self, path: &str, kind: AssetKind) -> Result<AssetId, Refusal> {
        let id = self.by_path.get(path).or_else(|| self.by_path.get(&*normal_path(path)));
        match id.and_then(|&id| Some((id, self.asset(id)?.kind()))) {
            Some((id, found)) if found == kind => Ok(id),
            Some((_, AssetKind::Image)) if kind == AssetKind::Flipbook => {
                self.find(&format!("{path}#"), kind).map_err(|_| {
                    let message = format!("\"{path}\" is an image; to have it cut into frames, write \"{path}#\"");
                    Refusal::new("bad-value", message)
                })
            }
            Some((_, found)) => {
                Err(Refusal::new("bad-value", format!("\"{path}\" is {}, not {}", found.describe(), kind.describe())))
            }
            None => Err(Refusal {
                missing_file: Some(normal_path(path).into()),
                ..Refusal::new("missing-file", format!("there is no \"{path}\""))
            }),
        }
    }

    /// The asset at a path, with the path in its normal form.
    pub fn load<T: AssetType>(&self, path: &str) -> Result<(&Name, &Arc<T>), Refusal> {
        let (path, asset) = &self.rows[self.find(path, T::KIND)?.0 as usize];
        let content = asset.as_ref().and_then(T::within).expect("`find` checked the kind");
        Ok((path, content))
    }

    pub(crate) fn replace(&mut self, path: &Name, asset: Option<Asset>) {
        let id = *self.by_path.entry(path.clone()).or_insert_with(|| {
            self.rows.push((path.clone(), None));
            AssetId(self.rows.len() as u32 - 1)
        });
        self.rows[id.0 as usize].1 = asset;
    }
}
