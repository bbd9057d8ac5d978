//! The workbench's server. `docs/api.md` describes its routes.

mod assets;
mod findings;
#[cfg(fuzzing)]
pub mod fuzzing;
mod guard;
mod http;
mod jobs;
mod picture;
mod problems;
mod questions;
mod request;
mod scores;
mod tables;
mod thoughts;

use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use mab_model::Fault;
use serde_json::json;

use crate::failure::Status;
use crate::output::Output;
use crate::{Outcome, args};

#[derive(Args)]
pub struct Serve {
    /// The port, or 0 for any that is free. A browser keeps your work by the port
    #[arg(long, value_name = "N", default_value = "8064")]
    port: u16,
    /// Stop each job after this many seconds
    #[arg(long, value_name = "S", default_value = "3600", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Duration,
    /// The most memory for each job's tables
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    memory: usize,
}

/// What one job may use.
#[derive(Clone, Copy)]
struct Allowance {
    time: Duration,
    memory: usize,
    threads: Option<NonZeroUsize>,
}

pub fn run(serve: &Serve, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let &Serve { port, time, memory } = serve;
    let refuse = |error| {
        Fault::invalid(format!("cannot listen on port {port}: {error}"))
            .help(format!("if Mab is running already, open http://127.0.0.1:{port}/; or give another --port"))
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
    let address = format!("http://{}/", listener.local_addr().map_err(refuse)?);
    output.either(&json!({ "type": "server", "address": address }), &address);
    output.flush();
    if output.is_broken() {
        return Ok(Status::CutShort);
    }
    output.message("The workbench is at that address. Ctrl-C ends it.");
    match http::serve(listener, Allowance { time, memory, threads }).map_err(refuse)? {}
}
