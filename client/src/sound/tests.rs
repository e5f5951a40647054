//! The game's own sound through the real mixer, with no device.

use std::sync::LazyLock;
use std::time::Duration;

use independencia_art::{Library, SOUND};
use independencia_engine::audio::{Levels, Mixer, Recording, SAMPLE_RATE};
use independencia_engine::glam::{Vec2, vec2};
use independencia_world::{
    Defeat, Event, Fog, Handle, Order, Outcome, PerSide, Rules, Seat, Task, Tile, TownView, UnitView,
};

use super::*;
use crate::battlefield::fixtures::{rules, unit};

const FRAME_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Streams are decoded by threads that a test outruns, so these leave out the music.
const NO_MUSIC: Volumes = Volumes { music: 0.0, ..Volumes::FULL };

static BANK: LazyLock<Arc<OnceLock<Bank>>> = LazyLock::new(|| Arc::new(Bank::load(&Library::default()).into()));

/// Someone at the usual distance from tile (100, 50).
struct Hearer {
    sound: Sound,
    mixer: Mixer,
    volumes: Volumes,
    rules: Rules,
    view: Arc<View>,
    seat: Option<Seat>,
    eyes: Option<Side>,
    pace: f32,
}

impl Hearer {
    fn of(units: Vec<UnitView>) -> Self {
        let (audio, mixer) = Audio::offline(NO_MUSIC);
        let mut hearer = Self {
            sound: Sound::new(audio, BANK.clone(), Rng::with_seed(1)),
            mixer,
            volumes: NO_MUSIC,
            rules: rules(),
            view: Arc::new(View { units, towns: vec![TownView::default()], ..View::default() }),
            seat: Some(Side::Comuneros.seat(0)),
            eyes: Some(Side::Comuneros),
            pace: 1.0,
        };
        hearer.frame(&[]);
        hearer
    }

    fn change(&mut self, change: impl FnOnce(&mut View)) {
        change(Arc::make_mut(&mut self.view));
    }

    fn frame(&mut self, events: &[Event]) -> Vec<[f32; 2]> {
        let Self { view, rules, seat, eyes, pace, .. } = self;
        let listener = moment::listener(vec2(100.0, 50.0), 34.0, Vec2::X);
        let moment = Moment { view, events, rules, seat: *seat, eyes: *eyes, pace: *pace, listener };
        self.sound.frame(FRAME_SECONDS, self.volumes, Some(moment));
        self.mixer.render(Duration::from_secs_f32(FRAME_SECONDS))
    }

    /// The half second that these events begin.
    fn hear(&mut self, events: &[Event]) -> Vec<[f32; 2]> {
        (0..10).flat_map(|frame| self.frame(if frame == 0 { events } else { &[] })).collect()
    }

    /// Whether there is more than the wind.
    fn hears(&mut self, events: &[Event]) -> bool {
        Levels::of(&self.hear(events)).peak > -24.0
    }
}

fn armed(id: u32, kind: &str, x: i32, y: i32) -> UnitView {
    let (rules, model) = (rules(), unit(id, Side::Comuneros, x, y));
    let kind = rules.kind(kind).unwrap();
    UnitView { kind, seat: rules.unit(kind).side.seat(0), ..model }
}

const SHOT: [Event; 1] = [Event::Shot { attacker: Handle(0), target: Handle(9) }];

/// 20,000 units round the camera, all fighting, and both leaders calling every two seconds.
fn great_battle(seconds: u32, pace: u32) -> Levels {
    const UNITS: u32 = 20_000;
    let kinds = ["procer", "barrera", "rifle", "honda", "machete", "espada"].map(|kind| armed(0, kind, 0, 0));
    let place = |id: u32| Tile::new((id as i32 + 100) % 200, (id as i32 / 200 + 50) % 100).centre();
    let soldier =
        |id| UnitView { id: Handle(id), pos: place(id), ..kinds[if id < 2 { id } else { 2 + id % 4 } as usize] };
    let (mut hearer, mut rng) = (Hearer::of((0..UNITS).map(soldier).collect()), Rng::with_seed(2));
    hearer.pace = pace as f32;
    let frame = |frame| {
        let blow = |_| match [0; 2].map(|_| Handle(rng.u32(2..UNITS))) {
            [unit, target] if target.0 % 10 == 0 => Event::Died { unit },
            [attacker, target] if attacker.0 % 4 < 2 => Event::Shot { attacker, target },
            [attacker, target] => Event::Struck { attacker, target },
        };
        let calls = (0..2).filter(|_| frame % 40 == 0).map(|id| Event::UsedAbility { unit: Handle(id) });
        let events: Vec<Event> = (0..500 * pace).map(blow).chain(calls).collect();
        play(Cue::Attack);
        hearer.frame(&events)
    };
    Levels::of(&(0..seconds * TICKS_PER_SECOND).flat_map(frame).collect::<Vec<_>>())
}

