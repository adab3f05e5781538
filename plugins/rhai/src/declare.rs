//! What a script's top level may say: `let speed = number(2).range(0, 10);`.

use crate::convert::{OPTION, number, to_value};
use crate::engine::Outcome;
use myrio_runtime::asset::AssetKind;
use myrio_runtime::graph::is_variable_name;
use myrio_runtime::{Field, Kind, Table, Value};
use rhai::{Array, Dynamic, Engine};

/// A declaration, or a plain value whose kind is plain to see.
pub(crate) fn field_of(declared: &Dynamic) -> Outcome<Field> {
    if let Some(field) = declared.read_lock::<Field>() {
        return Ok(field.clone());
    }
    let default = to_value(declared)?;
    let kind = match (&default, declared.read_lock::<Array>().as_deref().and_then(|items| items.first())) {
        (Value::Bool(_), _) => Kind::Bool,
        (Value::Integer(_), _) => Kind::Integer,
        (Value::Number(_), _) => Kind::Number,
        (Value::Text(_), _) => Kind::Text,
        (Value::Vec2(_), _) => Kind::Vec2,
        (Value::Vec3(_), _) => Kind::Vec3,
        (Value::Color(_), _) => Kind::Color,
        (_, Some(first)) => Kind::List(Box::new(field_of(first)?.kind)),
        _ => return Err(format!("{default} has no clear kind; declare it, as in entity() or list(number(0))").into()),
    };
    of_kind(kind, declared)
}

fn inner_field(declared: &Dynamic) -> Outcome<Field> {
    let field = field_of(declared)?;
    if field.guarded { Err("a number in a list or a record cannot be guarded".into()) } else { Ok(field) }
}

fn of_kind(kind: Kind, default: &Dynamic) -> Outcome<Field> {
    let default = kind.conform(to_value(default)?).map_err(|refusal| refusal.message)?;
    Ok(Field::new("", kind, default))
}

fn blank(kind: Kind) -> Field {
    Field::new("", kind.clone(), kind.blank())
}

fn choice(options: Array) -> Outcome<Field> {
    let option = |name: Dynamic| Ok(Table { name: name.into_string()?.into(), doc: String::new(), fields: Vec::new() });
    let options: Vec<_> =
        options.into_iter().map(option).collect::<Result<_, &str>>().map_err(|_| "a choice's options are texts")?;
    if options.is_empty() { Err("a choice needs options".into()) } else { Ok(blank(Kind::Choice(options))) }
}

/// `record` with one more field.
fn with_member(record: Field, name: &str, member: Dynamic) -> Outcome<Field> {
    let Kind::Record(mut table) = record.kind else { return Err("only a record() has fields".into()) };
    if !is_variable_name(name) {
        return Err(format!("\"{name}\" cannot name a field: use letters, digits and _").into());
    }
    if name == OPTION || table.index_of(name).is_some() {
        return Err(format!("the name {name} is taken").into());
    }
    table.fields.push(Field { name: name.into(), ..inner_field(&member)? });
    bounded(Field { default: Value::Map(table.defaults()), kind: Kind::Record(table), ..record })
}

/// A record may hold another twice, so a few lines could otherwise declare billions of fields.
fn bounded(field: Field) -> Outcome<Field> {
    const DEEPEST: usize = 16;
    const MOST_FIELDS: usize = 1000;
    fn size(kind: &Kind, depth: usize) -> usize {
        match kind {
            _ if depth > DEEPEST => MOST_FIELDS + 1,
            Kind::Record(table) => table.fields.iter().map(|field| 1 + size(&field.kind, depth + 1)).sum(),
            Kind::List(item) => size(item, depth + 1),
            _ => 0,
        }
    }
    let too_large =
        || format!("records and lists nest at most {DEEPEST} deep, with {MOST_FIELDS} fields in all").into();
    if size(&field.kind, 0) <= MOST_FIELDS { Ok(field) } else { Err(too_large()) }
}

fn asset(kind: &str) -> Outcome<Field> {
    let kinds = [
        ("image", AssetKind::Image),
        ("model", AssetKind::Model),
        ("skeleton", AssetKind::Skeleton),
        ("sound", AssetKind::Sound),
        ("prefab", AssetKind::Prefab),
        ("graph", AssetKind::Graph),
        ("material", AssetKind::Material),
        ("data", AssetKind::Data),
    ];
    let found = kinds.into_iter().find(|(name, _)| *name == kind);
    Ok(blank(Kind::Asset(
        found.ok_or("an asset is an \"image\", a \"model\", a \"skeleton\", a \"prefab\", a \"graph\", a \"material\" or \"data\"")?.1,
    )))
}

fn refined(declared: &Dynamic, refine: impl FnOnce(&mut Field)) -> Outcome<Field> {
    let mut field = field_of(declared)?;
    refine(&mut field);
    Ok(field)
}

pub(crate) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Field>("field");
    for (name, kind) in
        [("number", Kind::Number), ("integer", Kind::Integer), ("bool", Kind::Bool), ("text", Kind::Text)]
    {
        engine.register_fn(name, move |default: Dynamic| of_kind(kind.clone(), &default));
    }
    engine
        .register_fn("entity", || blank(Kind::Entity))
        .register_fn("asset", asset)
        .register_fn("choice", choice)
        .register_fn("list", |item: Dynamic| -> Outcome<Field> {
            let item = inner_field(&item)?;
            bounded(Field { kind: Kind::List(Box::new(item.kind)), default: Value::List(Vec::new()), ..item })
        })
        .register_fn("record", || {
            blank(Kind::Record(Table { name: "the record".into(), doc: String::new(), fields: Vec::new() }))
        })
        .register_fn("field", with_member)
        .register_fn("range", |field: Dynamic, min: Dynamic, max: Dynamic| -> Outcome<Field> {
            let (min, max) = (number(&min)?, number(&max)?);
            if min <= max {
                refined(&field, |field| (field.min, field.max) = (Some(min), Some(max)))
            } else {
                Err("a range goes from low to high".into())
            }
        })
        .register_fn("precision", |field: Dynamic, digits: i64| {
            refined(&field, |field| field.precision = Some(digits.clamp(0, 12) as u8))
        })
        .register_fn("unit", |field: Dynamic, unit: &str| refined(&field, |field| field.unit = unit.into()))
        .register_fn("doc", |field: Dynamic, doc: &str| refined(&field, |field| field.doc = doc.into()))
        .register_fn("group", |field: Dynamic, group: &str| refined(&field, |field| field.group = group.into()))
        .register_fn("was", |field: Dynamic, name: &str| refined(&field, |field| field.former_names.push(name.into())))
        .register_fn("guarded", |field: Dynamic| match field_of(&field)?.kind {
            Kind::Integer | Kind::Number => refined(&field, |field| field.guarded = true),
            _ => Err("only a number or an integer can be guarded".into()),
        })
        .register_fn("hidden", |field: Dynamic| refined(&field, |field| field.hidden = true));
}
