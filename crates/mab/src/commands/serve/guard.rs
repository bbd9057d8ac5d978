//! Keeps other sites from using the server through the user's browser.

use hyper::header::{CONTENT_TYPE, HOST, HeaderMap, ORIGIN};
use hyper::{Method, StatusCode};

/// The page loads nothing from elsewhere, runs no inline script, and cannot be framed.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                          connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Why a request to the server on `port` is refused, if it is.
pub fn objection(method: &Method, headers: &HeaderMap, port: u16) -> Option<(StatusCode, &'static str)> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // A site can make its own name stand for this machine, but cannot hide that name.
    let Some(host) = header(HOST).filter(|host| is_ours(host, port)) else {
        return Some((StatusCode::FORBIDDEN, "the Host is not this server"));
    };
    if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Some((StatusCode::FORBIDDEN, "the request comes from another site"));
    }
    // No form can send this type, and no script of another site may without asking.
    let media = header(CONTENT_TYPE).and_then(|media| media.split(';').next()).map(str::trim);
    (method == Method::POST && media != Some("application/json"))
        .then_some((StatusCode::UNSUPPORTED_MEDIA_TYPE, "the Content-Type must be application/json"))
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].iter().any(|ours| name.eq_ignore_ascii_case(ours)) && given == port.to_string()
}
