//! The moment in the viewport: as the game shows it, or with its layers spread out.

use crate::app::session::Session;
use crate::app::surface::Graphics;
use crate::app::theme::{self, GAP, tokens};
use crate::app::words::tr;
use egui::{Align2, Color32, Mesh, Pos2, Rect, Response, Shape, Ui, Vec2, pos2, vec2};
use myrio_runtime::components::{Block, Terrain};
use myrio_runtime::draw::{DrawList, Item};
use myrio_runtime::{Entity, Name, World};

/// Past it, the layers that are farthest from the actor share a card.
const MOST_CARDS: usize = 8;
const CAPTION: f32 = 40.0;

/// What is drawn between two depths.
struct Card {
    depths: [f64; 2],
    name: Name,
    is_actor: bool,
}

fn fitted(size: Vec2, within: Rect) -> Rect {
    Rect::from_center_size(within.center(), (size * (within.size() / size).min_elem()).round())
}

pub fn show_moment(ui: &Ui, session: &mut Session, graphics: &mut Graphics, response: &Response) {
    session.terrain.wants_moment &= !response.clicked();
    if response.hovered() {
        session.hint = "This is the Terrain panel's moment. Click to edit the scene again.";
    }
    let Some(rehearsal) = &session.terrain.rehearsal else { return };
    let (world, tokens) = (&rehearsal.moment, tokens(ui));
    ui.painter().rect_filled(response.rect, 0, tokens.well);
    let (screen, area) = (world.visible_size(), response.rect.shrink(GAP));
    let screen = vec2(screen.x as f32, screen.y as f32);
    let mut title = tr!("{seconds} s into the run", seconds = format!("{:.2}", session.terrain.time));
    if session.terrain.shows_depth {
        let cards = cards(world, rehearsal.terrain);
        spread(ui, graphics, world, &cards, screen, area.with_min_y(area.top() + 24.0));
        title = format!("{title}.  {}", whereabouts(&cards));
    } else if area.size().min_elem() >= 2.0 {
        graphics.paint(ui, "viewport", fitted(screen, area), world, None);
    }
    ui.painter_at(response.rect).text(area.left_top(), Align2::LEFT_TOP, title, theme::font(), tokens.text);
}

/// A part of a prefab in a block goes by both names.
fn full_name(world: &World, entity: Entity) -> Option<Name> {
    let is_whole = |parent: &Entity| world.parent(*parent).is_some() && world.get::<Block>(*parent).is_none();
    let whole = world.parent(entity).filter(is_whole).and_then(|parent| world.name(parent));
    Some(whole.map_or(world.name(entity)?.clone(), |whole| {
        format!("{whole}: {}", world.name(entity).map_or("", |name| name)).into()
    }))
}

fn whereabouts(cards: &[Card]) -> String {
    let Some(index) = cards.iter().position(|card| card.is_actor) else {
        return tr("The actor is not on the screen").into();
    };
    match (index.checked_sub(1).map(|behind| &cards[behind].name), cards.get(index + 1).map(|card| &card.name)) {
        (Some(behind), Some(before)) => tr!("The actor is between {behind} and {before}", behind, before),
        (_, None) => tr("The actor is in front of everything").into(),
        (None, _) => tr("The actor is behind everything").into(),
    }
}

/// Each depth on the screen in the travelling camera's layer, farthest first, named after the widest thing there.
fn cards(world: &World, terrain: Entity) -> Vec<Card> {
    let (own, map) = (world.get::<Terrain>(terrain), world.terrain_map(terrain));
    let actor = own.and_then(|own| own.actor).map(|actor| Vec::from_iter(world.descendants(actor))).unwrap_or_default();
    let (terrain_from_world, layer) =
        (world.world_from_local(terrain).inverse(), world.drawn_at(terrain).map(|drawn| drawn.1));
    let seen = |entity: Entity| {
        let (map, (frame, own_layer)) = (map.as_ref()?, world.drawn_at(entity)?);
        let along = crate::app::viewport::corners(world, entity)?
            .map(|corner| terrain_from_world.transform_point3(corner).dot(map.course.along()));
        let (first, last) = (along.into_iter().reduce(f64::min)?, along.into_iter().reduce(f64::max)?);
        let width = last.min(map.x + map.ahead) - first.max(map.x - map.behind);
        let card = Card {
            depths: [frame.translation.z; 2],
            name: full_name(world, entity)?,
            is_actor: actor.contains(&entity),
        };
        (width > 0.0 && Some(own_layer) == layer).then_some((card, width))
    };
    let mut cards: Vec<_> = world.entities().filter_map(seen).collect();
    cards.sort_by(|(one, one_width), (other, other_width)| {
        one.depths[0]
            .total_cmp(&other.depths[0])
            .then(other.is_actor.cmp(&one.is_actor))
            .then(other_width.total_cmp(one_width))
    });
    let mut cards: Vec<_> = cards.into_iter().map(|(card, _)| card).collect();
    cards.dedup_by(|next, first| {
        next.depths == first.depths
            || (next.is_actor && first.is_actor && {
                first.depths[1] = next.depths[1];
                true
            })
    });
    while cards.len() > MOST_CARDS {
        let is_early = cards.iter().position(|card| card.is_actor).is_some_and(|actor| actor < cards.len() / 2);
        let first = if is_early { cards.len() - 2 } else { 0 };
        cards[first].depths[1] = cards.remove(first + 1).depths[1];
        cards[first].name = if is_early { tr("Nearer layers") } else { tr("Farther layers") }.into();
    }
    cards
}

