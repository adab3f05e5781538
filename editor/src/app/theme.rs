//! The editor's colours, sizes and fonts. Light and dark come from the same tokens.

use egui::{Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Theme, vec2};

pub const ROW: f32 = 24.0;
pub const GAP: f32 = 8.0;
pub const CORNER: u8 = 4;

pub struct Tokens {
    /// Behind viewports, graphs and text fields.
    pub well: Color32,
    pub bar: Color32,
    pub panel: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub live: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub detector: Color32,
    pub collider: Color32,
    pub axes: [Color32; 3],
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Tokens = Tokens {
    well: hex(0x17181c),
    bar: hex(0x1b1c21),
    panel: hex(0x24262c),
    control: hex(0x33363e),
    hover: hex(0x40444e),
    line: hex(0x3a3d46),
    text: hex(0xe2e4e9),
    weak: hex(0x979ca8),
    accent: hex(0x4f8ff7),
    on_accent: hex(0xffffff),
    selected: hex(0x2c4878),
    live: hex(0x3fbf7f),
    warning: hex(0xe8b03f),
    error: hex(0xf2665e),
    detector: hex(0xa86bf0),
    collider: hex(0x2fd67b),
    axes: [hex(0xef5b64), hex(0x6cc54f), hex(0x4f8ff7)],
};

const LIGHT: Tokens = Tokens {
    well: hex(0xe4e6ea),
    bar: hex(0xe9ebee),
    panel: hex(0xf8f9fa),
    control: hex(0xdfe2e7),
    hover: hex(0xd0d4db),
    line: hex(0xc8ccd4),
    text: hex(0x1f2228),
    weak: hex(0x626875),
    accent: hex(0x2b6fe0),
    selected: hex(0xc4d9fb),
    live: hex(0x1d9459),
    warning: hex(0xa86f00),
    error: hex(0xcc3329),
    ..DARK
};

/// For the parts of a chart, on light or dark. Neighbours differ most.
pub const SERIES: [Color32; 10] = [
    hex(0x5b8fd9),
    hex(0xe0a050),
    hex(0x56b08c),
    hex(0xd9706b),
    hex(0x9d83d6),
    hex(0x9bb356),
    hex(0x8b919e),
    hex(0xd684b4),
    hex(0x55b3c9),
    hex(0xb08a68),
];

pub fn tokens(ui: &egui::Ui) -> &'static Tokens {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn font() -> FontId {
    FontId::proportional(12.5)
}

pub fn small_font() -> FontId {
    FontId::proportional(11.0)
}

pub fn icon_font() -> FontId {
    FontId::proportional(14.0)
}

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    // A field being typed in must finish before a click selects something else.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut egui::Style, tokens: &Tokens) {
    style.text_styles.extend([
        (TextStyle::Body, font()),
        (TextStyle::Button, font()),
        (TextStyle::Small, small_font()),
    ]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(6.0, 4.0), vec2(6.0, 3.0), vec2(22.0, 22.0));
    (spacing.scroll, spacing.combo_height) = (egui::style::ScrollStyle::thin(), 360.0);
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (tokens.panel, tokens.panel, tokens.well);
    (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, tokens.line), Some(tokens.weak));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (tokens.selected, Stroke::new(1.0, tokens.text));
    (visuals.error_fg_color, visuals.warn_fg_color) = (tokens.error, tokens.warning);
    let widgets = &mut visuals.widgets;
    let states = [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ];
    for (state, fill) in
        states.into_iter().zip([tokens.panel, tokens.control, tokens.hover, tokens.hover, tokens.hover])
    {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke.color, state.corner_radius, state.expansion) = (tokens.text, CornerRadius::same(CORNER), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, tokens.line);
}

/// egui's own, the icons, and a system font for Chinese and Japanese names.
fn fonts() -> egui::FontDefinitions {
    const CJK: [&str; 5] =
        ["Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Micro Hei"];
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    // Of egui's own fonts, only this one has the arrows that messages name links with.
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".into());
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let face = system.query(&fontdb::Query { families: &CJK.map(fontdb::Family::Name), ..Default::default() });
    let load = |bytes: &[u8], index| egui::FontData { index, ..egui::FontData::from_owned(bytes.to_vec()) };
    if let Some(data) = face.and_then(|face| system.with_face_data(face, load)) {
        fonts.font_data.insert("cjk".into(), data.into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            let names = fonts.families.entry(family).or_default();
            names.push("cjk".into());
            // It has full-width brackets of its own, which are bold.
            names.sort_by_key(|name| name == "emoji-icon-font");
        }
    }
    fonts
}
