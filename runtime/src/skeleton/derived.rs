use std::sync::OnceLock;

/// What is worked out from a rig or an animation when it is first played. Leave it at its default.
#[derive(Debug)]
pub struct Derived<T>(OnceLock<T>);

impl<T> Derived<T> {
    #[inline(always)]
    pub(super) fn get(&self, derive: impl FnOnce() -> T) -> &T {
        match self.0.get() {
            Some(derived) => derived,
            None => self.0.get_or_init(derive),
        }
    }
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

/// A copy may be edited, so it starts afresh.
impl<T> Clone for Derived<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
