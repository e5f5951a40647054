//! The server beside a mock of the Agones sidecar.

use std::sync::{Arc, Mutex};

use independencia_tests::{Bot, Server, binary, run};
use serde_json::{Value, json};

use crate::swagger::Exchange;
use crate::{ALONE, swagger, terminate, wait_for};

#[derive(Default)]
struct Sidecar {
    count: i64,
    capacity: i64,
    is_failing: bool,
    failures: usize,
    exchanges: Vec<Exchange>,
}

impl Sidecar {
    fn start(self) -> (Arc<Mutex<Self>>, u16) {
        let (server, sidecar) = (tiny_http::Server::http("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(self)));
        let (port, shared) = (server.server_addr().to_ip().unwrap().port(), Arc::clone(&sidecar));
        std::thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let body = serde_json::from_reader(request.as_reader()).unwrap_or(Value::Null);
                let answer = shared.lock().unwrap().answer(request.method().as_str(), request.url(), body);
                let status = if answer.is_some() { 200 } else { 500 };
                let text = answer.unwrap_or_default().to_string();
                let _ = request.respond(tiny_http::Response::from_string(text).with_status_code(status));
            }
        });
        (sidecar, port)
    }

    fn answer(&mut self, method: &str, path: &str, request: Value) -> Option<Value> {
        if self.is_failing {
            self.failures += 1;
            return None;
        }
        let mut response = json!({});
        if path == "/v1beta1/counters/rooms" {
            let field = |name: &str| request[name].as_str().map(|number| number.parse::<i64>().unwrap());
            self.capacity = field("capacity").unwrap_or(self.capacity);
            let count = self.count.min(self.capacity) + field("countDiff").unwrap_or(0);
            self.count = Some(count).filter(|count| (0..=self.capacity).contains(count))?;
            response = json!({"name": "rooms", "count": self.count.to_string(), "capacity": self.capacity.to_string()});
        }
        let (method, path) = (method.to_lowercase(), path.to_owned());
        self.exchanges.push(Exchange { method, path, request, response: response.clone() });
        Some(response)
    }

    fn calls(&self, path: &str) -> usize {
        self.exchanges.iter().filter(|exchange| exchange.path == path).count()
    }
}

#[test]
fn a_fleet_member_is_ready_counts_its_rooms_and_shuts_down_when_drained() {
    let [data, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let first = Server::start_at("127.0.0.1:0", elsewhere.path(), &[]);
    let (sidecar, port) = Sidecar { capacity: 1000, is_failing: true, ..Sidecar::default() }.start();
    let mut command = binary("independencia-server");
    command.env("AGONES_SDK_HTTP_PORT", port.to_string()).env("INDEPENDENCIA_AGONES", "true");
    command.env("INDEPENDENCIA_CERTIFICATE", elsewhere.path().join("server-certificate.pem"));
    let server = Server::start_with(command.env("INDEPENDENCIA_MAX_MATCHES", "5"), "127.0.0.1:0", data.path());
    let sidecar = || sidecar.lock().unwrap();
    let two_more_rounds = || {
        let before = sidecar().calls("/health");
        wait_for(|| sidecar().calls("/health") >= before + 2);
    };

    // The sidecar may start after the server.
    wait_for(|| sidecar().failures > 0);
    sidecar().is_failing = false;
    wait_for(|| sidecar().calls("/ready") == 1);
    let annotation = sidecar().exchanges.iter().find(|exchange| exchange.path == "/metadata/annotation").cloned();
    assert_eq!(annotation.unwrap().request["value"], first.invite.split_once('#').unwrap().1);
    assert_eq!([sidecar().capacity], [5]);
    assert_eq!(sidecar().calls("/allocate"), 0);

    // An allocation books a room, which its match then takes. A match with no allocation counts too.
    sidecar().count += 1;
    two_more_rounds();
    let mut player = Bot::start(server.address, ALONE);
    player.next("view");
    two_more_rounds();
    assert_eq!(sidecar().count, 1);
    let lobby = Bot::start(server.address, "--match lobby --create puente-real --side spanish");
    wait_for(|| sidecar().count == 2);
    assert_eq!(sidecar().calls("/allocate"), 1);

    // A pod's journals go with it, so SIGTERM lets the match finish.
    terminate(&server.process);
    wait_for(|| sidecar().capacity == 0);
    assert!(!lobby.process.finish().succeeded);
    assert_eq!(sidecar().calls("/shutdown"), 0);
    player.send(json!({"type": "surrender"}));
    player.next("ended");
    drop(player);
    assert!(server.process.finish().succeeded);
    assert_eq!(sidecar().calls("/shutdown"), 1);
    swagger::check(&sidecar().exchanges);
}

#[test]
fn outside_a_pod_agones_is_refused_by_name() {
    let (data, mut command) = (tempfile::tempdir().unwrap(), binary("independencia-server"));
    command.args(["--agones", "--listen", "127.0.0.1:0", "--data"]).arg(data.path()).env_remove("AGONES_SDK_HTTP_PORT");
    run(&mut command).assert_failed_with(&["AGONES_SDK_HTTP_PORT"]);
}
