use std::time::Instant;

use glam::Vec3;

use super::*;

const TENTH: Duration = Duration::from_millis(100);

pub fn tone(amplitude: f32, seconds: f32) -> Sound {
    let sample = |index| [(index as f32 * 0.06).sin() * amplitude; 2];
    Sound::from_samples(SAMPLE_RATE, (0..(seconds * SAMPLE_RATE as f32) as u32).map(sample))
}

pub fn wav(channels: u16, sample_rate: u32, samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Once any glide is over.
fn settled(mixer: &mut Mixer) -> Levels {
    mixer.render(TENTH);
    Levels::of(&mixer.render(TENTH))
}

#[test]
fn a_crowd_of_loud_sounds_is_turned_down_and_not_cut_off() {
    let (mut audio, mut mixer) = Audio::offline(Volumes::FULL);
    let sound = tone(1.0, 1.0);
    let voices = [Bus::Effects, Bus::Interface]
        .map(|bus| (0..1000).filter(|_| audio.play(&sound, Voicing { bus, ..Voicing::default() })).count());
    assert_eq!(voices, [EFFECT_VOICES, OTHER_VOICES]);
    assert!(Levels::of(&mixer.render(TENTH)).peak < CEILING.0 + 0.01);
    let Levels { peak, rms } = settled(&mut mixer);
    assert!((peak - CEILING.0).abs() < 0.1 && (peak - rms - 3.0).abs() < 0.2, "still a sine: {peak} {rms}");
}

#[test]
fn a_higher_priority_or_a_louder_sound_takes_a_voice() {
    let (mut audio, _mixer) = Audio::offline(Volumes::FULL);
    let sound = tone(0.1, 1.0);
    let mut play = |priority, gain| audio.play(&sound, Voicing { priority, gain, ..Voicing::default() });
    while play(1, 0.5) {}
    assert_eq!([play(0, 1.0), play(1, 0.4), play(1, 0.6), play(2, 0.1)], [false, false, true, true]);
}

#[test]
fn a_place_is_heard_from_its_side_and_fainter_from_afar() {
    let heard = |x: f32| {
        let (mut audio, mut mixer) = Audio::offline(Volumes::FULL);
        audio.play(&tone(0.1, 1.0), Voicing { place: Some(Vec3::X * x), ..Voicing::default() });
        let samples = mixer.render(TENTH);
        [0, 1].map(|ear| samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample[ear])))
    };
    let ([left, right], [far_left, far_right]) = (heard(-10.0), heard(40.0));
    assert!(left > 2.0 * right && far_right > 2.0 * far_left && far_right < left / 4.0);
    assert_eq!([heard(100.0), heard(f32::NAN)], [[0.0; 2]; 2]);
}

#[test]
fn volumes_and_a_pause_reach_only_their_own_buses() {
    let (mut audio, mut mixer) = Audio::offline(Volumes::FULL);
    let sound = tone(0.1, 5.0);
    audio.play(&sound, Voicing::default());
    for (volumes, peak) in [
        (Volumes { music: 0.0, interface: 0.0, ..Volumes::FULL }, -20.0),
        (Volumes { effects: 0.5, ..Volumes::FULL }, -32.0),
        (Volumes { effects: 0.5, master: 0.5, ..Volumes::FULL }, -44.0),
        (Volumes::FULL, -20.0),
    ] {
        audio.set_volumes(volumes);
        assert!((settled(&mut mixer).peak - peak).abs() < 0.2, "{volumes:?}");
    }
    audio.set_paused(true);
    assert!(!audio.play(&sound, Voicing::default()));
    assert_eq!(settled(&mut mixer).peak, f32::NEG_INFINITY);
    audio.play(&sound, Voicing { bus: Bus::Interface, ..Voicing::default() });
    assert!((settled(&mut mixer).peak + 20.0).abs() < 0.2);
}

#[test]
fn music_cross_fades_without_a_hole() {
    let (mut audio, mut mixer) = Audio::offline(Volumes::FULL);
    let [left, right] =
        [[8192, 0], [0, 8192]].map(|frame| Recording::open(wav(2, 8000, &frame.repeat(80_000))).unwrap());
    let (step, mut heard) = (Duration::from_millis(10), Vec::new());
    audio.set_music(Some(&left), Duration::ZERO);
    wait_until(|| mixer.render(step)[0][0] > 0.24);
    audio.set_music(Some(&right), 5 * TENTH);
    wait_until(|| {
        heard.push(mixer.render(step)[0]);
        matches!(heard[..], [.., [0.0, right]] if right > 0.24)
    });
    assert!(heard.len() >= 50 && heard.iter().any(|&[left, right]| left > 0.1 && right > 0.1), "{heard:?}");
}

#[test]
fn a_stream_starts_where_it_is_told_and_one_cut_short_ends() {
    let mut bytes = wav(1, 8000, &[[0; 8000], [8192; 8000]].concat());
    bytes.truncate(bytes.len() - 8000);
    let recording = Recording::open(bytes).unwrap();
    assert!((1.4..1.7).contains(&recording.duration().as_secs_f32()), "{:?}", recording.duration());
    let (mut audio, mut mixer) = Audio::offline(Volumes::FULL);
    let stream = audio.stream(&recording, Streaming { from: 11 * TENTH, ..Streaming::default() });
    wait_until(|| mixer.render(TENTH / 10)[0][0] > 0.24);
    assert!((11 * TENTH..12 * TENTH).contains(&stream.position()), "{:?}", stream.position());
    wait_until(|| !mixer.render(TENTH).is_empty() && !stream.is_playing());
}

#[test]
fn mp3_is_read() {
    // MPEG-1 layer III at 128 kbit/s and 44.1 kHz: frames of 1,152 silent samples.
    let frame = [&[0xff, 0xfb, 0x90, 0x00][..], &[0; 413]].concat();
    assert_eq!(Recording::open(frame.repeat(40)).unwrap().samples().unwrap(), vec![[0.0; 2]; 40 * 1152]);
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_the_cause() {
    for (bytes, words) in [
        (Vec::new(), "Ogg Vorbis, WAV or MP3"),
        (b"a list of sounds to record".to_vec(), "Ogg Vorbis, WAV or MP3"),
        (wav(1, 8000, &[]), "no sound"),
        (wav(6, 8000, &[0; 60]), "6 channels"),
        (wav(1, 10, &[0; 60]), "10 Hz"),
        (wav(1, 8000, &vec![0; 8000 * 61]), "61 seconds"),
    ] {
        let error = Sound::decode(bytes).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn no_damage_to_a_header_panics() {
    let whole = wav(2, 8000, &[100; 64]);
    let outcomes: Vec<bool> = (0..44)
        .flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| [&whole[..at], &[byte], &whole[at + 1..]].concat()))
        .chain((0..whole.len()).map(|length| whole[..length].to_vec()))
        .map(|bytes| Sound::decode(bytes).is_ok())
        .collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
