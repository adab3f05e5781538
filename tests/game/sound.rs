use super::Rig;
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use myrio_player::{Cue, Notice, Options, Speaker};

fn cues(rig: &mut Rig) -> Vec<Cue> {
    rig.notices.drain(..).filter_map(|notice| if let Notice::Sound(cue) = notice { Some(cue) } else { None }).collect()
}

fn brief(rig: &mut Rig) -> Vec<String> {
    let brief = |cue| match cue {
        Cue::Play { volume, loops, .. } => format!("{} {volume}", if loops { "loop" } else { "play" }),
        Cue::Stop { .. } => "stop".into(),
        other => format!("{other:?}"),
    };
    cues(rig).into_iter().map(brief).collect()
}

#[test]
fn a_loop_begins_when_its_file_comes_or_sound_is_switched_on_and_ends_with_its_scene() {
    let mut rig = Rig::new(Options::default());
    rig.slow = vec!["beep.wav"];
    assert!(brief(rig.go("home").play(0.5).send("hum", 0).tap(25.0, 75.0)).is_empty());
    rig.slow.clear();
    assert_eq!(brief(rig.play(0.2).tap(25.0, 75.0)), ["loop 0.25", "play 0.5"]);
    rig.game.set_sound(false);
    assert_eq!(brief(rig.tap(25.0, 75.0)), ["StopAll"]);
    rig.game.set_sound(true);
    assert_eq!(brief(rig.frame(0.0).go("garden").play(2.0)), ["loop 0.25", "StopAll"]);
    rig.game.set_paused(true);
    assert_eq!(brief(rig.send("hush", 0)), ["Pause", "stop"]);
}

/// Gives the test what a sound card would get.
struct Ear(Option<Renderer>);

impl Backend for Ear {
    type Settings = ();
    type Error = std::convert::Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), 8000))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The loudest sample of the next tenth of a second.
fn listen(speaker: &mut Speaker<Ear>) -> f32 {
    let (renderer, mut samples) = (speaker.manager().unwrap().backend_mut().0.as_mut().unwrap(), [0.0; 1600]);
    // Another thread decodes.
    std::thread::sleep(std::time::Duration::from_millis(5));
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    samples.into_iter().fold(0.0, f32::max)
}

#[test]
fn kira_plays_a_loop_at_its_volume_until_it_is_stopped() {
    let (mut rig, mut speaker) =
        (Rig::at_home(), Speaker::with(AudioManager::<Ear>::new(AudioManagerSettings::default()).unwrap()));
    cues(rig.send("hum", 0)).into_iter().for_each(|cue| speaker.obey(cue));
    let heard: Vec<_> = (0..2000).map(|_| listen(&mut speaker)).filter(|peak| *peak > 0.0).take(5).collect();
    assert!((heard[4] - 0.25 * 100.0 / 128.0).abs() < 0.01, "{heard:?}");
    cues(rig.send("hush", 0)).into_iter().for_each(|cue| speaker.obey(cue));
    assert_eq!([listen(&mut speaker), listen(&mut speaker)][1], 0.0);
}
