use super::cursor::{count, read, text, word};
use crate::Document;
use myrio_runtime::{Fault, Settings, asset::normal_path, canvas::Fit};

pub fn settings(document: &Document) -> (Settings, Vec<Fault>) {
    read(&Settings::FILE.into(), &[], document.root(), |root| {
        root.fields(&["version", "name", "screen", "fit", "start", "tick_rate"]);
        let defaults = Settings::default();
        let settings = Settings {
            name: root.get("name", text).unwrap_or_default().to_string(),
            screen: root
                .get("screen", |screen| screen.pair("(width, height)", count, count))
                .unwrap_or(defaults.screen),
            fit: root.get("fit", word(&Fit::WORDS)).unwrap_or_default(),
            start: normal_path(&root.require("start", text).unwrap_or_default()).into(),
            tick_rate: root.get("tick_rate", count).unwrap_or(defaults.tick_rate),
        };
        let Err((key, message)) = settings.validate() else { return settings };
        root.get(key, |field| {
            field.refuse("limit", message);
            Some(())
        });
        Settings { name: settings.name, fit: settings.fit, start: settings.start, ..defaults }
    })
}
