//! Writes a map as a person would, and over the text that it was read from, so that comments and layout stay.

use std::collections::HashMap;

use independencia_world::Map;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// Before each entry of a list.
const INDENT: &str = "\n    ";

/// `written` is the text of the map as it was before, if it has one.
pub fn write(map: &Map, written: Option<&str>) -> String {
    let new = plain(map);
    let before = written.and_then(|text| Some((text.parse::<DocumentMut>().ok()?, Map::from_toml(text).ok()?)));
    let Some((mut document, old)) = before else { return new.to_string() };
    merge(document.as_table_mut(), plain(&old).as_table(), new.as_table());
    document.to_string()
}

/// With a line for each start, town, prop and area.
fn plain(map: &Map) -> DocumentMut {
    let mut document: DocumentMut = map.to_toml().parse().expect("a map is written as TOML");
    for key in ["towns", "props"] {
        let Some(mut list) = document.remove(key).and_then(|list| list.into_array_of_tables().ok()) else { continue };
        for entry in list.iter_mut() {
            entry.retain(|key, value| key != "blocks" || value.to_string().trim() != "[0, 0]");
        }
        let mut list = list.into_array();
        list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix(INDENT));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
        document.insert(key, Value::Array(list).into());
    }
    on_lines(document.as_table_mut(), "starts");
    // The longest part, which nobody reads, comes last.
    if let Some(heights) = document.remove("heights_cm") {
        document.insert("heights_cm", heights);
    }
    if let Some(mission) = document.get_mut("mission").and_then(Item::as_table_mut) {
        // A file that lacks it has errors named by its own lines.
        mission.remove("origin");
        on_lines(mission, "areas");
    }
    document
}

fn on_lines(parent: &mut Table, key: &str) {
    let Some(Item::Table(entries)) = parent.remove(key) else { return };
    let mut lines = Table::from_iter(
        entries.into_iter().filter_map(|(key, it)| Some((key.as_str().to_owned(), it.into_value().ok()?))),
    );
    lines.set_dotted(true);
    parent.insert(key, Item::Table(lines));
}

/// Makes in `written` the changes that lead from `old` to `new`.
fn merge(written: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    old.iter().filter(|(key, _)| !new.contains_key(key)).for_each(|(key, _)| _ = written.remove(key));
    for (key, new) in new.iter() {
        let (old, is_inline) = (old.get(key), written.get(key).is_none_or(Item::is_value));
        if is_inline && old.is_some_and(|old| old.is_value() && old.to_string() == new.to_string()) {
            continue;
        }
        match (written.get_mut(key), old) {
            (Some(written), Some(old)) => merge_item(written, old, new),
            _ if new.as_table_like().is_some_and(|table| table.is_empty()) && old.is_some() => {}
            _ => _ = written.insert(key, new.clone()),
        }
    }
}

fn merge_item(written: &mut Item, old: &Item, new: &Item) {
    if let (Some(written), Some(old), Some(new)) =
        (written.as_table_like_mut(), old.as_table_like(), new.as_table_like())
    {
        return merge(written, old, new);
    }
    match (written, entries(old).zip(entries(new))) {
        (Item::ArrayOfTables(written), Some((old, new))) => {
            let position = written.get(0).and_then(Table::position);
            let fresh = |entry: &InlineTable| entry.clone().into_table();
            let mut merged = merge_list(written.iter().cloned().collect(), &old, &new, fresh);
            merged.iter_mut().for_each(|entry| entry.set_position(position));
            *written = merged.into_iter().collect();
        }
        (Item::Value(Value::Array(written)), Some((old, new))) if !written.is_empty() => {
            let kept = written.iter().filter_map(Value::as_inline_table).cloned().collect();
            written.clear();
            let merged = merge_list(kept, &old, &new, InlineTable::clone);
            merged.into_iter().for_each(|entry| written.push_formatted(entry.into()));
        }
        (written, _) => {
            let comments = written.as_value().map(|value| value.decor().clone());
            *written = new.clone();
            written
                .as_value_mut()
                .zip(comments)
                .into_iter()
                .for_each(|(value, comments)| *value.decor_mut() = comments);
        }
    }
}

/// Of a list of towns or props.
fn entries(list: &Item) -> Option<Vec<&InlineTable>> {
    list.as_array()?.iter().map(Value::as_inline_table).collect()
}

/// An entry keeps its text wherever it has moved to, and one that has changed in its place keeps its comments.
fn merge_list<Entry: TableLike>(
    written: Vec<Entry>,
    old: &[&InlineTable],
    new: &[&InlineTable],
    fresh: impl Fn(&InlineTable) -> Entry,
) -> Vec<Entry> {
    if written.len() != old.len() {
        return new.iter().map(|entry| fresh(entry)).collect();
    }
    let mut places = HashMap::<String, Vec<usize>>::new();
    old.iter().enumerate().rev().for_each(|(index, entry)| places.entry(entry.to_string()).or_default().push(index));
    let mut written: Vec<Option<Entry>> = written.into_iter().map(Some).collect();
    let unchanged: Vec<_> = new.iter().map(|it| written[places.get_mut(&it.to_string())?.pop()?].take()).collect();
    let changed = |index: usize, entry: Option<Entry>| match entry {
        Some(mut entry) => {
            merge(&mut entry, old[index], new[index]);
            entry
        }
        None => fresh(new[index]),
    };
    let entries = unchanged.into_iter().enumerate();
    entries
        .map(|(index, it)| it.unwrap_or_else(|| changed(index, written.get_mut(index).and_then(Option::take))))
        .collect()
}