#[test]
fn a_great_battle_is_loud_keeps_its_peaks_and_does_not_clip_at_any_speed() {
    let (usual, fast) = (great_battle(6, 1), great_battle(6, 16));
    println!("{usual:?}, and at 16 times the speed {fast:?}");
    for Levels { peak, rms } in [usual, fast] {
        assert!(peak < -0.99 && (-24.0..-12.0).contains(&rms) && peak - rms > 10.0, "{peak} {rms}");
    }
    assert!(fast.rms < usual.rms + 2.0);
}

#[test]
fn a_shot_is_heard_from_its_side_and_not_from_afar() {
    let ears = |x| {
        let heard = Hearer::of(vec![armed(0, "rifle", x, 50)]).hear(&SHOT);
        [0, 1].map(|ear| Levels::of(&heard.iter().map(|sample| [sample[ear]; 2]).collect::<Vec<_>>()).rms)
    };
    let ([west_left, west_right], [east_left, east_right]) = (ears(85), ears(115));
    assert!(west_left > west_right + 4.0 && east_right > east_left + 4.0);
    assert!(!Hearer::of(vec![armed(0, "rifle", 170, 50)]).hears(&SHOT));
}

#[test]
fn a_spectator_who_looks_through_a_sides_eyes_hears_only_what_it_sees() {
    let mut hearer = Hearer::of(vec![armed(0, "rifle", 100, 50)]);
    hearer.seat = None;
    hearer.change(|view| view.fog[Side::Comuneros] = Some(Fog::new(200, 100)));
    assert!(!hearer.hears(&SHOT));
    hearer.eyes = None;
    assert!(hearer.hears(&SHOT));
}

#[test]
fn a_death_is_heard_though_the_view_no_longer_has_the_unit() {
    let mut hearer = Hearer::of(vec![armed(0, "honda", 100, 50)]);
    hearer.change(|view| view.units.clear());
    assert!(hearer.hears(&[Event::Died { unit: Handle(0) }]));
}

#[test]
fn what_a_seek_skips_is_not_heard() {
    let mut hearer = Hearer::of(vec![armed(0, "rifle", 100, 50)]);
    for (tick, owner, is_heard) in
        [(5000, Side::Spanish, false), (100, Side::Comuneros, false), (101, Side::Spanish, true)]
    {
        hearer.change(|view| (view.tick, view.towns[0].owner) = (tick, Some(owner)));
        assert_eq!(hearer.hears(if is_heard { &[] } else { &SHOT }), is_heard, "{tick}");
    }
}

#[test]
fn a_pause_is_silent_but_for_answers_which_come_in_the_same_frame() {
    let mut hearer = Hearer::of(vec![armed(0, "rifle", 100, 50)]);
    hearer.frame(&SHOT);
    hearer.pace = 0.0;
    hearer.hear(&[]);
    assert_eq!(Levels::of(&hearer.hear(&SHOT)).peak, f32::NEG_INFINITY);
    play(Cue::answer_to(&Order::now(Vec::new(), Task::Stop)));
    assert!(Levels::of(&hearer.frame(&[])).peak > -30.0);
    (0..3).for_each(|_| _ = hearer.hear(&[]));
    hearer.volumes.effects = 0.9;
    assert!(hearer.hears(&[]), "a change of volume is heard");
}

