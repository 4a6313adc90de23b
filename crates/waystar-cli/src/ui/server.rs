//! Serves the page, and carries its requests to the [`Engine`].

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::sync::Semaphore;
use tokio::{signal, task, time};
use waystar_editor::{Engine, page};

const LARGEST_REQUEST: usize = 128 << 20;
/// Further requests wait, unread, for their turn.
const MOST_JOBS: usize = 4;
const UPLOAD_TIME: Duration = Duration::from_secs(30);
const CONTENT_POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Response = hyper::Response<Full<Bytes>>;

pub struct Server {
    runtime: Runtime,
    interruption: task::JoinHandle<io::Result<()>>,
}

impl Server {
    pub fn start(listener: std::net::TcpListener, engine: Engine) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let port = listener.local_addr()?.port();
        let site = Arc::new(Site { engine, port, jobs: Arc::new(Semaphore::new(MOST_JOBS)) });
        listener.set_nonblocking(true)?;
        let interruption = runtime.spawn(signal::ctrl_c());
        runtime.block_on(async {
            task::spawn(accept(TcpListener::from_std(listener)?, site));
            // Lets the handler of Ctrl-C install itself before anyone is told the address.
            task::yield_now().await;
            io::Result::Ok(())
        })?;
        Ok(Self { runtime, interruption })
    }

    pub fn run_until_interrupted(self) -> io::Result<()> {
        let ended = self.runtime.block_on(self.interruption);
        self.runtime.shutdown_timeout(Duration::from_secs(1));
        ended?
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, most likely, until some connection closes.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let site = Arc::clone(&site);
        let service = service_fn(move |request| {
            let site = Arc::clone(&site);
            async move { Ok::<_, Infallible>(site.respond(request).await) }
        });
        let mut connection = http1::Builder::new();
        connection.timer(TokioTimer::new());
        task::spawn(connection.serve_connection(TokioIo::new(stream), service));
    }
}

struct Site {
    engine: Engine,
    port: u16,
    jobs: Arc<Semaphore>,
}

impl Site {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Response {
        if !is_own(request.headers(), self.port) {
            let message = format!("The editor answers only at http://127.0.0.1:{}/", self.port);
            return refusal(StatusCode::FORBIDDEN, message);
        }
        match (request.method(), request.uri().path()) {
            (&Method::POST, "/engine") => self.ask_engine(request.into_body()).await,
            (&Method::GET | &Method::HEAD, path) => match page::find(path) {
                Some((media_type, content)) => response(StatusCode::OK, media_type, content),
                None => refusal(StatusCode::NOT_FOUND, "There is no such page."),
            },
            _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "The editor takes no such request."),
        }
    }

    async fn ask_engine(self: Arc<Self>, body: Incoming) -> Response {
        let too_large = || {
            let message = format!("The editor takes at most {} MiB.", LARGEST_REQUEST >> 20);
            refusal(StatusCode::PAYLOAD_TOO_LARGE, message)
        };
        if body.size_hint().lower() > LARGEST_REQUEST as u64 {
            return too_large();
        }
        let turn = Arc::clone(&self.jobs).acquire_owned().await;
        let upload = time::timeout(UPLOAD_TIME, Limited::new(body, LARGEST_REQUEST).collect());
        let request = match upload.await {
            Ok(Ok(collected)) => collected.to_bytes(),
            Ok(Err(_)) => return too_large(),
            Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "The request never ended."),
        };

        // When the page hangs up, this future is dropped, and the flag with it.
        let flag = RaisedOnDrop::default();
        let is_unwanted = Arc::clone(&flag.0);
        let job = task::spawn_blocking(move || {
            let _turn = turn;
            self.engine.answer(&request, move || is_unwanted.load(Ordering::Relaxed))
        });
        match job.await {
            Ok(answer) => response(StatusCode::OK, "application/octet-stream", answer),
            Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "The engine failed."),
        }
    }
}

#[derive(Default)]
struct RaisedOnDrop(Arc<AtomicBool>);

impl Drop for RaisedOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Any site can make a browser call a local port. Its `Origin` gives it away, or its `Host` if it
/// has pointed a name of its own at this computer.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let origin = format!("http://{host}");
    matches!(name, "127.0.0.1" | "localhost")
        && named_port.parse() == Ok(port)
        && headers.get_all(header::ORIGIN).iter().all(|given| *given == *origin)
}

fn refusal(status: StatusCode, message: impl Into<Bytes>) -> Response {
    response(status, "text/plain; charset=utf-8", message)
}

fn response(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
