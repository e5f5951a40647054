//! The functions that a script can call. Each is the method of that name on the [`Stage`].

mod field;
mod telling;
mod triggers;

use std::sync::{Arc, Mutex};

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, NativeCallContext};

use super::host::lock;
use super::stage::Stage;

pub fn offer(engine: &mut Engine, stage: &Arc<Mutex<Stage>>) {
    macro_rules! offer {
        ($($name:ident($($argument:ident: $type:ty),*);)*) => {$({
            let stage = Arc::clone(stage);
            engine.register_fn(stringify!($name), move |call: NativeCallContext, $($argument: $type),*| {
                let mut stage = lock(&stage);
                stage.line = call.call_position().line().unwrap_or(1);
                stage.$name($($argument),*).map_err(Box::<EvalAltResult>::from)
            });
        })*};
    }
    offer! {
        after(seconds: i64, action: FnPtr);
        every(seconds: i64, action: FnPtr);
        on_enter(who: &str, area: &str, action: FnPtr);
        on_count(who: &str, least: i64, action: FnPtr);
        on_death(who: &str, action: FnPtr);
        on_capture(town: &str, side: &str, action: FnPtr);
        on_research(research: &str, action: FnPtr);
        when(test: FnPtr, action: FnPtr);
        timer(text: &str, seconds: i64, action: FnPtr);
        stop_timer();
        cancel(action: FnPtr);
        remember(name: &str, value: i64);
        recall(name: &str);

        objective(text: &str);
        optional_objective(text: &str);
        mark(objective: &str, place: &str);
        progress(objective: &str, count: i64, of: i64);
        complete(objective: &str);
        fail(objective: &str);
        is_complete(objective: &str);
        say(speaker: &str, text: &str);
        hush();
        look(place: &str);
        win(text: &str);
        lose(text: &str);

        by_level(easy: Dynamic, normal: Dynamic, hard: Dynamic);
        players();
        seconds();
        count(who: &str);
        count_in(who: &str, area: &str);
        holds(side: &str, town: &str);
        leaders(kind: &str, area: &str);
        enlist(group: &str, kind: &str, count: i64, area: &str);
        dismiss(who: &str);
        build(side: &str, structure: &str, area: &str);
        build_for_each(structure: &str, area: &str);
        build_line(side: &str, structure: &str, from: &str, to: &str);
        forbid(structure: &str);
        allow(structure: &str);
        walk(who: &str, place: &str);
        march(who: &str, place: &str);
        then_march(who: &str, place: &str);
        patrol(who: &str, place: &str);
        hold(who: &str);
        use_ability(who: &str);
        teach(side: &str, research: &str);
        set_reales(reales: i64);
        pay(reales: i64);
    }
}
