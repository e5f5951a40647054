//! What the real game sends to a sound server, which is the test's own and plays into nothing.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use independencia_tests::{Bot, PATIENCE, Process, Server, units_of};
use independencia_world::Map;
use serde_json::{Value, json};

use super::{Screen, Window};

const SECOND_BYTES: usize = 48_000 * 2 * size_of::<f32>();

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "{what} never came");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// All that PulseAudio reads and writes is in `folder`.
fn confined(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(folder);
    command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).env("PULSE_SERVER", address(folder));
    command
}

fn address(folder: &Path) -> String {
    format!("unix:{}", folder.join("socket").display())
}

fn start_sound_server(folder: &Path) -> Process {
    let socket = folder.join("socket");
    let _ = fs::remove_file(&socket);
    let mut command = confined("pulseaudio", folder);
    command.args(
        "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm --realtime=no --high-priority=no"
            .split(' '),
    );
    command.args(["-L", "module-null-sink sink_name=nothing format=float32le rate=48000 norewinds=1", "-L"]);
    let server = Process::start(
        command.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display())),
    );
    wait_until("the sound server", || socket.exists());
    server
}

/// The peak and the RMS of the next seconds, in dB from full scale.
fn record(folder: &Path, seconds: usize) -> (f32, f32) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = "--raw --device=nothing.monitor --format=float32le --rate=48000 --channels=2 --latency-msec=100";
    let _recorder = Process::start(confined("parec", folder).args(arguments.split(' ')).arg(file.path()));
    wait_until("the recording", || file.as_file().metadata().unwrap().len() as usize >= seconds * SECOND_BYTES);
    let bytes = fs::read(&file).unwrap();
    let samples = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample));
    let peak = samples.clone().map(f32::abs).fold(0.0, f32::max);
    let power = samples.clone().map(|sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64;
    (20.0 * peak.log10(), 10.0 * power.log10() as f32)
}

#[test]
fn a_large_battle_is_loud_without_clipping_and_the_game_outlives_its_sound_server() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let sound_server = start_sound_server(folder);
    fs::write(folder.join("llano.map.toml"), Map::flat("Llano", 96, 64).to_toml()).unwrap();
    let rule = |line: &'static str| if line.starts_with("deploy_seconds") { "deploy_seconds = 0.05" } else { line };
    fs::write(folder.join("rules.toml"), independencia_assets::RULES.lines().map(rule).collect::<Vec<_>>().join("\n"))
        .unwrap();
    let config = folder.join("server.toml");
    fs::write(&config, "rules = 'rules.toml'\nmaps = ['llano.map.toml']\nspectator_delay_seconds = 0").unwrap();
    let server = Server::start(&["--config", config.to_str().unwrap()]);
    let mut crown = Bot::start(server.address, "--match m --create llano --mode battle --army-size 500 --side spanish");
    crown.next("joined");
    let mut rebels = Bot::start(server.address, "--match m --side comuneros");
    rebels.next("view");

    // A spectator's camera opens on the middle of the map, where the armies will meet.
    let screen = Screen::new();
    let mut game = screen.game(&format!("spectate {} --match m --quality low", server.address));
    game.env("PULSE_SERVER", address(folder)).env("PULSE_COOKIE", folder.join("cookie")).env("HOME", folder);
    game.env("RUST_LOG", "error,independencia=debug,independencia::sound=trace");
    let window = Window { game: Process::start(&mut game), id: String::new(), screen };
    window.logged("sound is on");
    window.logged("mood=Calm");
    for (bot, side, x) in [(&mut rebels, "comuneros", 52), (&mut crown, "spanish", 44)] {
        let view = bot.next("view");
        let army: Vec<&Value> = units_of(&view, side).iter().map(|unit| &unit["id"]).collect();
        bot.send(json!({"type": "attack_move", "units": army, "x": x, "y": 32}));
    }
    let (_, calm_rms) = record(folder, 3);
    for words in ["mood=Urgent", "cue=Musket", "cue=Volley", "cue=Death"] {
        window.logged(words);
    }
    let (peak, rms) = record(folder, 8);
    println!("before the battle: RMS {calm_rms:.1} dBFS; in it: peak {peak:.1} dBFS, RMS {rms:.1} dBFS");
    assert!(peak < -0.9 && (-30.0..-12.0).contains(&rms), "{peak} {rms}");
    assert!((-50.0..rms - 3.0).contains(&calm_rms), "{calm_rms} {rms}");

    drop(sound_server);
    window.logged("playing without sound");
    let _sound_server = start_sound_server(folder);
    wait_until("the sound's return", || window.game.stderr().matches("sound is on").count() > 1);
    rebels.send(json!({"type": "surrender"}));
    window.logged("mood=Victory");
}
