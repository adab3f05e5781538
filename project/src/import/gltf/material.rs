use super::data::{Data, lookup, valid};
use super::{Result, Unusable};
use crate::import::ktx2::Ktx2;
use crate::import::picture::{self, MOST_PIXELS, Pixels};
use glam::{Affine2, Vec2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::{self, Index, validation::Checked};
use myrio_runtime::asset::{Alpha, ImageAsset, Material, ModelAsset, Texture};
use rustc_hash::FxHashMap;
use serde::Serialize;

pub(super) const WEBP: &str = "EXT_texture_webp";
pub(super) const BASISU: &str = "KHR_texture_basisu";
/// As many as 64 textures of 4,096 px have.
const MOST_TEXTURE_PIXELS: u64 = 4 * MOST_PIXELS;

/// Adds the file's materials, then the default one, with the images that they use.
pub(super) fn read_all(model: &mut ModelAsset, data: &mut Data) -> Result<()> {
    let root = data.root;
    let mut reader = Reader { data, images: Vec::new(), image_numbers: FxHashMap::default() };
    // glTF's default is fully metallic, which is nearly black with no environment to reflect.
    let mut plain = json::Material::default();
    plain.pbr_metallic_roughness.metallic_factor.0 = 0.0;
    model.materials =
        root.materials.iter().chain([&plain]).map(|material| reader.material(material)).collect::<Result<_>>()?;
    if let Some(index) = model.materials.iter().position(|material| !is_finite(material)) {
        return Err(format!("material {index} has a number that is out of range").into());
    }
    model.images = decode_all(reader.images, data)?;
    Ok(())
}

struct Reader<'a, 'b> {
    data: &'a mut Data<'b>,
    /// Each with its index in the file.
    images: Vec<(u32, Vec<u8>)>,
    image_numbers: FxHashMap<u32, u32>,
}

impl Reader<'_, '_> {
    fn material(&mut self, material: &json::Material) -> Result<Material> {
        let (pbr, extensions) = (&material.pbr_metallic_roughness, material.extensions.as_ref());
        let glow =
            extensions.and_then(|all| all.emissive_strength.as_ref()).map_or(1.0, |glow| glow.emissive_strength.0);
        Ok(Material {
            base_color: pbr.base_color_factor.0,
            emissive: (Vec3::from(material.emissive_factor.0) * glow).into(),
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            normal_scale: material.normal_texture.as_ref().map_or(1.0, |normal| normal.scale),
            occlusion_strength: material.occlusion_texture.as_ref().map_or(1.0, |occlusion| occlusion.strength.0),
            alpha: match valid(material.alpha_mode, "alpha mode")? {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => Alpha::Mask(material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                AlphaMode::Blend => Alpha::Blend,
            },
            unlit: extensions.is_some_and(|all| all.unlit.is_some()),
            double_sided: material.double_sided,
            textures: [
                self.texture(&pbr.base_color_texture)?,
                self.texture(&pbr.metallic_roughness_texture)?,
                self.texture(&material.normal_texture)?,
                self.texture(&material.occlusion_texture)?,
                self.texture(&material.emissive_texture)?,
            ],
        })
    }

    /// The crate has three types for a texture's use, which are alike as JSON.
    fn texture(&mut self, usage: &Option<impl Serialize>) -> Result<Option<Texture>> {
        let usage = serde_json::to_value(usage).unwrap_or_default();
        let Some(index) = usage["index"].as_u64() else { return Ok(None) };
        let root = self.data.root;
        let texture = lookup(&root.textures, Index::new(index as u32), "texture")?;
        let source_in = |name| texture.extensions.as_ref()?.others.get(name)?["source"].as_u64();
        let source =
            source_in(WEBP).or(source_in(BASISU)).map_or(texture.source.value() as u32, |source| source as u32);
        if source == u32::MAX {
            return Ok(None);
        }
        let sampler = texture
            .sampler
            .map(|sampler| lookup(&root.samplers, sampler, "sampler"))
            .transpose()?
            .cloned()
            .unwrap_or_default();
        let wrap = |mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => myrio_runtime::asset::Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => myrio_runtime::asset::Wrap::Mirror,
            _ => myrio_runtime::asset::Wrap::Repeat,
        };
        let moved = &usage["extensions"]["KHR_texture_transform"];
        let number = |value: &serde_json::Value, default| value.as_f64().map_or(default, |number| number as f32);
        let pair = |key: &str, default| Vec2::new(number(&moved[key][0], default), number(&moved[key][1], default));
        Ok(Some(Texture {
            image: self.image(source)?,
            second_uv: moved["texCoord"].as_u64().or(usage["texCoord"].as_u64()) == Some(1),
            // The angle is counter-clockwise as seen, and v points down.
            transform: Affine2::from_scale_angle_translation(
                pair("scale", 1.0),
                -number(&moved["rotation"], 0.0),
                pair("offset", 0.0),
            ),
            wrap: [wrap(sampler.wrap_s), wrap(sampler.wrap_t)],
            nearest: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        }))
    }

    fn image(&mut self, source: u32) -> Result<u32> {
        if let Some(known) = self.image_numbers.get(&source) {
            return Ok(*known);
        }
        let image = lookup(&self.data.root.images, Index::new(source), "image")?;
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.data.view(view)?.0.to_vec(),
            (None, Some(uri)) => self.data.fetch(uri)?,
            (None, None) => return Err(format!("image {source} has no data").into()),
        };
        self.data.spend_unpacked(bytes.len() as u64)?;
        self.images.push((source, bytes));
        Ok(*self.image_numbers.entry(source).or_insert(self.images.len() as u32 - 1))
    }
}

/// All are measured first, so that too much is refused before any is decoded.
fn decode_all(images: Vec<(u32, Vec<u8>)>, data: &mut Data) -> Result<Vec<ImageAsset>> {
    let within = |source: u32| move |error: Unusable| error.within(format_args!("image {source}"));
    let mut allowed = Pixels::of(MOST_TEXTURE_PIXELS);
    for (source, bytes) in &images {
        let measured = match bytes.starts_with(Ktx2::MAGIC) {
            true => Ktx2::open(bytes).and_then(|texture| data.spend_unpacked(texture.unpacked_bytes())),
            false => picture::size(bytes).and_then(|size| allowed.spend(size)),
        };
        measured.map_err(within(*source))?;
    }
    let decode = |bytes: Vec<u8>| match bytes.starts_with(Ktx2::MAGIC) {
        true => Ktx2::open(&bytes)?.unpack(),
        false => picture::raster(bytes, &mut Pixels::default()),
    };
    images.into_iter().map(|(source, bytes)| decode(bytes).map_err(within(source))).collect()
}

/// JSON has numbers that are too large for an `f32`.
fn is_finite(material: &Material) -> bool {
    let Material { base_color, emissive, metallic, roughness, normal_scale, occlusion_strength, .. } = *material;
    let cutoff = if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 };
    let numbers = [metallic, roughness, normal_scale, occlusion_strength, cutoff];
    base_color.iter().chain(&emissive).chain(&numbers).all(|number| number.is_finite())
        && material.textures.iter().flatten().all(|texture| texture.transform.is_finite())
}
