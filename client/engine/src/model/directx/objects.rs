//! The tree of objects in a `.x` file. Templates are not needed: the layouts of the kinds that hold a model are fixed.

use std::collections::HashMap;

use glam::{Affine3A, Mat4, Vec3, vec3};

use super::tokens::{Token, Tokens};
use super::{Budget, Result, fail};

/// Real skeletons are some twenty deep.
pub const MAX_DEPTH: usize = 128;
/// Longer than any path on Windows. The rest of a name or a string is dropped.
const MAX_WORD_BYTES: usize = 512;

#[derive(Default)]
pub struct Object<'a> {
    /// Empty for a reference to the object that has its name or its GUID.
    pub kind: &'a [u8],
    pub name: Vec<u8>,
    /// How many numbers and objects it holds, at any depth.
    pub weight: usize,
    guid: &'a [u8],
    numbers: Vec<f64>,
    pub text: Option<&'a [u8]>,
    pub children: Vec<Object<'a>>,
}

/// Reads an object's numbers in order, turning the format's left-handed space into a right-handed one.
pub struct Numbers<'a> {
    object: &'a Object<'a>,
    rest: &'a [f64],
}

/// The objects that references can name.
#[derive(Default)]
pub struct Index<'a>(HashMap<&'a [u8], Vec<&'a Object<'a>>>);

/// Returns an object that holds all of the file's.
pub fn parse<'a>(mut tokens: Tokens<'a>, budget: &Budget) -> Result<Object<'a>> {
    let (mut outer, mut current) = (Vec::new(), Object::default());
    // The words since the last brace. They are a kind and a name if another opens.
    let mut heading: Option<(&[u8], Vec<u8>)> = None;
    while let Some(token) = tokens.read()? {
        match (token, &mut heading) {
            (Token::Name(word) | Token::Number(_, word), Some((_, name))) => {
                name.extend(clipped(word));
                name.truncate(MAX_WORD_BYTES);
            }
            (Token::Name(kind), None) => heading = Some((clipped(kind), Vec::new())),
            (Token::Number(_, word), None) if current.kind.is_empty() => heading = Some((clipped(word), Vec::new())),
            (Token::Number(number, _), None) => {
                budget.spend::<f64>(1)?;
                current.numbers.push(number);
            }
            (Token::Text(text), _) => _ = current.text.get_or_insert(clipped(text)),
            (Token::Guid(guid), _) => current.guid = clipped(guid),
            (Token::Open, _) if outer.len() == MAX_DEPTH => {
                return tokens.fail(&format!("its objects nest more than {MAX_DEPTH} deep"));
            }
            (Token::Open, _) => {
                // The least that a list of children takes.
                budget.spend::<[Object; 4]>(1)?;
                let (kind, name) = heading.take().unwrap_or_default();
                outer.push(std::mem::replace(&mut current, Object { kind, name, ..Object::default() }));
            }
            (Token::Close, _) => {
                if let Some((first, rest)) = heading.take().filter(|_| current.kind.is_empty()) {
                    current.name = [first, &rest].concat();
                }
                // Some exporters close once too often.
                if let Some(parent) = outer.pop() {
                    let mut child = std::mem::replace(&mut current, parent);
                    child.weight += 1 + child.numbers.len();
                    current.weight += child.weight;
                    current.children.extend((!child.is("template")).then_some(child));
                }
            }
        }
    }
    if outer.is_empty() && heading.is_none() { Ok(current) } else { tokens.fail("the file is cut short") }
}

fn clipped(word: &[u8]) -> &[u8] {
    &word[..word.len().min(MAX_WORD_BYTES)]
}

impl<'a> Object<'a> {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind.as_bytes())
    }

    pub fn numbers(&'a self) -> Numbers<'a> {
        Numbers { object: self, rest: &self.numbers }
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(kind))
    }

    pub fn fail<T>(&self, reason: &str) -> Result<T> {
        let [kind, name] = [self.kind, &self.name].map(|word| word[..word.len().min(64)].escape_ascii());
        fail(format!("{kind} \"{name}\": {reason}"))
    }
}

impl<'a> Index<'a> {
    pub fn add(&mut self, object: &'a Object<'a>) {
        let is_shareable = ["Frame", "Mesh", "Material", "Animation"].iter().any(|kind| object.is(kind));
        for key in [&object.name[..], object.guid].into_iter().filter(|key| is_shareable && !key.is_empty()) {
            let namesakes = self.0.entry(key).or_default();
            if !namesakes.iter().any(|other| other.kind.eq_ignore_ascii_case(object.kind)) {
                namesakes.push(object);
            }
        }
        object.children.iter().for_each(|child| self.add(child));
    }

    /// The children of one kind, written in place or referred to.
    pub fn children(&self, parent: &'a Object<'a>, kind: &'static str) -> impl Iterator<Item = &'a Object<'a>> {
        parent.children.iter().filter_map(move |child| match child.kind {
            [] => self.0.get(child.guid).or(self.0.get(&child.name[..]))?.iter().copied().find(|named| named.is(kind)),
            _ => child.is(kind).then_some(child),
        })
    }
}

impl Numbers<'_> {
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        let Some((numbers, rest)) = self.rest.split_first_chunk::<N>() else {
            return self.object.fail("it has fewer numbers than it says");
        };
        self.rest = rest;
        Ok(numbers.map(|number| Some(number as f32).filter(|number| number.is_finite()).unwrap_or(0.0)))
    }

    /// Thirty-two bits, which some exporters write with a sign.
    pub fn word(&mut self) -> Result<u32> {
        match self.rest.split_off_first() {
            Some(&number) => Ok(number as i64 as u32),
            None => self.object.fail("it has fewer numbers than it says"),
        }
    }

    /// A whole number that is less than `bound`.
    pub fn index(&mut self, bound: usize) -> Result<usize> {
        match self.rest.split_off_first() {
            Some(&number) if number.fract() == 0.0 && (0.0..bound as f64).contains(&number) => Ok(number as usize),
            Some(number) => self.object.fail(&format!("{number:?} should be a whole number below {bound}")),
            None => self.object.fail("it has fewer numbers than it says"),
        }
    }

    /// A count, and then so many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.index(u32::MAX as usize)?).map(|_| item(self)).collect()
    }

    pub fn vector(&mut self) -> Result<Vec3> {
        self.floats().map(|[x, y, z]| vec3(x, y, -z))
    }

    pub fn matrix(&mut self) -> Result<Affine3A> {
        let mirror = Affine3A::from_scale(vec3(1.0, 1.0, -1.0));
        Ok(mirror * Affine3A::from_mat4(Mat4::from_cols_array(&self.floats()?)) * mirror)
    }
}
