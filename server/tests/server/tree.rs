//! A snapshot as a tree of named fields, to look into and to edit.

use independencia_protocol::SaveFault;
use independencia_server::play::Match;
use independencia_server::saves::container;
use rmpv::Value;

pub fn tree_of(mut bytes: &[u8]) -> Value {
    rmpv::decode::read_value(&mut bytes).unwrap()
}

pub fn restore(tree: &Value) -> Result<Match, SaveFault> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).unwrap();
    container::restore(&container::pack(&bytes).unwrap())
}

/// Each part of the path is a place in a list, or the first field of that name at any depth.
#[track_caller]
pub fn at<'a>(tree: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(tree, |tree, part| match (part.parse::<usize>(), tree) {
        (Ok(place), Value::Array(items)) => &mut items[place],
        (_, tree) => find(tree, part).unwrap_or_else(|| panic!("there is no {part} of {path}")),
    })
}

fn find<'a>(tree: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    match tree {
        Value::Map(fields) => fields
            .iter_mut()
            .find_map(|(key, value)| if key.as_str() == Some(name) { Some(value) } else { find(value, name) }),
        Value::Array(items) => items.iter_mut().find_map(|item| find(item, name)),
        _ => None,
    }
}

/// Fields may have been added since, but none renamed, dropped or changed.
pub fn assert_keeps(today: &Value, golden: &Value, path: &str) {
    match (today, golden) {
        (Value::Map(today), Value::Map(golden)) => {
            for (key, value) in golden {
                let kept = today.iter().find(|(other, _)| other == key);
                assert_keeps(
                    &kept.unwrap_or_else(|| panic!("{path}.{key} is lost")).1,
                    value,
                    &format!("{path}.{key}"),
                );
            }
        }
        (Value::Array(today), Value::Array(golden)) if today.len() == golden.len() => {
            today.iter().zip(golden).for_each(|(today, golden)| assert_keeps(today, golden, path));
        }
        _ => assert_eq!(today, golden, "{path}"),
    }
}
