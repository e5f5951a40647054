//! Arrays of numbers, in whichever way they are stored.

use gltf::json::accessor::ComponentType;
use gltf::json::{Accessor, Index, buffer};

use super::source::{Source, item, known};
use super::{Result, fail};

/// An accessor may stand for zeros that are not stored: this many, or as many as the file has bytes.
const FREE_ZEROS: usize = 1 << 16;

/// Where the elements of an array lie, and what they are made of.
struct Layout {
    view: Index<buffer::View>,
    offset: usize,
    count: usize,
    width: usize,
    component: ComponentType,
}

/// An `f64` holds every component exactly.
fn number(component: ComponentType, bytes: &[u8]) -> f64 {
    match component {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

fn normalised(component: ComponentType, number: f64) -> f64 {
    let one: f64 = match component {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => return number,
    };
    (number / one).max(-1.0)
}

impl Source<'_> {
    /// How many numbers each element has.
    pub fn width(&self, index: Index<Accessor>) -> Result<usize> {
        Ok(known(&item(&self.root.accessors, index, "accessor")?.type_, "accessor type")?.multiplicity())
    }

    pub fn floats<const WIDTH: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; WIDTH]>> {
        let numbers = self.numbers(index, WIDTH, |number| number as f32)?;
        if !numbers.iter().all(|number| number.is_finite()) {
            return fail(format!("accessor {index} holds a number that is not finite"));
        }
        Ok(numbers.as_chunks().0.to_vec())
    }

    /// For normals and texture coordinates, which exporters leave undefined on triangles of no area.
    pub fn floats_or_zeros<const WIDTH: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; WIDTH]>> {
        let numbers = self.numbers(index, WIDTH, |number| if number.is_finite() { number as f32 } else { 0.0 })?;
        Ok(numbers.as_chunks().0.to_vec())
    }

    pub fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>> {
        self.numbers(index, 1, |number| number as u32)
    }

    fn numbers<T: Copy>(&self, index: Index<Accessor>, width: usize, cast: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        if self.width(index)? != width {
            return fail(format!("accessor {index} must have {width} numbers in each element"));
        }
        let (count, component) = (accessor.count.0 as usize, known(&accessor.component_type, "component type")?.0);
        self.budget.spend::<T>(count.saturating_mul(width))?;
        let value = |number| cast(if accessor.normalized { normalised(component, number) } else { number });
        let mut numbers: Vec<T> = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.unwrap_or_default().0 as usize;
                self.stored(index, Layout { view, offset, count, width, component })?.map(value).collect()
            }
            None if count > self.stored_bytes.max(FREE_ZEROS) => {
                return fail(format!("accessor {index} has {count} elements, and no data for them"));
            }
            None => vec![cast(0.0); count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0 as usize);
            self.budget.spend::<T>(count.saturating_mul(width))?;
            let (view, offset) = (values.buffer_view, values.byte_offset.0 as usize);
            let mut values = self.stored(index, Layout { view, offset, count, width, component })?;
            let (view, offset) = (places.buffer_view, places.byte_offset.0 as usize);
            let component = known(&places.component_type, "component type")?.0;
            for place in self.stored(index, Layout { view, offset, count, width: 1, component })? {
                let Some(element) = numbers.chunks_exact_mut(width).nth(place as usize) else {
                    return fail(format!("accessor {index} replaces element {place}, which it does not have"));
                };
                element.iter_mut().zip(&mut values).for_each(|(number, stored)| *number = value(stored));
            }
        }
        Ok(numbers)
    }

    fn stored(&self, accessor: Index<Accessor>, layout: Layout) -> Result<impl Iterator<Item = f64>> {
        let Layout { view, offset, count, width, component } = layout;
        let ((bytes, stride), size) = (self.view(view)?, component.size());
        let stride = stride.unwrap_or(0).max(size * width);
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size * width));
        let Some(bytes) = bytes.get(offset..).and_then(|rest| rest.get(..length)) else {
            return fail(format!("accessor {accessor} reaches beyond its buffer view"));
        };
        let components = bytes.chunks(stride).flat_map(move |element| element.chunks_exact(size).take(width));
        Ok(components.map(move |bytes| number(component, bytes)))
    }
}
