//! The routes without a socket.

use std::num::NonZeroUsize;
use std::time::Duration;

use hyper::Method;
use hyper::header::{CONTENT_TYPE, HOST, HeaderMap, HeaderValue, ORIGIN};

use super::tables::Tables;
use super::{Allowance, assets, guard, jobs, picture, questions};
use crate::output::Output;

/// Answers one request. Where `route` is none of the API's, the lines of `body` stand for headers.
pub fn ask(route: &str, body: &[u8], time: Duration, memory: usize, output: &Output) {
    let (tables, threads) = (Tables::default(), Some(NonZeroUsize::MIN));
    let failure = if let Some(question) = questions::named(route) {
        question(body, &tables).err()
    } else if let Some(job) = jobs::named(route) {
        job(body, Allowance { time, memory, threads }, &tables, output).err()
    } else {
        let values = body.split(|&byte| byte == b'\n').filter_map(|line| HeaderValue::from_bytes(line).ok());
        let headers: HeaderMap = [HOST, ORIGIN, CONTENT_TYPE].into_iter().zip(values).collect();
        guard::objection(&Method::POST, &headers, 8064);
        assets::find(route);
        None
    };
    failure.iter().for_each(|failure| output.object(&picture::fault(failure)));
}
