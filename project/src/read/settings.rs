use super::cursor::{Cursor, count, number, read, text, word};
use crate::Document;
use crate::export::{Budgets, BundlePlan, Plan};
use myrio_runtime::components::Tier;
use myrio_runtime::{Fault, Name, Settings, WhenHidden, asset::normal_path, canvas::Fit};

const FIELDS: [&str; 12] = [
    "version",
    "name",
    "screen",
    "fit",
    "start",
    "tick_rate",
    "cover",
    "when_hidden",
    "bundles",
    "optional",
    "textures",
    "budgets",
];

/// Its `scenes` are left for the project to fill in.
pub fn settings(document: &Document) -> (Settings, Vec<Fault>) {
    read(&Settings::FILE.into(), &[], document.root(), |root| {
        root.fields(&FIELDS);
        let defaults = Settings::default();
        let settings = Settings {
            name: root.get("name", text).unwrap_or_default().to_string(),
            screen: root
                .get("screen", |screen| screen.pair("(width, height)", count, count))
                .unwrap_or(defaults.screen),
            fit: root.get("fit", word(&Fit::WORDS)).unwrap_or_default(),
            start: root.require("start", path).unwrap_or_default(),
            tick_rate: root.get("tick_rate", count).unwrap_or(defaults.tick_rate),
            scenes: Vec::new(),
            cover: root.get("cover", text).unwrap_or_default(),
        };
        let Err((key, message)) = settings.validate() else { return settings };
        root.get(key, |field| {
            field.refuse("limit", message);
            Some(())
        });
        Settings { screen: defaults.screen, tick_rate: defaults.tick_rate, ..settings }
    })
}

fn path(cursor: &Cursor) -> Option<Name> {
    text(cursor).map(|typed| normal_path(&typed).into())
}

fn within(low: f64, high: f64) -> impl Fn(&Cursor) -> Option<f64> {
    move |cursor| {
        let found = Some(number(cursor)?).filter(|found| (low..=high).contains(found));
        found.or_else(|| cursor.expected(&format!("a number from {low} to {high}")))
    }
}

/// As it is written: without `bundles`, it has none yet.
pub(crate) fn plan(document: &Document) -> (Plan, Vec<Fault>) {
    read(&Settings::FILE.into(), &[], document.root(), |root| {
        let when_hidden = |cursor: &Cursor| cursor.get("when_hidden", word(&WhenHidden::WORDS));
        let usually = when_hidden(root).unwrap_or_default();
        let bundles = root.map("bundles", |bundle| {
            bundle.fields(&["scene", "include", "when_hidden", "budgets"]);
            let (scene, include) = (bundle.get("scene", path), bundle.list("include", path));
            Some(BundlePlan {
                scene,
                include,
                when_hidden: when_hidden(bundle).unwrap_or(usually),
                budgets: budgets(bundle),
            })
        });
        let textures = root.get("textures", |textures| {
            textures.fields(&["high", "middle", "low", "quality", "gpu_compressed"]);
            let mut scale = 1.0;
            let scales = ["high", "middle", "low"].map(|tier| {
                scale = textures.get(tier, within(0.05, 1.0)).unwrap_or(scale);
                scale
            });
            let askers = textures.list("gpu_compressed", word(&Tier::ALL));
            let in_order = Tier::ALL.map(|(_, tier)| tier).into_iter().filter(|tier| askers.contains(tier)).collect();
            Some((scales, textures.get("quality", within(1.0, 100.0)).map(|quality| quality as u8), in_order))
        });
        let (texture_scales, quality, gpu_compressed) = textures.unwrap_or(([1.0; 3], None, Vec::new()));
        let (optional, budgets) = (root.list("optional", path), budgets(root));
        Plan {
            is_declared: !bundles.is_empty(),
            bundles,
            when_hidden: usually,
            optional,
            texture_scales,
            quality,
            gpu_compressed,
            budgets,
        }
    })
}

fn budgets(owner: &Cursor) -> Budgets {
    let given = owner.get("budgets", |budgets| {
        budgets.fields(&Budgets::FIELDS);
        Some(Budgets(Budgets::FIELDS.map(|field| budgets.get(field, within(0.0, 1e9)))))
    });
    given.unwrap_or_default()
}
