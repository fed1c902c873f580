//! Serves the page to this machine alone. It answers from memory, so no other file can be asked for.

use std::{io, net::Ipv4Addr};

use anyhow::{Result, anyhow};
use tiny_http::{HTTPVersion, Header, Method, Request, Response, ResponseBox, Server};

use crate::files::Files;

const NOT_FOUND: u16 = 404;

pub(crate) fn serve(files: &Files, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot use port {port}, so give another --port: {error}"))?;
    println!("The page is at http://{}/ until you press Ctrl-C.", server.server_addr());
    for request in server.incoming_requests() {
        let response = response(files, request.url());
        // A browser that has stopped listening is no reason to stop serving.
        let _ = respond(request, response);
    }
    Ok(())
}

/// Answers in HTTP/1.0, so that the browser closes the connection. On a busy machine `tiny_http` can
/// leave a new connection waiting for the thread of one that is kept open, and the page never loads.
fn respond(request: Request, response: ResponseBox) -> io::Result<()> {
    let is_head = *request.method() == Method::Head;
    let mut connection = request.into_writer();
    response.raw_print(&mut connection, HTTPVersion(1, 0), &[], is_head, None)?;
    connection.flush()
}

fn response(files: &Files, url: &str) -> ResponseBox {
    let path = url.split_once('?').map_or(url, |(path, _)| path).trim_start_matches('/');
    let name = if path.is_empty() { "index.html" } else { path };
    let Some(contents) = files.get(name) else {
        return Response::from_string("There is no such file.").with_status_code(NOT_FOUND).boxed();
    };
    let header = Header::from_bytes("Content-Type", media_type(name)).expect("it is ASCII");
    Response::from_data(contents.clone()).with_header(header).boxed()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
