//! A server's metrics and health check.

pub struct Monitor {
    pub(crate) address: String,
}

impl Monitor {
    /// The status and the body.
    pub fn get(&self, path: &str) -> (u16, String) {
        let request = ureq::get(format!("http://{}/{path}", self.address)).config();
        let answer = request.proxy(None).http_status_as_error(false).build().call().unwrap();
        (answer.status().as_u16(), answer.into_body().read_to_string().unwrap())
    }
}

/// The value of a series, named with its labels.
#[track_caller]
pub fn metric(metrics: &str, series: &str) -> f64 {
    let value = metrics.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok());
    value.unwrap_or_else(|| panic!("{series} is not in:\n{metrics}"))
}
