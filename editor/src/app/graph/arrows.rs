//! The shape of links.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// Where a ray from inside a box leaves it.
fn exit(rect: Rect, from: Pos2, direction: Vec2) -> Pos2 {
    let wall = vec2(
        if direction.x > 0.0 { rect.right() } else { rect.left() },
        if direction.y > 0.0 { rect.bottom() } else { rect.top() },
    );
    from + direction * ((wall - from.to_vec2()) / direction).abs().min_elem()
}

/// Each link keeps to its own side, so that a pair going both ways does not overlap.
/// `lane` counts the earlier links between the same two boxes.
pub fn route(from: Rect, to: Rect, lane: usize, others: impl Iterator<Item = Rect>) -> Vec<Pos2> {
    if from.center() == to.center() {
        let (centre, radius) = (from.center_top() + vec2(30.0, 0.0), 18.0 + 9.0 * lane as f32);
        return (0..=16)
            .map(|step| {
                centre + Vec2::angled(std::f32::consts::PI * (1.0 + step as f32 / 16.0)) * vec2(radius, radius * 1.3)
            })
            .collect();
    }
    let direction = (to.center() - from.center()).normalized();
    let aside = direction.rot90() * (7.0 + 9.0 * lane as f32);
    let line = [exit(from, from.center() + aside, direction), exit(to.expand(2.0), to.center() + aside, -direction)];
    let mut in_the_way =
        others.filter(|other| *other != from && *other != to && other.intersects(Rect::from_points(&line)));
    if !in_the_way.any(|other| other.intersects_ray(line[0], direction)) {
        return line.into();
    }
    // A straight line would seem to end at the box that it passes behind.
    let clearance = (from.size() * direction.rot90().abs()).length() + 70.0 + 18.0 * lane as f32;
    let bend = from.center().lerp(to.center(), 0.5) + direction.rot90() * clearance;
    let [start, end] =
        [from, to.expand(2.0)].map(|rect| exit(rect, rect.center(), (bend - rect.center()).normalized()));
    (0..=16u8)
        .map(|step| f32::from(step) / 16.0)
        .map(|part| start.lerp(bend, part).lerp(bend.lerp(end, part), part))
        .collect()
}

/// Where a link's words go, and on which side of that point. `width` is theirs.
pub fn caption_place(line: &[Pos2], width: f32) -> (Pos2, egui::Align2) {
    const LEVEL: f32 = 0.1;
    let [from, to] = line[..] else { return (line[line.len() / 2] - vec2(0.0, 2.0), egui::Align2::CENTER_BOTTOM) };
    let side = (to - from).normalized().rot90();
    let align = |lean: f32| {
        if lean > LEVEL {
            egui::Align::Min
        } else if lean < -LEVEL {
            egui::Align::Max
        } else {
            egui::Align::Center
        }
    };
    // Words that are longer than the gap between two boxes go over them.
    let away = if side.x.abs() <= LEVEL && width > from.distance(to) { super::diagram::STATE.y / 2.0 } else { 5.0 };
    (from.lerp(to, 0.5) + side * away, egui::Align2([align(side.x), align(side.y)]))
}

pub fn point_along(line: &[Pos2], fraction: f32) -> Pos2 {
    let steps = fraction.clamp(0.0, 0.999) * (line.len() - 1) as f32;
    line[steps as usize].lerp(line[steps as usize + 1], steps.fract())
}

pub fn paint(painter: &Painter, line: &[Pos2], width: f32, color: Color32) {
    let [.., before, tip] = line[..] else { return };
    let along = (tip - before).normalized();
    let base = tip - along * 10.0;
    painter.line([&line[..line.len() - 1], &[tip - along * 3.0]].concat(), Stroke::new(width, color));
    painter.add(Shape::convex_polygon(
        vec![tip, base + along.rot90() * 4.5, base - along.rot90() * 4.5],
        color,
        Stroke::NONE,
    ));
}