#[test]
fn the_music_turns_urgent_for_a_fight_and_stays_so_through_its_lulls() {
    let mut tension = Tension::default();
    let mut after = |seconds, blows_a_second| (0..seconds).map(|_| tension.follow(1.0, blows_a_second)).last().unwrap();
    assert_eq!(
        [after(60, 2), after(3, 12), after(15, 0), after(60, 2), after(5, 9000), after(25, 0)],
        [Mood::Calm, Mood::Urgent, Mood::Urgent, Mood::Urgent, Mood::Urgent, Mood::Calm]
    );
}

#[test]
fn the_end_of_a_match_is_a_victory_or_a_defeat_and_the_menus_have_the_theme() {
    for (winner, mood) in [(Side::Comuneros, Mood::Victory), (Side::Spanish, Mood::Defeat)] {
        let mut hearer = Hearer::of(Vec::new());
        assert_eq!(hearer.sound.programme.mood, Some(Mood::Calm));
        let outcome = Outcome { winner: Some(winner), cause: Defeat::Surrendered, fallen: PerSide::default() };
        hearer.change(|view| view.outcome = Some(outcome));
        hearer.pace = 0.0;
        hearer.frame(&[]);
        assert_eq!(hearer.sound.programme.mood, Some(mood));
        hearer.sound.frame(FRAME_SECONDS, NO_MUSIC, None);
        assert!(hearer.sound.programme.mood == Some(Mood::Title) && hearer.sound.player.audio.has_music());
    }
}

#[test]
fn every_cue_and_mood_has_a_file_and_every_file_is_clean() {
    let (bank, library, mut bytes) = (BANK.get().unwrap(), Library::default(), 0);
    assert!(Cue::ALL.iter().all(|&cue| Side::ALL.iter().all(|&side| !bank.effects(cue, side).is_empty())));
    assert_eq!(Mood::ALL.map(|mood| bank.music(mood).len()), [1, 3, 2, 1, 1]);
    for name in ["sounds", "music"].iter().flat_map(|folder| library.names(folder, SOUND)) {
        let file = library.load(&name, SOUND, |file| Ok::<_, String>(file.bytes.to_vec())).unwrap();
        bytes += file.len();
        let recording = Recording::open(file).unwrap();
        let samples = recording.samples().unwrap();
        assert_eq!(
            samples.len(),
            (recording.duration().as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize,
            "{name}"
        );
        let Levels { peak, rms } = Levels::of(&samples);
        let offset = samples.iter().map(|[left, _]| left).sum::<f32>() / samples.len() as f32;
        assert!(peak < -0.5 && rms > -45.0 && offset.abs() < 0.002, "{name}: {peak} {rms} {offset}");
        // A loop's end must meet its start, and anything else must start and end in silence.
        let ([first, _], [last, _]) = (samples[0], samples[samples.len() - 1]);
        let is_loop = name.contains("country") || name.contains("din");
        let step = if is_loop { (first - last).abs() } else { first.abs().max(last.abs()) };
        assert!(step < if is_loop { 10_f32.powf(rms / 20.0) } else { 0.01 }, "{name}: {step}");
    }
    assert!(bytes < 5_000_000, "{bytes}");
}

#[test]
fn a_wav_replaces_or_joins_the_built_in_sounds_and_a_broken_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let sounds = folder.path().join("sounds");
    std::fs::create_dir(&sounds).unwrap();
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    for name in ["Click.WAV", "musket-12.wav"] {
        let mut wav = hound::WavWriter::create(sounds.join(name), spec).unwrap();
        (0..22_050).for_each(|index| wav.write_sample(((index as f32 * 0.1).sin() * (1 << 22) as f32) as i32).unwrap());
    }
    std::fs::write(sounds.join("ping-1.mp3"), "not yet recorded").unwrap();
    let library = Library::with_folder(folder.path().into());
    let bank = Bank::load(&library);
    assert_eq!([Cue::Click, Cue::Musket, Cue::Ping].map(|cue| bank.effects(cue, Side::Spanish).len()), [1, 5, 1]);
    assert!(matches!(&library.take_problems()[..], [problem] if problem.contains("ping-1.mp3")));

    let mut hearer = Hearer::of(Vec::new());
    hearer.sound.bank = Arc::new(bank.into());
    play(Cue::Click);
    let rms = Levels::of(&hearer.hear(&[])).rms;
    assert!((rms + 9.0).abs() < 0.3, "a sine at half of full scale: {rms}");
}
