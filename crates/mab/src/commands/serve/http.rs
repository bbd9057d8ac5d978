//! Connections, routes and limits. The work itself is done on other threads.

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use mab_model::Fault;
use tokio::runtime::{self, Handle};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::questions::{self, Answer, Question};
use super::tables::Tables;
use super::{Allowance, assets, guard, jobs, picture};
use crate::failure::Failure;
use crate::output::Output;

const MAX_BYTES: usize = 1 << 20;
const MAX_CONNECTIONS: usize = 128;
const MAX_JOBS: usize = 4;
const MAX_QUESTIONS: usize = 4;
/// Time enough for a job whose page has gone to give up its place.
const JOB_WAIT: Duration = Duration::from_secs(2);
/// The longest wait for a request, for an answer, or for a page to read on.
const PATIENCE: Duration = Duration::from_secs(60);
const JSON: &str = "application/json";

type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;
type Refusal = (StatusCode, Failure);

struct Server {
    port: u16,
    allowance: Allowance,
    jobs: Arc<Semaphore>,
    questions: Arc<Semaphore>,
    tables: Tables,
}

pub fn serve(listener: std::net::TcpListener, allowance: Allowance) -> io::Result<Infallible> {
    let server = Arc::new(Server {
        port: listener.local_addr()?.port(),
        allowance,
        jobs: Arc::new(Semaphore::new(MAX_JOBS)),
        questions: Arc::new(Semaphore::new(MAX_QUESTIONS)),
        tables: Tables::default(),
    });
    listener.set_nonblocking(true)?;
    let runtime =
        runtime::Builder::new_current_thread().enable_all().thread_stack_size(crate::STACK_BYTES).build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            let place = Arc::clone(&connections).acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                // The system is short of something for now.
                tokio::time::sleep(JOB_WAIT).await;
                continue;
            };
            let server = Arc::clone(&server);
            tokio::spawn(async move {
                // A connection that fails concerns only its client.
                let _ = stream.set_nodelay(true);
                let service = service_fn(|request| respond(Arc::clone(&server), request));
                let mut builder = http1::Builder::new();
                builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
                let _ = builder.serve_connection(TokioIo::new(stream), service).await;
                drop(place);
            });
        }
    })
}

async fn respond(server: Arc<Server>, request: Request<Incoming>) -> Result<Response, Infallible> {
    let mut response = route(server, request).await.unwrap_or_else(|(status, failure)| {
        let mut response = whole(JSON, picture::fault(&failure).to_string());
        *response.status_mut() = status;
        response
    });
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, guard::POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

async fn route(server: Arc<Server>, request: Request<Incoming>) -> Result<Response, Refusal> {
    if let Some((status, reason)) = guard::objection(request.method(), request.headers(), server.port) {
        return Err(refusal(status, reason, &format!("open http://127.0.0.1:{}/", server.port)));
    }
    let path = request.uri().path();
    let name = path.strip_prefix("/api/").filter(|_| request.method() == Method::POST).unwrap_or_default();
    if let Some(question) = questions::named(name) {
        answer(server, question, body(request).await?).await
    } else if let Some(job) = jobs::named(name) {
        // A page cannot load without the list, so that must not wait for a long job.
        let places = if name == "list" { &server.questions } else { &server.jobs };
        let body = body(request).await?;
        let place = place(places, JOB_WAIT).await?;
        Ok(stream(server, job, body, place))
    } else {
        let found = assets::find(path).filter(|_| [Method::GET, Method::HEAD].contains(request.method()));
        let (media, text) = found.ok_or_else(|| {
            refusal(StatusCode::NOT_FOUND, "there is no such route", "GET the page at /, or POST to the API")
        })?;
        Ok(whole(media, text.into_owned()))
    }
}

async fn body(request: Request<Incoming>) -> Result<Bytes, Refusal> {
    match timeout(PATIENCE, Limited::new(request.into_body(), MAX_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(_)) => Err(refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            "the request is over 1 MiB, or broken off",
            "split the text, or use the command line",
        )),
        Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive", "send it again")),
    }
}

async fn answer(server: Arc<Server>, question: Question, body: Bytes) -> Result<Response, Refusal> {
    let place = place(&server.questions, PATIENCE).await?;
    let work = spawn_blocking(move || {
        let _held = place;
        question(&body, &server.tables)
    });
    match timeout(PATIENCE, work).await {
        Ok(Ok(Ok(Answer::Json(object)))) => Ok(whole(JSON, object.to_string())),
        Ok(Ok(Ok(Answer::File(media, bytes)))) => Ok(whole(media, bytes)),
        Ok(Ok(Err(failure))) => Err((StatusCode::UNPROCESSABLE_ENTITY, failure)),
        Ok(Err(_)) => Err(refusal(StatusCode::INTERNAL_SERVER_ERROR, "Mab has failed", "please report this")),
        Err(_) => {
            Err(refusal(StatusCode::SERVICE_UNAVAILABLE, "the answer takes too long", "try simpler rules"))
        }
    }
}

fn stream(server: Arc<Server>, job: jobs::Job, body: Bytes, place: OwnedSemaphorePermit) -> Response {
    let (sender, lines) = Channel::new(16);
    let output = Output::for_page(Pipe { sender, runtime: Handle::current() });
    spawn_blocking(move || {
        if let Err(failure) = job(&body, server.allowance, &server.tables, &output) {
            output.object(&picture::fault(&failure));
        }
        output.flush();
        drop(place);
    });
    typed("application/x-ndjson", Either::Right(lines))
}

async fn place(places: &Arc<Semaphore>, wait: Duration) -> Result<OwnedSemaphorePermit, Refusal> {
    let place = timeout(wait, Arc::clone(places).acquire_owned()).await.ok().and_then(Result::ok);
    place.ok_or_else(|| {
        refusal(StatusCode::TOO_MANY_REQUESTS, "the server is busy with other jobs", "stop one, or wait")
    })
}

/// The body of a job's response. A write fails once the page has gone, and that ends the job.
struct Pipe {
    sender: Sender<Bytes>,
    runtime: Handle,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sending = async { timeout(PATIENCE, self.sender.send_data(Bytes::copy_from_slice(bytes))).await };
        match self.runtime.block_on(sending) {
            Ok(Ok(())) => Ok(bytes.len()),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn refusal(status: StatusCode, message: &str, help: &str) -> Refusal {
    (status, Fault::invalid(message).help(help).into())
}

fn whole(media: &'static str, bytes: impl Into<Bytes>) -> Response {
    typed(media, Either::Left(Full::new(bytes.into())))
}

fn typed(media: &'static str, body: Either<Full<Bytes>, Channel<Bytes>>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media));
    response
}
