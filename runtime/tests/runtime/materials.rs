//! What an entity inherits from its material file and its shader.

use crate::support::*;
use myrio_runtime::asset::{MaterialAsset, ShaderAsset};
use myrio_runtime::{Bundle, Change, Field, Table, World};

fn material(roughness: f64, glow: f64) -> MaterialAsset {
    MaterialAsset {
        fields: component!(Material, shader: "lava.wgsl", roughness: roughness).1,
        parameters: component!(LavaShader, glow: glow).1,
    }
}

fn shader(parameters: &[(&str, f64)]) -> ShaderAsset {
    let fields = parameters.iter().map(|(name, default)| Field::of(name, default)).collect();
    ShaderAsset { table: Table { name: "LavaShader".into(), doc: String::new(), fields }, code: None }
}

/// The clip of `keyed` holds roughness at 1 and glow at 9, until `go` is fired.
fn rocks() -> Bundle {
    let rock = |id| entity(id).with(component!(Material, file: "lava"));
    let own = rock("own").with(component!(Material, roughness: 0.2)).with(component!(LavaShader, glow: 5));
    let flash = clip(1.0, &[], [track("Material.roughness", [(0.0, 1.0)]), track("LavaShader.glow", [(0.0, 9.0)])]);
    let states = graph([layer([looping("Flash", "flash"), no_motion("Calm")], [link("Flash", "Calm", "go")])]);
    bundle([rock("plain"), own, rock("keyed").with(component!(Animator, graph: "graph"))])
        .with("lava", material(0.2, 2.0))
        .with("lava.wgsl", shader(&[("heat", 7.0), ("glow", 1.0)]))
        .with("flash", flash)
        .with("graph", states)
}

fn values(world: &World) -> [[f64; 2]; 3] {
    ["plain", "own", "keyed"].map(|id| ["Material.roughness", "LavaShader.glow"].map(|field| world.number(id, field)))
}

fn replace_material(world: &mut World) {
    world.apply(Change::Assets(vec![("lava".into(), material(0.9, 3.0).into())]));
    world.play(0.1);
}

#[test]
fn a_changed_file_reaches_whatever_does_not_override_it_even_after_a_restore() {
    let (mut saved, mut world) = (rocks().world(), rocks().world());
    saved.play(0.5);
    world.restore(&saved.save()).unwrap();
    assert_eq!(values(&world), [[0.2, 2.0], [0.2, 5.0], [1.0, 9.0]]);
    assert_eq!((world.number("plain", "LavaShader.heat"), world.save()), (7.0, saved.save()));
    world.fire(world.the("keyed"), "go").unwrap();
    world.play(0.1);
    replace_material(&mut world);
    assert_eq!(values(&world), [[0.9, 3.0], [0.2, 5.0], [0.9, 3.0]]);
}

#[test]
fn code_overrides_a_field_and_sets_the_rest_value_of_a_keyed_one() {
    let mut world = rocks().world();
    world.play(0.5);
    for id in ["plain", "keyed"] {
        world.set_field(world.the(id), "LavaShader.glow", 4).unwrap();
    }
    replace_material(&mut world);
    assert_eq!(values(&world), [[0.9, 4.0], [0.2, 5.0], [1.0, 9.0]]);
    world.fire(world.the("keyed"), "go").unwrap();
    world.play(0.1);
    assert_eq!(values(&world)[2], [0.9, 4.0]);
}

#[test]
fn a_shader_may_gain_and_lose_parameters_while_they_are_keyed() {
    let mut world = rocks().world();
    world.play(0.5);
    world.apply(Change::Assets(vec![("lava.wgsl".into(), shader(&[("glow", 1.0), ("smoke", 6.0)]).into())]));
    world.play(0.1);
    assert_eq!(values(&world), [[0.2, 2.0], [0.2, 5.0], [1.0, 9.0]]);
    assert_eq!(world.number("own", "LavaShader.smoke"), 6.0);
    assert_mentions(world.field(world.the("own"), "LavaShader.heat").unwrap_err(), "no field \"heat\"");
}

#[test]
fn a_material_and_its_shader_may_arrive_during_play() {
    let mut world = bundle([entity("rock").with(component!(Material))]).world();
    let assets =
        vec![("lava".into(), material(0.2, 2.0).into()), ("lava.wgsl".into(), shader(&[("glow", 1.0)]).into())];
    world.apply(Change::Assets(assets));
    world.set_field(world.the("rock"), "Material.file", "lava").unwrap();
    assert_eq!(world.number("rock", "LavaShader.glow"), 2.0);
    assert_eq!(world.material(world.the("rock")).unwrap().roughness, 0.2);
}

#[test]
fn parameters_of_a_shader_that_is_not_used_are_a_warning() {
    let stray = bundle([entity("rock").with(component!(LavaShader, glow: 5))]);
    assert_eq!(stray.with("lava.wgsl", shader(&[("glow", 1.0)])).fault_codes(), ["unused-shader"]);
}
