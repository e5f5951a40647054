//! Walks a film's blocks without decoding them, to learn how long it lasts and that all of it is there.

use std::io::{self, Read};
use std::time::Duration;

use glam::{UVec2, uvec2};
use image::Delay;

use super::{FilmFault, MAX_HOURS, MAX_SIDE, shown_for};

#[derive(Clone, Copy)]
pub enum Format {
    WebP,
    Gif,
    Png,
}

pub struct Survey {
    pub format: Format,
    pub duration: Duration,
}

struct Walk<R> {
    reader: R,
    duration: Duration,
}

impl Survey {
    pub fn of(reader: &mut impl io::BufRead) -> Result<Self, FilmFault> {
        let format = match image::guess_format(reader.fill_buf()?) {
            Ok(image::ImageFormat::WebP) => Format::WebP,
            Ok(image::ImageFormat::Gif) => Format::Gif,
            Ok(image::ImageFormat::Png) => Format::Png,
            _ => return Err(FilmFault::UnknownFormat),
        };
        let mut walk = Walk { reader, duration: Duration::ZERO };
        match format {
            Format::WebP => walk.webp()?,
            Format::Gif => walk.gif()?,
            Format::Png => walk.png()?,
        }
        if walk.duration.is_zero() { Err(FilmFault::NotAnimated) } else { Ok(Self { format, duration: walk.duration }) }
    }
}

fn little(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn big(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn check_size(size: UVec2) -> Result<(), FilmFault> {
    if size.min_element() == 0 || size.max_element() > MAX_SIDE { Err(FilmFault::Size(size)) } else { Ok(()) }
}

impl<R: Read> Walk<R> {
    /// Passes a block of some length, and gives its first bytes. Those that it is too short for are zero.
    fn block<const N: usize>(&mut self, length: u64) -> io::Result<[u8; N]> {
        let (mut head, kept) = ([0; N], length.min(N as u64));
        self.reader.read_exact(&mut head[..kept as usize])?;
        let passed = io::copy(&mut self.reader.by_ref().take(length - kept), &mut io::sink())?;
        if kept + passed < length { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(head) }
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        self.block(N as u64)
    }

    fn count_picture(&mut self, milliseconds: u32, divisor: u32) -> Result<(), FilmFault> {
        self.duration += shown_for(Delay::from_numer_denom_ms(milliseconds, divisor));
        if self.duration > Duration::from_hours(MAX_HOURS) { Err(FilmFault::TooLong) } else { Ok(()) }
    }

    fn webp(&mut self) -> Result<(), FilmFault> {
        let mut left = u64::from(little(&self.bytes::<12>()?[4..8])).saturating_sub(4);
        while left >= 8 {
            let header = self.bytes::<8>()?;
            let length = u64::from(little(&header[4..])).next_multiple_of(2);
            let body = self.block::<16>(length)?;
            match &header[..4] {
                b"VP8X" => check_size(uvec2(little(&body[4..7]), little(&body[7..10])) + 1)?,
                b"ANMF" => self.count_picture(little(&body[12..15]), 1)?,
                _ => {}
            }
            left = left.saturating_sub(8 + length);
        }
        Ok(())
    }

    fn png(&mut self) -> Result<(), FilmFault> {
        self.bytes::<8>()?;
        loop {
            let header = self.bytes::<8>()?;
            // A checksum follows each chunk.
            let body = self.block::<24>(u64::from(big(&header[..4])) + 4)?;
            match &header[4..] {
                b"IHDR" => check_size(uvec2(big(&body[..4]), big(&body[4..8])))?,
                b"fcTL" => {
                    let divisor = Some(big(&body[22..24])).filter(|&divisor| divisor > 0).unwrap_or(100);
                    self.count_picture(big(&body[20..22]) * 1000, divisor)?;
                }
                b"IEND" => return Ok(()),
                _ => {}
            }
        }
    }

    fn gif(&mut self) -> Result<(), FilmFault> {
        const TIMING: u8 = 0xf9;
        let screen = self.bytes::<13>()?;
        check_size(uvec2(little(&screen[6..8]), little(&screen[8..10])))?;
        self.gif_palette(screen[10])?;
        let mut hundredths = 0;
        loop {
            match &self.bytes()? {
                b"!" => {
                    let ([label], body) = (self.bytes()?, self.gif_run()?);
                    hundredths = if label == TIMING { little(&body[1..]) } else { hundredths };
                }
                b"," => {
                    let picture = self.bytes::<9>()?;
                    check_size(uvec2(little(&picture[4..6]), little(&picture[6..8])).max(UVec2::ONE))?;
                    self.gif_palette(picture[8])?;
                    self.bytes::<1>()?;
                    self.gif_run()?;
                    self.count_picture(std::mem::take(&mut hundredths) * 10, 1)?;
                }
                b";" => return Ok(()),
                _ => return Err(FilmFault::Damaged("a block is of no known kind".into())),
            }
        }
    }

    fn gif_palette(&mut self, flags: u8) -> io::Result<[u8; 0]> {
        self.block(if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) })
    }

    /// Passes a run of blocks that an empty one ends, and gives the start of the first.
    fn gif_run(&mut self) -> io::Result<[u8; 3]> {
        let mut first = None;
        while let [length @ 1..=u8::MAX] = self.bytes()? {
            first = first.or(Some(self.block(length.into())?));
        }
        Ok(first.unwrap_or_default())
    }
}
