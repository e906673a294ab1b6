//! Accepts connections and runs TLS and HTTP on them, with a limit on everything that a stranger can use up.
//!
//! It drives hyper itself, because `axum::serve` has no TLS, no timeouts and no limit on connections.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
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
use tower_service::Service;

use super::http::{HttpConnection, READ_TIMEOUT};

const MAX_CONNECTIONS: usize = 128;
const MAX_WORKERS: usize = 32;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// No connection lasts longer, so a client that never reads its responses cannot keep one for ever.
const LIFETIME: Duration = Duration::from_secs(600);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(super) fn start(socket: std::net::TcpListener, tls: Option<Arc<ServerConfig>>, router: Router) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().max_blocking_threads(MAX_WORKERS).thread_name("openmqi-http").build()?;
    let socket = runtime.block_on(async { TcpListener::from_std(socket) })?;
    let serve = move || runtime.block_on(accept(socket, tls.map(TlsAcceptor::from), router));
    std::thread::Builder::new().name("openmqi-http".into()).spawn(serve).map(drop)
}

async fn accept(socket: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        let Ok((stream, peer)) = socket.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let connection = Arc::new(HttpConnection { address: peer.ip().to_canonical() });
        let (tls, router) = (tls.clone(), router.clone());
        let _ = stream.set_nodelay(true);
        tokio::spawn(async move {
            match tls {
                None => serve(stream, &connection, router).await,
                Some(tls) => {
                    if let Ok(Ok(stream)) = timeout(READ_TIMEOUT, tls.accept(stream)).await {
                        serve(stream, &connection, router).await;
                    }
                }
            }
            drop(permit);
        });
    }
}

async fn serve(stream: impl AsyncRead + AsyncWrite + Unpin, connection: &Arc<HttpConnection>, router: Router) {
    let service = service_fn(|mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(Arc::clone(connection));
        router.clone().call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    let mut http = pin!(builder.serve_connection(TokioIo::new(stream), service));
    if timeout(LIFETIME, http.as_mut()).await.is_err() {
        http.as_mut().graceful_shutdown();
        let _ = timeout(READ_TIMEOUT, http).await;
    }
}
