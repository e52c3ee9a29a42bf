use std::{
    net::TcpListener,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use poem::{Request, Response, Server, endpoint::make, listener::TcpAcceptor};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    time::{sleep, timeout},
};

const WAIT_TIMEOUT: Duration = Duration::from_mins(2);

/// Builds a command for the binary `program`, found in an ancestor directory of the test executable. The environment
/// is cleared except for `PATH`, so that the developer's configuration does not apply.
pub fn build_command(program: &str) -> Command {
    let current_exe = std::env::current_exe().unwrap();
    let path = current_exe.ancestors().map(|directory| directory.join(program)).find(|path| path.is_file());
    let path = path.unwrap_or_else(|| panic!("{program} is not built: run `make test`"));
    let mut command = Command::new(path);
    command.env_clear().envs(std::env::vars().filter(|(name, _)| name == "PATH"));
    command
}

pub fn find_free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A child process that has printed its ready line.
pub struct Process {
    child: Child,
    pub ready_line: String,
}

impl Process {
    pub async fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut process = Self { child, ready_line: String::new() };
        process.ready_line = timeout(WAIT_TIMEOUT, lines.next_line())
            .await
            .unwrap()
            .unwrap()
            .expect("the process exited before printing its ready line");
        assert!(process.ready_line.starts_with("ready"), "{}", process.ready_line);
        process
    }

    /// The port at the end of its ready line.
    pub fn port(&self) -> u16 {
        self.ready_line.rsplit(':').next().unwrap().parse().unwrap()
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().unwrap().cast_signed())
    }

    pub fn is_alive(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    pub async fn stop_with_signal(mut self, signal: Signal) -> ExitStatus {
        kill(self.pid(), signal).unwrap();
        timeout(WAIT_TIMEOUT, self.child.wait()).await.unwrap().unwrap()
    }
}

impl Drop for Process {
    /// Sends SIGTERM, so that a demo stops its Postgres even if its test has failed.
    fn drop(&mut self) {
        if self.child.id().is_some() {
            let _ = kill(self.pid(), Signal::SIGTERM);
        }
    }
}

/// Polls until `condition` returns true. Panics after `WAIT_TIMEOUT`.
pub async fn wait_until(mut condition: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !condition().await {
            sleep(Duration::from_millis(25)).await;
        }
    };
    timeout(WAIT_TIMEOUT, polling).await.expect("timed out waiting for the condition");
}

/// Serves `handler` on a free port, and returns the port.
pub async fn start_mock_server<ResponseFuture>(
    handler: impl Fn(Request) -> ResponseFuture + Send + Sync + 'static,
) -> u16
where
    ResponseFuture: Future<Output = Response> + Send + 'static,
{
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(Server::new_with_acceptor(TcpAcceptor::from_tokio(listener).unwrap()).run(make(handler)));
    port
}
