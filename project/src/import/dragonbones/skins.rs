//! Skins. Each gives a slot a list of displays, and keys choose among those by index.

use super::atlas::Textures;
use super::mesh::{self, Address, Mesh};
use super::{Json, Reader, Result, values};
use crate::import::allowance::at_most;
use crate::import::spine::{json::MOST_OF_A_KIND, skins::pairs};
use glam::Vec2;
use myrio_runtime::Name;
use myrio_runtime::skeleton::{Attachment, Look, Placeholder, Shape, Skin};

/// In the order of their numbers.
const KINDS: [&str; 5] = ["image", "armature", "mesh", "boundingbox", "path"];

const MESH_LISTS: [&str; 5] = ["vertices", "uvs", "triangles", "weights", "bonePose"];

struct Display<'a> {
    json: Json<'a>,
    address: Address,
    skin: usize,
    index: u32,
}

impl Reader<'_> {
    pub(super) fn read_skins(&mut self, armature: Json, textures: &mut Textures) -> Result<()> {
        let (displays, slots) = (self.list_displays(armature)?, armature.items("slot")?);
        at_most(MOST_OF_A_KIND as u64, displays.len(), "displays")?;
        for display in &displays {
            let Address { skin, slot, name } = &display.address;
            let placeholder = self.placeholder(*slot, display.index, Some(name));
            let shape = self.shape(display, &displays, slots[*slot as usize], textures).map_err(|cause| {
                let slot = &self.rig.slots[*slot as usize].name;
                cause.within(format_args!("skin \"{skin}\": slot \"{slot}\": display \"{name}\""))
            })?;
            if let Some(shape) = shape {
                self.rig.skins[display.skin].attachments.push((placeholder, self.rig.attachments.len() as u32));
                self.rig.attachments.push(Attachment { name: name.clone(), shape, follows: None });
            }
        }
        self.link_shared_meshes();
        for (slot, json) in (0..).zip(slots) {
            let index = json.named("slot", |_| json.number("displayIndex", 0.0))?;
            self.rig.slots[slot as usize].shows = self.shown(slot, index);
        }
        Ok(())
    }

    fn list_displays<'j>(&mut self, armature: Json<'j>) -> Result<Vec<Display<'j>>> {
        let named = |json| Ok((values::name_or_default(json, "name")?, json));
        let mut skins = armature.items("skin")?.into_iter().map(named).collect::<Result<Vec<_>>>()?;
        skins.sort_by_key(|(name, _)| *name != "default");
        let mut displays = Vec::new();
        for (name, json) in skins {
            let mut slots = json.items("slot")?.into_iter();
            self.rig.skins.push(Skin { name: name.into(), ..Skin::default() });
            let listed = slots.try_for_each(|json| self.list_slot(name, json, &mut displays));
            listed.map_err(|cause| cause.within(format_args!("skin \"{name}\"")))?;
        }
        Ok(displays)
    }

    fn list_slot<'j>(&mut self, skin: &str, json: Json<'j>, displays: &mut Vec<Display<'j>>) -> Result<()> {
        json.named("slot", |name| {
            let Some(slot) = self.unless_stale("some displays", self.slots.find(&name)) else { return Ok(()) };
            let listed = json.read("display", "a list", |list| list.as_array())?.into_iter().flatten();
            for (index, json) in (0..).zip(listed.map(Json)).filter(|(_, json)| !json.0.is_null()) {
                let address = json.named("display", |name| Ok(Address { skin: skin.into(), slot, name }))?;
                displays.push(Display { json, address, skin: self.rig.skins.len() - 1, index });
            }
            Ok(())
        })
    }

    /// The placeholder for a display index. One that no skin fills can still take equipment.
    pub(super) fn shown(&mut self, slot: u32, index: f32) -> Option<u32> {
        values::display_index(index).map(|index| self.placeholder(slot, index, None))
    }

    /// It takes the name of its first display, with its index if the slot has that name already.
    fn placeholder(&mut self, slot: u32, index: u32, name: Option<&Name>) -> u32 {
        let all = &mut self.rig.placeholders;
        *self.placeholders.entry((slot, index)).or_insert_with(|| {
            let mut own_slot = all.iter().rev().take_while(|other| other.slot == slot);
            let name = match name {
                Some(name) if own_slot.any(|other| other.name == *name) => format!("{name} {index}").into(),
                Some(name) => name.clone(),
                None => index.to_string().into(),
            };
            all.push(Placeholder { slot, name });
            all.len() as u32 - 1
        })
    }

    fn shape(&mut self, own: &Display, all: &[Display], slot: Json, textures: &mut Textures) -> Result<Option<Shape>> {
        let (json, frame) = (own.json, values::transform(own.json)?.matrix());
        let path = values::name(json, "path")?.unwrap_or(&own.address.name);
        if values::has(json, "filterType") {
            self.leave_out("its filters");
        }
        Ok(match &*values::kind(json, "type", &KINDS)? {
            "image" => {
                let (region, size) = textures.find(path)?;
                let pivot = json.get("pivot").map_or(Ok(Vec2::splat(0.5)), |pivot| pivot.pair("x", "y", 0.0))?;
                Some(Shape::image(Look::of(region), frame, size, pivot))
            }
            "armature" => {
                let found = self.armatures.iter().position(|armature| armature.name == path);
                let found = found.ok_or_else(|| format!("the file has no armature \"{path}\"").into());
                let Some(rig) = self.unless_stale("a child armature", found) else { return Ok(None) };
                let is_first_shown = slot.number("displayIndex", 0.0)? == own.index as f32;
                let asker = if is_first_shown && !values::has(json, "actions") { slot } else { json };
                let animation = self.armatures[rig].clip_asked(asker, "actions")?;
                Some(Shape::Rig { rig: rig as u32, bone_from_rig: frame, animation })
            }
            "mesh" => {
                let (source, region) = (geometry_source(own, all)?, textures.find(path)?.0);
                if !std::ptr::eq(source, own) {
                    let length = |list| source.json.0[list].as_array().map_or(0, Vec::len);
                    self.allowed.spend(MESH_LISTS.map(length).iter().sum::<usize>())?;
                }
                let (points, binding) = mesh::points(source.json, frame, &self.bones_as_listed)?;
                let inherits = json.flag("inheritDeform", json.flag("inheritFFD", true)?)?;
                self.meshes.push(Mesh {
                    address: own.address.clone(),
                    keyed_as: if inherits { source.address.clone() } else { own.address.clone() },
                    attachment: self.rig.attachments.len() as u32,
                    binding,
                });
                // UVs span what was packed, and not the whole picture.
                let (low, high) = region.map_or((Vec2::ZERO, Vec2::ONE), |region| region.kept);
                let uvs = pairs(&source.json.numbers("uvs")?).iter().map(|uv| low + uv * (high - low)).collect();
                Some(Shape::Mesh { look: Look::of(region), points, uvs, triangles: source.json.counts("triangles")? })
            }
            "path" => Some(Shape::Path {
                points: mesh::points(json, frame, &self.bones_as_listed)?.0,
                lengths: json.numbers("lengths")?,
                closed: json.flag("closed", false)?,
                constant_speed: json.flag("constantSpeed", false)?,
            }),
            "boundingbox" => {
                self.leave_out("its bounding boxes");
                None
            }
            other => {
                self.leave_out(&format!("its displays of the type \"{other}\""));
                None
            }
        })
    }
}

/// The mesh that this one shares its points with, in its own slot if it can be, or else itself.
fn geometry_source<'d, 'j>(own: &'d Display<'j>, all: &'d [Display<'j>]) -> Result<&'d Display<'j>> {
    let Some(name) = values::name(own.json, "share")? else { return Ok(own) };
    let skin = values::name_or_default(own.json, "skin")?;
    let named = all.iter().filter(|other| *other.address.name == *name && values::has(other.json, "vertices"));
    let nearest = named.min_by_key(|other| (*other.address.skin != *skin, other.address.slot != own.address.slot));
    Ok(nearest.ok_or_else(|| format!("it shares the mesh \"{name}\", which no skin has"))?)
}
