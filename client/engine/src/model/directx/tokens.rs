//! The words of a `.x` file, which are the same in text and in binary. Separators carry nothing, and are left out.

use super::container::Encoding;
use super::{Result, fail};

pub enum Token<'a> {
    Name(&'a [u8]),
    Text(&'a [u8]),
    /// With its digits, if it is text: a name may be a number.
    Number(f64, &'a [u8]),
    Guid(&'a [u8]),
    Open,
    Close,
}

pub struct Tokens<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
    encoding: Encoding,
    /// Of a binary list: how many numbers are left, and whether they are whole.
    list: (u32, bool),
}

const NAME: u16 = 1;
const STRING: u16 = 2;
const INTEGER: u16 = 3;
const GUID: u16 = 5;
const INTEGER_LIST: u16 = 6;
const FLOAT_LIST: u16 = 7;
const OPEN: u16 = 10;
const CLOSE: u16 = 11;
const TEMPLATE: u16 = 31;

impl<'a> Tokens<'a> {
    pub fn new(encoding: Encoding, body: &'a [u8]) -> Self {
        Self { whole: body, rest: body, encoding, list: (0, false) }
    }

    pub fn read(&mut self) -> Result<Option<Token<'a>>> {
        match self.encoding {
            Encoding::Text => self.read_text(),
            Encoding::Binary { has_doubles } => self.read_binary(has_doubles),
        }
    }

    /// An error at the place that has been reached.
    pub fn fail<T>(&self, reason: &str) -> Result<T> {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        match self.encoding {
            Encoding::Text => fail(format!("line {}: {reason}", read.split(|&byte| byte == b'\n').count())),
            Encoding::Binary { .. } => fail(format!("byte {} of its data: {reason}", read.len())),
        }
    }

    fn read_text(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            self.take_until(|byte| !is_blank(byte));
            return Ok(Some(match self.rest {
                [] => return Ok(None),
                [b'#', ..] | [b'/', b'/', ..] => {
                    self.take_until(|byte| byte == b'\n' || byte == b'\r');
                    continue;
                }
                [b'<', ..] => Token::Guid(self.enclosed(b'>')?),
                [b'"', ..] => Token::Text(self.enclosed(b'"')?),
                [b'{', ..] => self.take(1).map(|_| Token::Open)?,
                [b'}', ..] => self.take(1).map(|_| Token::Close)?,
                _ => self.take(word_length(self.rest)).map(word)?,
            }));
        }
    }

    fn read_binary(&mut self, has_doubles: bool) -> Result<Option<Token<'a>>> {
        while self.list.0 == 0 {
            if self.rest.is_empty() {
                return Ok(None);
            }
            match u16::from_le_bytes(self.array()?) {
                NAME => return self.counted().map(|name| Some(Token::Name(name))),
                STRING => return self.counted().map(|text| Some(Token::Text(text))),
                OPEN => return Ok(Some(Token::Open)),
                CLOSE => return Ok(Some(Token::Close)),
                TEMPLATE => return Ok(Some(Token::Name(b"template"))),
                INTEGER => self.list = (1, true),
                kind @ (INTEGER_LIST | FLOAT_LIST) => {
                    self.list = (u32::from_le_bytes(self.array()?), kind == INTEGER_LIST)
                }
                GUID => return self.take(16).map(|guid| Some(Token::Guid(guid))),
                // Padding, punctuation, and the types in a template.
                0 | 12..=20 | 40..=52 => {}
                _ => return self.fail("that is no token of the format"),
            }
        }
        self.list.0 -= 1;
        let number = match self.list.1 {
            true => u32::from_le_bytes(self.array()?).into(),
            false if has_doubles => f64::from_le_bytes(self.array()?),
            false => f32::from_le_bytes(self.array()?).into(),
        };
        Ok(Some(Token::Number(number, &[])))
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).map_or_else(|| self.fail("the file is cut short"), Ok)
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a [u8] {
        let count = self.rest.iter().position(|&byte| is_end(byte)).unwrap_or(self.rest.len());
        self.rest.split_off(..count).unwrap_or_default()
    }

    fn enclosed(&mut self, end: u8) -> Result<&'a [u8]> {
        self.take(1)?;
        let inside = self.take_until(|byte| byte == end);
        self.take(1).map(|_| inside)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn counted(&mut self) -> Result<&'a [u8]> {
        let count = u32::from_le_bytes(self.array()?);
        self.take(count as usize)
    }
}

fn is_blank(byte: u8) -> bool {
    byte <= b' ' || b",;".contains(&byte)
}

/// A comment may follow with no space. But `#` is also part of names such as `Material_#25`, and of `1.#IND00`.
fn word_length(text: &[u8]) -> usize {
    let begins_as_number = text.first().is_some_and(|first| first.is_ascii_digit() || *first == b'-');
    let is_end = |&at: &usize| match text[at - 1..] {
        [_, b'/', b'/', ..] => true,
        [before, b'#', ..] => begins_as_number && before.is_ascii_digit(),
        [_, byte, ..] => is_blank(byte) || b"{}<\"".contains(&byte),
        _ => true,
    };
    (1..text.len()).find(is_end).unwrap_or(text.len())
}

fn word(word: &[u8]) -> Token<'_> {
    let looks_numeric = matches!(word, [b'0'..=b'9' | b'-' | b'+' | b'.', ..]);
    match str::from_utf8(word).ok().filter(|_| looks_numeric).map(|text| (text.parse(), text)) {
        Some((Ok(number), _)) => Token::Number(number, word),
        // Windows prints a number that is none as 1.#QNAN0 or -1.#IND00.
        Some((_, text)) if text.contains(".#") => Token::Number(0.0, word),
        _ => Token::Name(word),
    }
}
