//! The page's side of the web player, for export to write.

macro_rules! scripts {
    ($($name:literal),*) => { [$((concat!($name, ".js"), include_str!(concat!("../package/src/", $name, ".js")))),*] };
}

/// The modules of the npm package, each with its name.
pub const SCRIPTS: [(&str, &str); 11] = scripts![
    "chores", "controls", "element", "engine", "files", "launch", "player", "shapes", "speaker", "surface", "values"
];
/// Each plugin that has components, with their names. Export looks for them, and a player without the plugin refuses them.
pub const PLUGIN_COMPONENTS: [(&str, &[&str]); 3] =
    [("lottie", &["Lottie"]), ("physics", &["Body", "Collider", "Gravity"]), ("text", &["Text"])];
/// It has `{{title}}` and `{{preloads}}` to fill in.
pub const HTML: &str = include_str!("../package/page/index.html");
/// Shows that page's progress and errors.
pub const START: &str = include_str!("../package/page/start.js");
/// What `myrio serve` adds to it.
pub const RELOAD: &str = include_str!("../package/page/reload.js");
/// And with `--attach`.
pub const ATTACH: &str = include_str!("../package/page/attach.js");
