//! Plays through PulseAudio or PipeWire, by their socket, which needs no system library.

use std::ffi::CString;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply, PlaybackStreamParams,
    Prop, Props, SampleFormat, SampleSpec, SetClientNameReply,
};

use super::super::SAMPLE_RATE;
use super::{Failure, Source};

const FRAME_BYTES: u32 = 8;
/// 50 ms: an answer still seems to come at once, and a busy machine has time to mix.
const LATENCY_BYTES: u32 = SAMPLE_RATE / 20 * FRAME_BYTES;
/// More than a server ever asks for at once.
const MAX_REQUEST_BYTES: u32 = 4 * SAMPLE_RATE * FRAME_BYTES;
/// A server that is silent for this long is stuck. Waking wireless headphones takes less.
const PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect(name: &str) -> Result<Self, Failure> {
        let path = pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?;
        let socket = UnixStream::connect(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that asks for no cookie still wants one of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.ask::<AuthReply>(&Command::Auth(auth))?.version.min(protocol::MAX_VERSION);
        let mut props = Props::new();
        props.set(Prop::ApplicationName, CString::new(name)?);
        server.ask::<SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, Failure> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn open_stream(&mut self, name: &str) -> Result<CreatePlaybackStreamReply, Failure> {
        let mut props = Props::new();
        props.set(Prop::MediaName, CString::new(name)?);
        self.ask(&Command::CreatePlaybackStream(PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: SAMPLE_RATE },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: LATENCY_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..PlaybackStreamParams::default()
        }))
    }

    /// How many bytes the server wants next.
    fn next_request(&mut self) -> Result<u32, Failure> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) => return Err("the device has gone".into()),
                _ => {}
            }
        }
    }
}

pub(super) fn play(source: &Source) -> Result<(), Failure> {
    let mut server = Server::connect(&source.name)?;
    let stream = server.open_stream(&source.name)?;
    tracing::debug!("sound is on");
    source.mixer().set_sample_rate(SAMPLE_RATE);
    let (mut wanted_bytes, mut samples, mut bytes) = (stream.requested_bytes, Vec::new(), Vec::new());
    while source.is_wanted() {
        samples.resize(wanted_bytes.min(MAX_REQUEST_BYTES).div_ceil(FRAME_BYTES) as usize * 2, 0.0);
        source.mixer().fill(&mut samples, 2);
        bytes.clear();
        bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted_bytes = server.next_request()?;
    }
    Ok(())
}
