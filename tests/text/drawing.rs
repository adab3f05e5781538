use super::{chinese_project, inked, label, project, rendered, world_of};
use crate::support::entity;
use myrio_runtime::draw::{DrawList, FlatImage, Picture};
use myrio_runtime::{Flicks, World};
use std::sync::Arc;
use std::time::Instant;

/// The pictures of a frame, one for each draw call.
fn pictures(world: &World) -> Vec<Arc<Picture>> {
    let mut list = DrawList::default();
    list.build(world, 1.0);
    list.flat.runs.dedup_by(|one, other| one.image == other.image);
    let picture = |image| if let FlatImage::Picture(picture) = image { Some(picture) } else { None };
    list.flat.runs.into_iter().filter_map(|run| picture(run.image)).collect()
}

fn hanzi(first: u32, count: u32) -> String {
    (first..first + count).filter_map(|index| char::from_u32(0x4e00 + index)).collect()
}

#[test]
fn a_letter_has_its_colour_and_its_outline() {
    let fields = r##"text: "█", font: "mono.ttf", size: 100, color: "#ff0000", outline: 10, outline_color: "#00ff00""##;
    let picture = rendered(&project(&[label("it", fields)]), ".");
    let row = [128, 128 + 26, 128 + 36, 128 + 46].map(|x| picture[(x, 128)].0);
    assert_eq!(row, [[255, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn text_with_no_font_shows_and_what_it_lacks_is_a_box() {
    assert!(inked(&rendered(&project(&[label("it", r#"text: "Hello""#)]), ".")) > 150);
    let picture = rendered(&project(&[label("it", r#"text: "福", size: 200"#)]), ".");
    assert_eq!([128 - 46, 128, 128 + 46].map(|x| picture[(x, 128)][0]), [255, 0, 255]);
}

#[test]
fn edges_stay_sharp_when_the_entity_or_the_screen_is_larger() {
    let blurred = |scale: u32, arguments: &str| {
        let components = format!(
            r#"Transform(position: (128, 128, 0), scale: ({scale}, {scale}, 1)), Text(text: "H", font: "mono.ttf", size: 20)"#
        );
        let picture = rendered(&project(&[entity("it", &components)]), arguments);
        let row = || picture.rows().nth(picture.height() as usize / 2 + 30).unwrap();
        assert!(row().any(|pixel| pixel[0] == 255));
        row().filter(|pixel| (20..235).contains(&pixel[0])).count()
    };
    // The row crosses four edges.
    assert!(blurred(10, ".") <= 8 && blurred(2, ". --size 1280x1280") <= 8);
}

#[test]
fn many_labels_share_one_picture_that_a_countdown_does_not_change() {
    let each = |index: u32| {
        let fields = format!(r#"text: "{}", font: "cjk.ttc", size: 12, outline: 1"#, hanzi(index * 3, 4));
        label(&format!("label{index}"), &fields)
    };
    let labels: Vec<_> = (0..100).map(each).chain([label("count", r#"text: "0123456789""#)]).collect();
    let mut world = world_of(&chinese_project(&labels));
    let first: usize = pictures(&world).iter().map(|picture| picture.pixels.len()).max().unwrap();
    assert!(first <= 256 * 256, "no label copies a whole page");
    let settled = pictures(&world);
    assert_eq!(settled.len(), 1);
    for count in 0..50 {
        world.set_field(world.find("count").unwrap(), "Text.text", (count * 37).to_string()).unwrap();
        assert!(matches!(&pictures(&world)[..], [only] if Arc::ptr_eq(only, &settled[0])));
    }
}

#[test]
fn endless_new_glyphs_take_bounded_memory() {
    let mut world = world_of(&chinese_project(&[label("it", r#"font: "cjk.ttc", size: 420"#)]));
    let mut seen = Vec::new();
    for frame in 0..25 {
        world.set_field(world.find("it").unwrap(), "Text.text", hanzi(2000 + frame * 4, 4)).unwrap();
        seen.extend([pictures(&world), pictures(&world)].concat().iter().map(Arc::downgrade));
        let mut alive: Vec<_> =
            seen.iter().filter(|picture| picture.strong_count() > 0).map(|it| it.as_ptr()).collect();
        alive.sort();
        alive.dedup();
        assert!((1..=10).contains(&alive.len()), "{} pictures at frame {frame}", alive.len());
    }
}

#[test]
fn a_font_file_is_described_and_renders_as_a_sample() {
    let folder = project(&[]);
    assert_eq!(folder.run("inspect mono.ttf --json").exits(0).json()[0]["family"], "Hack");
    let picture = rendered(&folder, "mono.ttf");
    assert!(picture.width() > 200 && inked(&picture) > 3000);
}

#[test]
#[ignore = "prints timings"]
fn timings() {
    let each =
        |index: u32| label(&format!("l{index}"), &format!(r#"text: "{}", font: "cjk.ttc""#, hanzi(index % 490, 10)));
    let mut world = world_of(&chinese_project(&(0..1000).map(each).collect::<Vec<_>>()));
    let (labels, mut list): (Vec<_>, _) = (world.entities().collect(), DrawList::default());
    for (what, frames, changing) in [("first", 1, 0), ("second", 1, 0), ("still", 30, 0), ("changing", 30, 1000)] {
        let began = Instant::now();
        for frame in 0..frames {
            for (index, label) in labels.iter().enumerate().take(changing) {
                world.set_field(*label, "Text.text", format!("{index:04}:{frame:05}")).unwrap();
            }
            world.step(Flicks::ZERO);
            list.build(&world, 1.0);
        }
        println!("1,000 labels, {what}: {:?} a frame", began.elapsed() / frames);
        assert!(list.flat.vertices.len() > 39_000);
    }
}
