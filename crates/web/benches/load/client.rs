//! One keep-alive connection to the server.

use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub(crate) type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) struct Client {
    stream: BufReader<TcpStream>,
    /// How long the last request took, from its first byte to the last byte of its answer.
    pub(crate) took: Duration,
}

impl Client {
    pub(crate) async fn connect(address: SocketAddr) -> Fallible<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::new(stream), took: Duration::ZERO })
    }

    /// A GET, or with a body a POST. Any status but success is an error.
    pub(crate) async fn ask<T: DeserializeOwned>(
        &mut self,
        path: &str,
        body: Option<Value>,
    ) -> Fallible<T> {
        let method = if body.is_some() { "POST" } else { "GET" };
        let body = body.map(|body| body.to_string()).unwrap_or_default();
        let request = format!(
            "{method} /api/{path} HTTP/1.1\r\nHost: localhost\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let start = Instant::now();
        self.stream.write_all(request.as_bytes()).await?;
        let mut head = String::new();
        while self.stream.read_line(&mut head).await? > "\r\n".len() {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut answer = vec![0; length.ok_or("the server hung up")?.parse()?];
        self.stream.read_exact(&mut answer).await?;
        self.took = start.elapsed();
        if !head.starts_with("HTTP/1.1 2") {
            return Err(String::from_utf8_lossy(&answer).into());
        }
        Ok(serde_json::from_slice(&answer)?)
    }
}