/// Empties every view but that of the Terrain's camera, and keeps of that what lies between two depths.
fn keep_between(list: &mut DrawList, [far, near]: [f64; 2]) {
    list.views.truncate(1);
    let Some(view) = list.views.first_mut() else { return };
    let (flat, sprites) = (&list.flat, &list.sheets[0].sprites);
    let depth = |item: &Item| match item {
        Item::Sprites { first, .. } => Some(sprites[*first as usize].corner.z),
        Item::Model(model) => Some(model.world_from_model[2].w),
        Item::Flat { first_run, .. } => Some(
            flat.vertices[*flat.indices.get(flat.runs.get(*first_run as usize)?.indices.start)? as usize].position.z,
        ),
        _ => None,
    };
    let singly = |item: &Item| match *item {
        Item::Sprites { first, end } => (first..end).map(|first| Item::Sprites { first, end: first + 1 }).collect(),
        other => vec![other],
    };
    list.items = list.items[view.items.clone()].iter().flat_map(singly).collect();
    list.items
        .retain(|item| depth(item).is_some_and(|z| (far - 1e-3..=near + 1e-3).contains(&f64::from(z + view.eye.z))));
    (view.items, view.background) = (0..list.items.len(), [0.0; 4]);
}

fn spread(ui: &Ui, graphics: &mut Graphics, world: &World, cards: &[Card], screen: Vec2, area: Rect) {
    let (tokens, painter, count) = (tokens(ui), ui.painter_at(area.expand(GAP)), cards.len() as f32);
    // Each is turned away from the viewer, and none covers another, so that it is plain which a thing is on.
    let (squeeze, slant, pitch) = (0.62, 0.16, 1.06);
    let widths = 1.0 + (count - 1.0).max(0.0) * pitch;
    let height = ((area.height() - CAPTION) / (1.0 + slant)).min(area.width() / widths / squeeze * screen.y / screen.x);
    let size = vec2(height * screen.x / screen.y, height);
    let (width, drop) = (size.x * squeeze, height * slant);
    let pictures = graphics.slices(
        world,
        size * ui.pixels_per_point(),
        cards.iter().map(|card| |list: &mut DrawList| keep_between(list, card.depths)),
    );
    let first = area.center() - vec2(width * widths, height + drop + CAPTION) / 2.0;
    for (index, (card, picture)) in cards.iter().zip(pictures).enumerate() {
        let corner = first + vec2(index as f32 * width * pitch, 0.0);
        let corners = [vec2(0.0, 0.0), vec2(width, drop), vec2(width, drop + height), vec2(0.0, height)]
            .map(|offset| corner + offset);
        let color = if card.is_actor { tokens.accent } else { tokens.weak };
        painter.add(Shape::convex_polygon(
            corners.into(),
            color.gamma_multiply(0.14),
            (if card.is_actor { 2.0 } else { 1.0 }, color),
        ));
        let mut mesh = Mesh::with_texture(picture);
        let uvs: [Pos2; 4] = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        mesh.vertices.extend(corners.into_iter().zip(uvs).map(|(pos, uv)| egui::epaint::Vertex {
            pos,
            uv,
            color: Color32::WHITE,
        }));
        mesh.indices.extend([0, 1, 2, 2, 3, 0]);
        painter.add(mesh);
        let caption = Rect::from_min_size(pos2(corner.x, corners[2].y + 4.0), vec2(width * pitch - 4.0, CAPTION));
        let [far, near] = card.depths.map(|z| (z * 100.0).round() / 100.0);
        let depths = if far == near { format!("z {far}") } else { format!("z {far}…{near}") };
        let ink = if card.is_actor { tokens.accent } else { tokens.text };
        painter.with_clip_rect(caption).text(
            caption.left_top(),
            Align2::LEFT_TOP,
            format!("{}\n{depths}", card.name),
            theme::font(),
            ink,
        );
    }
}
