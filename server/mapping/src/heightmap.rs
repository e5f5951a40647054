//! A grid of heights in the units of its source, with north first.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// 8,192 a side. A tile of SRTM at its finest has a fifth as many.
pub(crate) const MAX_SAMPLES: usize = 1 << 26;
/// Samples are copied as they are turned, filled and resampled.
const PEAK_SAMPLE_BYTES: usize = 4 * size_of::<f32>();

#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    width: usize,
    height: usize,
    /// Row after row. NaN is no data.
    samples: Vec<f32>,
    /// The lowest and highest as the source gave them.
    range: [f64; 2],
}

/// A part of a heightmap, in samples from its north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl FromStr for Crop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[x, y, width, height]) => Ok(Self { x, y, width, height }),
            _ => Err("expected four whole numbers: X,Y,WIDTH,HEIGHT".into()),
        }
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    ensure!(width >= 2 && height >= 2, "it has {width} by {height} samples, and needs at least 2 by 2");
    ensure!(
        width.checked_mul(height).is_some_and(|samples| samples <= MAX_SAMPLES),
        "it has {width} by {height} samples, which is over the limit of {MAX_SAMPLES} in all"
    );
    Ok(())
}

/// An allocation that fails ends the program, unless it is one like this. So a large one is tried first.
pub(crate) fn check_memory(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    ensure!(trial.try_reserve_exact(bytes).is_ok(), "there is not the memory for it: it needs {} MiB", bytes >> 20);
    std::hint::black_box(trial);
    Ok(())
}

impl Heightmap {
    /// Values that are not finite, or absurd for a height, are no data.
    pub fn new(width: usize, height: usize, values: impl IntoIterator<Item = f64>) -> Result<Self> {
        check_size(width, height)?;
        let mut range = [f64::INFINITY, f64::NEG_INFINITY];
        let values = values.into_iter();
        check_memory(values.size_hint().1.unwrap_or(usize::MAX).min(width * height) * PEAK_SAMPLE_BYTES)?;
        let samples: Vec<f32> = (values.map(|value| if value.abs() < 1e30 { value } else { f64::NAN }))
            .inspect(|&value| range = [range[0].min(value), range[1].max(value)])
            .map(|value| value as f32)
            .collect();
        let (found, needed) = (samples.len(), width * height);
        ensure!(found == needed, "it has {found} samples, and {width} by {height} needs {needed}");
        ensure!(range[0] <= range[1], "every sample is no-data");
        Ok(Self { width, height, samples, range })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The lowest and highest sample, leaving out no-data.
    pub fn range(&self) -> [f64; 2] {
        self.range
    }

    /// NaN where there is no data.
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.samples[y * self.width + x]
    }

    pub(crate) fn mirrored(mut self, east_for_west: bool, south_for_north: bool) -> Self {
        if south_for_north {
            self.samples.reverse();
        }
        if east_for_west != south_for_north {
            self.samples.chunks_mut(self.width).for_each(<[f32]>::reverse);
        }
        self
    }

    pub(crate) fn transposed(&self) -> Self {
        let samples = (0..self.width).flat_map(|x| (0..self.height).map(move |y| self.at(x, y))).collect();
        Self { width: self.height, height: self.width, samples, range: self.range }
    }

    pub(crate) fn cropped(&self, Crop { x, y, width, height }: Crop) -> Result<Self> {
        ensure!(
            x.saturating_add(width) <= self.width && y.saturating_add(height) <= self.height,
            "the crop reaches outside its {} by {} samples",
            self.width,
            self.height
        );
        let values = (y..y + height).flat_map(|y| (x..x + width).map(move |x| f64::from(self.at(x, y))));
        Self::new(width, height, values).context("the crop")
    }

    /// Fills each hole from a copy of half the size, itself filled in this way, so that holes blend with their banks.
    pub(crate) fn filled(mut self) -> Self {
        if !self.samples.iter().any(|sample| sample.is_nan()) {
            return self;
        }
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mean = |index: usize| {
            let (x, y) = (index % width * 2, index / width * 2);
            let block = (y..self.height.min(y + 2)).flat_map(|y| (x..self.width.min(x + 2)).map(move |x| (x, y)));
            let known = block.map(|(x, y)| self.at(x, y)).filter(|sample| !sample.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), sample| (sum + sample, count + 1.0));
            sum / count
        };
        let coarse = Self { width, height, samples: (0..width * height).map(mean).collect(), range: self.range };
        let guesses = coarse.filled().resized(self.width, self.height).samples;
        self.samples
            .iter_mut()
            .zip(guesses)
            .filter(|(sample, _)| sample.is_nan())
            .for_each(|(hole, guess)| *hole = guess);
        self
    }

    /// The corners stay the corners. It must have no holes.
    pub(crate) fn resized(self, width: usize, height: usize) -> Self {
        self.with_width(width).transposed().with_width(height).transposed()
    }

    /// A tent filter, which interpolates when it enlarges and averages when it shrinks.
    fn with_width(self, width: usize) -> Self {
        if width == self.width {
            return self;
        }
        let step = (self.width - 1) as f64 / (width - 1).max(1) as f64;
        let reach = step.max(1.0);
        let sample = |row: &[f32], x: usize| {
            let centre = x as f64 * step;
            let near = (centre - reach).ceil() as usize..=((centre + reach) as usize).min(row.len() - 1);
            let weighted = near.map(|from| (f64::from(row[from]), 1.0 - (from as f64 - centre).abs() / reach));
            let (sum, total) =
                weighted.fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
            (sum / total) as f32
        };
        let samples = self.samples.chunks(self.width).flat_map(|row| (0..width).map(move |x| sample(row, x))).collect();
        Self { width, samples, ..self }
    }
}
