//! The pictures that a model's file names or holds. One that cannot be had is noted, and a placeholder shows.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::budget::Budget;
use super::{Beside, Result, fail};
use crate::Image;

/// Ten times what a whole town needs. Each may be looked for in several places.
const MAX_PICTURES: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the texture {name:?}: {cause}")]
pub struct UnreadPicture {
    /// As the model's file has it.
    pub name: String,
    pub cause: String,
    /// If not, it is there but cannot be used.
    pub is_missing: bool,
}

#[derive(Clone)]
pub struct Picture {
    pub image: Arc<Image>,
    /// The least and the greatest.
    alphas: [u8; 2],
}

#[derive(Default)]
pub struct Pictures {
    pub unread: Vec<UnreadPicture>,
    by_name: HashMap<String, Picture>,
}

impl Picture {
    /// Cutting out a picture that is clear all over would lose a pane of glass, or one whose alpha was never set.
    pub fn has_holes_at(&self, cutoff: f32) -> bool {
        let [least, greatest] = self.alphas.map(|alpha| f32::from(alpha) / 255.0);
        least < cutoff && cutoff <= greatest
    }
}

impl Pictures {
    /// `fetch` gives the bytes of its file, and is called the first time that a name is asked for.
    pub fn get(&mut self, name: &str, budget: &Budget, fetch: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<Picture> {
        if let Some(picture) = self.by_name.get(name) {
            return Ok(picture.clone());
        }
        if self.by_name.len() == MAX_PICTURES {
            return fail(format!("it has more than {MAX_PICTURES} textures"));
        }
        let bytes = fetch();
        if let Ok(bytes) = &bytes {
            let texels = Image::measure(bytes).map_or(0, |size| size.element_product() as usize);
            let spent = budget.spend::<u8>(bytes.len() + texels * size_of::<[u8; 4]>());
            spent.or_else(|error| fail(format!("with the texture {name:?}, {error}")))?;
        }
        let image = bytes.and_then(|bytes| Image::decode(&bytes).map_err(io::Error::other)).unwrap_or_else(|error| {
            let is_missing = error.kind() == io::ErrorKind::NotFound;
            let cause = if is_missing { "there is no such file".into() } else { error.to_string() };
            self.unread.push(UnreadPicture { name: name.into(), cause, is_missing });
            Image::placeholder()
        });
        let alphas =
            image.texels.iter().fold([u8::MAX, 0], |[low, high], texel| [low.min(texel[3]), high.max(texel[3])]);
        Ok(self.by_name.entry(name.into()).or_insert(Picture { image: Arc::new(image), alphas }).clone())
    }
}

/// Exporters write where a picture was on the artist's computer, so its path is also tried without the folders.
pub fn find(path: &str, beside: Beside) -> io::Result<Vec<u8>> {
    let steps: Vec<&str> = path.split(['\\', '/']).filter(|step| !matches!(*step, "" | ".")).collect();
    let [whole, in_folder, alone] = [steps.len(), 2, 1].map(|kept| steps[steps.len().saturating_sub(kept)..].join("/"));
    // A colon follows a drive's letter.
    let paths =
        [whole, in_folder, alone.clone(), format!("textures/{alone}")].into_iter().filter(|it| !it.contains(':'));
    let mut tried = paths.map(|path| beside(&path));
    let found = tried.find(|read| !read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound));
    found.unwrap_or(Err(io::ErrorKind::NotFound.into()))
}
