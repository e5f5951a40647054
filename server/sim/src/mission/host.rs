//! The Rhai interpreter, shut in: it has no clock, files, modules or output, and counts its steps.

use std::sync::{Arc, Mutex, MutexGuard};

use independencia_world::Scenario;
use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, EvalAltResult, Position, Scope};

use super::api;
use super::limits::{MAX_ARRAY_ITEMS, MAX_CALL_DEPTH, MAX_NESTING, MAX_STEPS, MAX_STRING_BYTES, MAX_VARIABLES};
use super::stage::Stage;

const HASHING_SEED: [u64; 4] = [1781, 3, 16, 1];

pub struct Host {
    engine: Engine,
    script: Result<AST, Fault>,
    stage: Arc<Mutex<Stage>>,
}

#[derive(Clone)]
pub struct Fault {
    /// Within the script, from 1.
    pub line: usize,
    pub cause: String,
}

pub fn lock(stage: &Mutex<Stage>) -> MutexGuard<'_, Stage> {
    stage.lock().expect("a match runs on one thread, and ends if that panics")
}

impl Host {
    /// `None` if the match is not a mission.
    pub fn new(scenario: &Arc<Scenario>) -> Option<Arc<Self>> {
        let stage = Stage::new(scenario)?;
        // It can be set only once in a process, so every match but the first is refused.
        _ = rhai::config::hashing::set_hashing_seed(Some(HASHING_SEED));
        let source = stage.mission.script.source.clone();
        let stage = Arc::new(Mutex::new(stage));
        let engine = engine(&stage);
        let script =
            engine.compile(source).map_err(|error| Fault { line: line_of(error.1), cause: error.0.to_string() });
        let functions = script.iter().flat_map(AST::iter_functions).filter(|function| function.params.is_empty());
        lock(&stage).functions = functions.map(|function| function.name.to_owned()).collect();
        Some(Arc::new(Self { engine, script, stage }))
    }

    pub fn stage(&self) -> MutexGuard<'_, Stage> {
        lock(&self.stage)
    }

    /// Runs what stands outside the script's functions.
    pub fn start(&self) -> Result<(), Fault> {
        Ok(self.engine.run_ast(self.script()?)?)
    }

    /// Whether the function returned true.
    pub fn call(&self, function: &str) -> Result<bool, Fault> {
        let options = CallFnOptions::new().eval_ast(false);
        let result: Dynamic =
            self.engine.call_fn_with_options(options, &mut Scope::new(), self.script()?, function, ())?;
        Ok(result.as_bool() == Ok(true))
    }

    fn script(&self) -> Result<&AST, Fault> {
        self.script.as_ref().map_err(Fault::clone)
    }
}

/// Rhai's standard library is left out, since it has `sleep` and functions whose work is not counted.
fn engine(stage: &Arc<Mutex<Stage>>) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    engine.register_iterator::<Array>();
    api::offer(&mut engine, stage);
    // What `curry` holds escapes the limits of size, and `try` could hide that a limit was reached.
    for keyword in ["eval", "curry", "try"] {
        engine.disable_symbol(keyword);
    }
    let stage = Arc::clone(stage);
    engine
        .set_allow_anonymous_fn(false)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_string_size(MAX_STRING_BYTES)
        .set_max_array_size(MAX_ARRAY_ITEMS)
        .set_max_variables(MAX_VARIABLES)
        .on_progress(move |_| {
            let mut stage = lock(&stage);
            stage.steps += 1;
            (stage.steps > MAX_STEPS).then_some(Dynamic::UNIT)
        });
    engine
}

fn line_of(position: Position) -> usize {
    position.line().unwrap_or(1)
}

impl Fault {
    pub fn too_many_steps(line: usize) -> Self {
        Self { line, cause: format!("the script took more than {MAX_STEPS} steps at once") }
    }
}

impl From<Box<EvalAltResult>> for Fault {
    fn from(mut error: Box<EvalAltResult>) -> Self {
        let line = line_of(error.take_position());
        match *error {
            EvalAltResult::ErrorInFunctionCall(_, _, mut inner, _) => {
                if inner.position().is_none() {
                    inner.set_position(Position::new(line as u16, 0));
                }
                inner.into()
            }
            EvalAltResult::ErrorTerminated(..) => Self::too_many_steps(line),
            EvalAltResult::ErrorRuntime(cause, _) => Self { line, cause: cause.to_string() },
            other => Self { line, cause: other.to_string() },
        }
    }
}
