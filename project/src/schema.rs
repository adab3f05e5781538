//! The components that a game describes in its schema file. They can be edited, checked and exported, and do not run.

use crate::disk::Stamp;
use crate::{Project, document, version};
use myrio_runtime::{Fault, Name, Registry, Schema, Settings, limits};

pub(crate) struct KnownSchema {
    /// The registry that the project was opened with.
    given: Registry,
    stamp: Option<Stamp>,
    pub fault: Option<Fault>,
}

impl KnownSchema {
    pub fn over(registry: &Registry) -> Self {
        Self { given: registry.clone(), stamp: None, fault: None }
    }
}

impl Project {
    /// Brings the registry up to date with the file.
    pub(crate) fn follow_schema(&mut self) {
        let (path, stamp) = (Name::from(Schema::FILE), self.on_disk.get(Schema::FILE).copied());
        if stamp == self.schema.stamp {
            return;
        }
        let read = |_| {
            let bytes = self.read(&path, limits::TEXT_BYTES)?;
            let text = document::decode(&path, &bytes)?;
            version::refuse_newer(text).map_err(|error| document::fault_in(&path, text, error))?;
            Schema::parse(text).map_err(|fault| Box::new(document::with_cause(*fault, text)))
        };
        let (schema, mut registry) = (stamp.map(read), self.schema.given.clone());
        self.schema.fault =
            schema.and_then(|schema| schema.map(|schema| schema.add_to(&mut registry)).err()).map(|fault| *fault);
        (self.registry, self.schema.stamp) = (registry, stamp);
        // Like a change of settings, it reaches every world.
        self.changes.whole_file(&Settings::FILE.into());
    }
}
