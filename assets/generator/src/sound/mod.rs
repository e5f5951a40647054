//! Synthesises the music and the effects.

mod answers;
mod band;
mod battle;
mod country;
mod crowd;
mod percussion;
mod room;
mod score;
mod signal;
mod signals;
mod strings;
mod tunes;

use std::num::{NonZeroU8, NonZeroU32};

use fastrand::Rng;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use self::signal::{RATE, Signal, gain_of};
use crate::output::Output;

/// Vorbis overshoots a little.
const PEAK_DB: f32 = -2.0;
/// On Vorbis's scale from -0.2 to 1. All the sound must fit in 5 MB.
const MUSIC_QUALITY: f32 = 0.14;
const EFFECT_QUALITY: f32 = 0.3;
/// An effect's level is that of its loudest stretch of this length, which is about how the ear takes it.
const EFFECT_WINDOW_SECONDS: f32 = 0.1;

/// Its name, how many variants it has, its level in dB, and what makes one.
type Effect = (&'static str, u32, f32, fn(&mut Rng) -> Signal);

pub fn write(output: &Output) -> anyhow::Result<()> {
    let write = |name: &str, quality, make: &dyn Fn(&mut Rng) -> Vec<Signal>| {
        let path = format!("{name}.ogg");
        let seed = name.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        if output.wants(&path) { output.write(&path, &ogg(&make(&mut Rng::with_seed(seed)), quality)?) } else { Ok(()) }
    };
    for &(name, variants, level, make) in [battle::EFFECTS, signals::EFFECTS, answers::EFFECTS].concat().iter() {
        for variant in 1..=variants {
            write(&format!("sounds/{name}-{variant}"), EFFECT_QUALITY, &|rng| {
                levelled(vec![make(rng).tidied()], level, EFFECT_WINDOW_SECONDS)
            })?;
        }
    }
    for tune in tunes::TUNES {
        write(&format!("music/{}", tune.file), MUSIC_QUALITY, &|rng| {
            levelled(band::play(tune, rng).into(), tune.level_db, f32::INFINITY)
        })?;
    }
    write("sounds/country-1", 0.0, &|rng| levelled(country::ambience(rng).into(), -40.0, f32::INFINITY))?;
    write("sounds/din-1", 0.0, &|rng| levelled(battle::din(rng).into(), -24.0, f32::INFINITY))
}

/// As near to the level as its peaks allow.
fn levelled(channels: Vec<Signal>, level_db: f32, window_seconds: f32) -> Vec<Signal> {
    let most = |measure: &dyn Fn(&Signal) -> f32| channels.iter().map(measure).fold(0.0, f32::max);
    let gain = gain_of(level_db) / most(&|channel| channel.loudest_rms(window_seconds));
    let gain = gain.min(gain_of(PEAK_DB) / most(&Signal::peak));
    channels.into_iter().map(|channel| channel.shaped(|_| gain)).collect()
}

fn ogg(channels: &[Signal], target_quality: f32) -> anyhow::Result<Vec<u8>> {
    let (rate, count) = (NonZeroU32::try_from(RATE as u32)?, NonZeroU8::try_from(channels.len() as u8)?);
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality })
        .build()?;
    // The encoder is slow with long blocks.
    let mut blocks: Vec<_> = channels.iter().map(|channel| channel.0.chunks(4096)).collect();
    while let Some(block) = blocks.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
        encoder.encode_audio_block(block)?;
    }
    Ok(encoder.finish()?)
}
