//! Sockets, TLS and HTTP itself, with a bound on all that a stranger can take.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use rustls::ServerConfig;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use super::http::{Problem, Request, Response};
use super::{Site, group, routes};

const MAX_CONNECTIONS: usize = 128;
const MAX_WORKERS: usize = 32;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// For a handshake, for a request's head and for its body. It also ends a connection that is idle.
const PATIENCE: Duration = Duration::from_secs(15);
/// No connection lasts longer, so one that never reads its answers cannot keep its place.
const LIFETIME: Duration = Duration::from_secs(600);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(super) fn start(socket: std::net::TcpListener, tls: Option<Arc<ServerConfig>>, site: Arc<Site>) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().max_blocking_threads(MAX_WORKERS).thread_name("openmqi-http").build()?;
    let socket = runtime.block_on(async { TcpListener::from_std(socket) })?;
    let serve = move || runtime.block_on(accept(socket, tls.map(TlsAcceptor::from), site));
    std::thread::Builder::new().name("openmqi-http".into()).spawn(serve).map(drop)
}

async fn accept(socket: TcpListener, tls: Option<TlsAcceptor>, site: Arc<Site>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, peer)) = socket.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let (tls, site, peer) = (tls.clone(), Arc::clone(&site), peer.ip().to_canonical());
        let _ = stream.set_nodelay(true);
        tokio::spawn(async move {
            match tls {
                None => converse(stream, peer, site).await,
                Some(tls) => {
                    if let Ok(Ok(stream)) = timeout(PATIENCE, tls.accept(stream)).await {
                        converse(stream, peer, site).await;
                    }
                }
            }
            drop(place);
        });
    }
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin, peer: IpAddr, site: Arc<Site>) {
    let service = service_fn(|request| {
        let answer = answer(request, peer, Arc::clone(&site));
        async { Ok::<_, Infallible>(answer.await.unwrap_or_else(Response::from).into_http().map(Full::<Bytes>::from)) }
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service));
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(PATIENCE, connection).await;
    }
}

/// A body is read only once its sender is known to be allowed one of that size.
async fn answer(request: hyper::Request<Incoming>, peer: IpAddr, site: Arc<Site>) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    let request = Request::new(head, peer);
    let route = routes::find(&request)?;
    if let Some(response) = routes::answer_at_once(&site, route, &request)? {
        return Ok(response);
    }
    if routes::is_replica(&site) {
        return block(move || group::answer_as_replica(&site, &request)).await;
    }
    let (site, mut request, caller) = block(move || {
        let caller = routes::admit(&site, route, &request)?;
        Ok((site, request, caller))
    })
    .await?;
    let limit = route.most_bytes();
    request.body = match timeout(PATIENCE, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(_)) => {
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body may have {limit} bytes")));
        }
        Err(_) => return Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "the body did not come in time")),
    };
    block(move || routes::answer(&site, route, &request, caller)).await
}

async fn block<T: Send + 'static>(work: impl FnOnce() -> Result<T, Problem> + Send + 'static) -> Result<T, Problem> {
    let panicked = |_| Err(Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the request failed; see the server's log"));
    tokio::task::spawn_blocking(work).await.unwrap_or_else(panicked)
}
