//! Holds both the server's requests and the mock's answers to the swagger files that Agones publishes.

use std::path::Path;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Exchange {
    pub method: String,
    pub path: String,
    pub request: Value,
    pub response: Value,
}

pub fn check(exchanges: &[Exchange]) {
    let Some(data) = std::env::var_os("INDEPENDENCIA_TEST_DATA") else {
        return println!("skipped the swagger files: INDEPENDENCIA_TEST_DATA is not set");
    };
    let files: [Value; 2] = ["sdk.swagger.json", "beta.swagger.json"].map(|name| {
        serde_json::from_slice(&std::fs::read(Path::new(&data).join("agones").join(name)).unwrap()).unwrap()
    });
    for exchange in exchanges {
        let found = files.iter().find_map(|file| Some((file, operation(file, exchange)?)));
        let (file, operation) = found.unwrap_or_else(|| panic!("Agones has no such call: {exchange:?}"));
        let body = operation["parameters"].as_array().into_iter().flatten().find(|parameter| parameter["in"] == "body");
        assert!(
            body.map_or(exchange.request.is_null(), |body| fits(&exchange.request, &body["schema"], file)),
            "{exchange:?}"
        );
        assert!(fits(&exchange.response, &operation["responses"]["200"]["schema"], file), "{exchange:?}");
    }
}

fn operation<'a>(file: &'a Value, exchange: &Exchange) -> Option<&'a Value> {
    let is_for = |pattern: &str| match pattern.split_once('{') {
        Some((start, rest)) => {
            rest.ends_with('}') && exchange.path.strip_prefix(start).is_some_and(|name| !name.contains('/'))
        }
        None => pattern == exchange.path,
    };
    file["paths"]
        .as_object()?
        .iter()
        .filter(|(pattern, _)| is_for(pattern))
        .find_map(|(_, path)| path.get(&exchange.method))
}

fn fits(value: &Value, schema: &Value, file: &Value) -> bool {
    match (value, schema["$ref"].as_str()) {
        (_, Some(reference)) => fits(value, file.pointer(&reference[1..]).unwrap(), file),
        (Value::Object(fields), _) => {
            schema["type"] == "object"
                && fields.iter().all(|(name, value)| fits(value, &schema["properties"][name], file))
        }
        (Value::String(text), _) => {
            schema["type"] == "string" && (schema["format"] != "int64" || text.parse::<i64>().is_ok())
        }
        _ => false,
    }
}
