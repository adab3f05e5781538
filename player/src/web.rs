//! What the JavaScript in `package/` calls. It holds no logic, and only converts.

use crate::display::Display;
use crate::{Cue, Game, Launch, Notice, window_error};
use myrio_runtime::asset::{ImageAsset, SoundAsset};
use myrio_runtime::glam::DVec2;
use myrio_runtime::part;
use myrio_runtime::{Color, Flicks, GameState, Name, Plain, Registry, TraceLine, World};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::OnceLock;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;

type Outcome<T = ()> = Result<T, JsError>;

static REGISTRY: OnceLock<fn() -> Registry> = OnceLock::new();

pub fn start(registry: fn() -> Registry) {
    REGISTRY.get_or_init(|| registry);
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn from_value<T: DeserializeOwned>(value: JsValue) -> Outcome<T> {
    // Its own text begins with "Error: ".
    let message = |error| String::from(JsValue::from(error).unchecked_into::<web_sys::js_sys::Error>().message());
    serde_wasm_bindgen::from_value(value).map_err(|error| JsError::new(&message(error)))
}

fn to_js(content: &impl Serialize) -> Outcome<JsValue> {
    Ok(content.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Told {
    Event { bundle: Name, line: TraceLine },
    Progress { bundle: Name, loaded: f64, total: f64 },
    Loaded { bundle: Name },
    Entered { bundle: Name },
    Failed { bundle: Name, cause: String },
    Lacks { path: Name, cause: String },
    Cover { stage: crate::CoverStage },
    State { state: GameState },
    Stored { key: Name, value: Plain },
    Sound { sound: Cue },
}

impl From<Notice> for Told {
    fn from(notice: Notice) -> Self {
        match notice {
            Notice::Event { bundle, event } => Self::Event { bundle, line: event.into() },
            Notice::Progress { bundle, loaded, total } => {
                Self::Progress { bundle, loaded: loaded as f64, total: total as f64 }
            }
            Notice::Loaded { bundle } => Self::Loaded { bundle },
            Notice::Entered { bundle } => Self::Entered { bundle },
            Notice::Failed { bundle, cause } => Self::Failed { bundle, cause },
            Notice::Lacks { path, cause } => Self::Lacks { path, cause },
            Notice::Cover(stage) => Self::Cover { stage },
            Notice::State(state) => Self::State { state },
            Notice::Stored { key, value } => Self::Stored { key, value: Plain(value) },
            Notice::Sound(sound) => Self::Sound { sound },
        }
    }
}

#[wasm_bindgen]
pub struct Launcher(Launch);

#[wasm_bindgen]
impl Launcher {
    #[wasm_bindgen(constructor)]
    pub fn new(record: &str) -> Self {
        Self(Launch::new(record))
    }

    pub fn record(&self) -> String {
        self.0.record()
    }

    pub fn candidates(&self, wanted: Vec<String>) -> Outcome<JsValue> {
        to_js(&self.0.candidates(&wanted))
    }

    pub fn begin(
        &mut self,
        manifest: &[u8],
        names: Vec<String>,
        patches: Vec<Uint8Array>,
        options: JsValue,
    ) -> Outcome<Host> {
        let release = self.0.begin(manifest, &names, &Vec::from_iter(patches.iter().map(Uint8Array::to_vec)))?;
        let registry = REGISTRY.get().ok_or_else(|| JsError::new("the player has no registry"))?();
        Ok(Host {
            game: Game::new(release, &registry, from_value(options)?),
            #[cfg(feature = "attach")]
            probe: Default::default(),
        })
    }

    pub fn proof_seconds(&self) -> f64 {
        Launch::PROOF_SECONDS
    }

    pub fn ran_well(&mut self) {
        self.0.ran_well();
    }

    pub fn ended(&mut self) {
        self.0.ended();
    }
}

#[wasm_bindgen]
pub struct Host {
    game: Game,
    #[cfg(feature = "attach")]
    probe: myrio_attach::Probe,
}

#[cfg(feature = "attach")]
#[allow(dead_code, reason = "export has its own list of plugins")]
mod plugin {
    myrio_runtime::parts! { attach, }
}

#[cfg(feature = "attach")]
#[wasm_bindgen]
impl Host {
    pub fn take_reports(&mut self) -> Vec<u8> {
        if plugin::attach() { self.probe.take_reports() } else { Vec::new() }
    }

    pub fn hear(&mut self, reply: &[u8]) {
        if plugin::attach() {
            self.probe.hear(reply);
        }
    }
}

impl Host {
    fn world(&mut self) -> Outcome<&mut World> {
        self.game.world_mut().ok_or_else(|| JsError::new("no scene plays yet"))
    }
}

/// Points are in design coordinates, and pixels are those of the screen that the game was last told of.
#[wasm_bindgen]
impl Host {
    pub fn go(&mut self, visit: JsValue) -> Outcome {
        Ok(self.game.go(from_value(visit)?)?)
    }

    pub fn stay(&mut self) {
        self.game.stay();
    }

    pub fn load(&mut self, bundle: &str) -> Outcome {
        Ok(self.game.load(bundle)?)
    }

    pub fn unload(&mut self, bundle: &str) -> Outcome {
        Ok(self.game.unload(bundle)?)
    }

    pub fn take_requests(&mut self) -> Outcome<JsValue> {
        to_js(&self.game.take_requests())
    }

    pub fn deliver(&mut self, file: &str, bytes: &[u8], failure: Option<String>) -> bool {
        self.game.deliver(file, failure.map_or(Ok(bytes), Err))
    }

    pub fn step(&mut self, seconds: f64, is_exact: bool) -> Outcome<JsValue> {
        let step = if is_exact { Game::advance } else { Game::step };
        step(&mut self.game, Flicks::from_seconds(seconds));
        #[cfg(feature = "attach")]
        if let Some(world) = self.game.world_mut()
            && plugin::attach()
        {
            self.probe.serve(world);
        }
        to_js(&Vec::from_iter(self.game.take_notices().into_iter().map(Told::from)))
    }

    pub fn input(&mut self, input: JsValue) -> Outcome {
        Ok(self.game.input(from_value(input)?)?)
    }

    pub fn keep_time(&mut self) {
        self.game.set_clock(|| now() / 1000.0);
    }

    pub fn has_sounds(&self) -> bool {
        self.game.has_sounds()
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.game.set_paused(is_paused);
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.game.set_hidden(is_hidden);
    }

    pub fn set_sound(&mut self, is_on: bool) {
        self.game.set_sound(is_on);
    }

    pub fn set_device(&mut self, device: JsValue) -> Outcome {
        from_value(device).map(|device| self.game.set_device(device))
    }

    pub fn aspect(&self) -> f64 {
        self.game.settings().aspect()
    }

    pub fn state(&self) -> String {
        self.game.state().label().into()
    }

    pub fn stored(&self, key: &str) -> Outcome<JsValue> {
        to_js(&Plain(self.game.stored(key)))
    }

    pub fn sound(&self, path: &str) -> Option<Vec<u8>> {
        self.game.worlds().find_map(|world| Some(world.assets().load::<SoundAsset>(path).ok()?.1.encoded.clone()))
    }

    pub fn replace_image(&mut self, bundle: &str, key: &str, encoded: Vec<u8>) -> Outcome {
        Ok(self.game.replace(bundle, key, ImageAsset::new(DVec2::ONE, encoded).into())?)
    }

    pub fn round(&mut self) -> Outcome<String> {
        match self.world()?.round() {
            Some(round) if part::records() => Ok(String::from_utf8(round.to_bytes())?),
            _ => Err(JsError::new("the player was made without `records: true`")),
        }
    }

    pub fn alive(&self) -> Outcome<JsValue> {
        to_js(&self.game.alive())
    }

    pub fn destroy(self) -> Outcome<JsValue> {
        to_js(&self.game.destroy())
    }

    /// A field if `name` has a dot, and else a variable.
    pub fn get(&mut self, entity: &str, name: &str) -> Outcome<JsValue> {
        let world = self.world()?;
        let entity = world.find(entity)?;
        to_js(&Plain(world.with_names(if name.contains('.') {
            world.field(entity, name)?
        } else {
            world.variable(entity, name)?
        })))
    }

    pub fn spawn(&mut self, prefab: &str, parent: Option<String>) -> Outcome<Option<String>> {
        let world = self.world()?;
        let parent = parent.map(|parent| world.find(&parent)).transpose()?;
        let spawned = self.game.spawn(prefab, parent)?;
        Ok(self.world()?.id(spawned).map(Name::to_string))
    }

    pub fn despawn(&mut self, entity: &str) -> Outcome {
        let world = self.world()?;
        world.destroy(world.find(entity)?);
        Ok(())
    }

    pub fn point_at(&self, x: f64, y: f64) -> Option<Vec<f64>> {
        self.game.world().map(|world| world.design_point(world.screen().size, DVec2::new(x, y)).to_array().into())
    }

    pub fn pixel_of(&mut self, entity: &str) -> Outcome<Option<Vec<f64>>> {
        let world = self.world()?;
        let point = world.position_on_screen(world.find(entity)?);
        Ok(point.map(|point| world.pixel_at(world.screen().size, point).to_array().into()))
    }

    pub fn entity_at(&self, x: f64, y: f64) -> Option<String> {
        let world = self.game.world()?;
        world.id(world.pick(DVec2::new(x, y), &|_| true)?).map(Name::to_string)
    }

    pub fn takes_press(&mut self, x: f64, y: f64) -> bool {
        self.game.world_mut().is_some_and(|world| world.takes_press(DVec2::new(x, y)))
    }
}

#[wasm_bindgen]
pub struct Screen(Display);

#[wasm_bindgen]
impl Screen {
    pub async fn open(canvas: web_sys::HtmlCanvasElement, is_transparent: bool) -> Outcome<Screen> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)).map_err(window_error)?;
        Ok(Self(Display::open(&instance, surface, Color([0.0, 0.0, 0.0, f64::from(!is_transparent)])).await?))
    }

    pub fn loss(&self) -> Option<String> {
        self.0.loss().cloned()
    }

    pub fn reads_astc(&self) -> bool {
        self.0.reads_astc()
    }

    pub fn show(&mut self, host: &mut Host, width: u32, height: u32) {
        self.0.show(&mut host.game, [width, height]);
    }
}
