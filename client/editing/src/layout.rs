//! Writes a map as a person would, and over the text that it was read from, so that comments and layout stay.

use std::collections::HashMap;

use independencia_world::Map;
use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

/// Before each entry of a list.
const INDENT: &str = "\n    ";

/// `written` is the text of the map as it was before, if it has one.
pub fn write(map: &Map, written: Option<&str>) -> anyhow::Result<String> {
    let new = plain(map);
    let Some(written) = written else { return Ok(new.to_string()) };
    let mut document: DocumentMut = written.parse()?;
    merge(document.as_table_mut(), plain(&Map::from_toml(written)?).as_table(), new.as_table());
    Ok(document.to_string())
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
            let amend = |entry: &mut Table, old: &InlineTable, new: &InlineTable| merge(entry, old, new);
            let mut merged = merge_list(written.iter().cloned().collect(), &old, &new, fresh, amend);
            merged.iter_mut().for_each(|entry| entry.set_position(position));
            *written = merged.into_iter().collect();
        }
        (Item::Value(Value::Array(written)), Some((old, new))) if !written.is_empty() => {
            merge_array(written, &old, &new)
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

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Parts what lies between two entries into a comment that ends the line of the first, and the rest.
fn split_remark(gap: &str) -> (String, &str) {
    let end = gap.find('\n').filter(|&end| gap[..end].contains('#')).unwrap_or(0);
    (gap[..end].to_owned(), &gap[end..])
}

fn join_remark(remark: &str, rest: &str) -> String {
    format!("{remark}{}{rest}", if remark.is_empty() || rest.contains('\n') { "" } else { "\n" })
}

/// The parser gives a comment at the end of a line to what follows, so each is taken back to its own entry meanwhile.
fn merge_array(written: &mut Array, old: &[&InlineTable], new: &[&InlineTable]) {
    let mut entries: Vec<InlineTable> = written.iter().filter_map(Value::as_inline_table).cloned().collect();
    let mut closing = text_of(Some(written.trailing())).to_owned();
    if let Some(last) = entries.last_mut().filter(|_| !written.trailing_comma()) {
        closing.insert_str(0, text_of(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let (mut remark, closing) = split_remark(&closing);
    let mut remarked = Vec::new();
    for mut entry in entries.into_iter().rev() {
        let gap = text_of(entry.decor().prefix()).to_owned();
        let (earlier, prefix) = split_remark(&gap);
        entry.decor_mut().set_prefix(prefix);
        remarked.push((entry, std::mem::replace(&mut remark, earlier)));
    }
    remarked.reverse();

    written.clear();
    let fresh = |entry: &InlineTable| (entry.clone(), String::new());
    for (mut entry, own) in merge_list(remarked, old, new, fresh, |(entry, _), old, new| merge(entry, old, new)) {
        let prefix = join_remark(&std::mem::replace(&mut remark, own), text_of(entry.decor().prefix()));
        entry.decor_mut().set_prefix(prefix);
        written.push_formatted(entry.into());
    }
    written.set_trailing(join_remark(&remark, closing));
}

/// An entry keeps its text and its comments, wherever in the list it has moved to.
fn merge_list<Entry>(
    written: Vec<Entry>,
    old: &[&InlineTable],
    new: &[&InlineTable],
    fresh: impl Fn(&InlineTable) -> Entry,
    amend: impl Fn(&mut Entry, &InlineTable, &InlineTable),
) -> Vec<Entry> {
    let mut written: Vec<Option<Entry>> = written.into_iter().map(Some).collect();
    let mut kept = |origin: usize, new: &InlineTable| {
        let mut entry = written.get_mut(origin)?.take()?;
        amend(&mut entry, old[origin], new);
        Some(entry)
    };
    let entries = new.iter().zip(origins(old, new));
    entries.map(|(new, origin)| origin.and_then(|origin| kept(origin, new)).unwrap_or_else(|| fresh(new))).collect()
}

/// For each new entry, the place of the old one that it is.
fn origins(old: &[&InlineTable], new: &[&InlineTable]) -> Vec<Option<usize>> {
    fn fields(entry: &InlineTable, keys: &[&str]) -> String {
        keys.iter().filter_map(|key| entry.get(key)).map(|value| value.to_string().trim().to_owned()).collect()
    }
    // Ways to know an entry again, from the surest to the least sure.
    let marks: [fn(usize, &InlineTable) -> String; 4] = [
        |_, entry| entry.to_string(),
        |_, entry| fields(entry, &["name", "kind", "at"]),
        |index, entry| format!("{index} {}", fields(entry, &["kind"])),
        |_, entry| fields(entry, &["kind", "plaza"]),
    ];
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for mark in marks {
        let mut places = HashMap::<String, Vec<usize>>::new();
        for index in (0..old.len()).rev().filter(|&index| !is_taken[index]) {
            places.entry(mark(index, old[index])).or_default().push(index);
        }
        for (index, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = places.get_mut(&mark(index, new[index])).and_then(Vec::pop).inspect(|&it| is_taken[it] = true);
        }
    }
    origins
}
