//! Hints, reviews and replays: long work, shared fairly among those who ask for it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{Mutex as Queue, Semaphore};

use crate::lock;
use crate::refusal::{Answer, Refusal};

/// Moves never wait for these.
pub(crate) struct Analyses {
    places: Arc<Semaphore>,
    /// Only the first of an address's requests waits for a place, so addresses take turns.
    queues: Mutex<HashMap<IpAddr, Weak<Queue<()>>>>,
}

impl Analyses {
    pub(crate) fn new(places: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), queues: Mutex::default() }
    }

    /// Does `work` on a thread of its own, in its turn. If the request is dropped before that, the
    /// work never starts; afterwards, the work can tell by the function that it is given.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        visitor: IpAddr,
        work: impl FnOnce(&dyn Fn() -> bool) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let queue = self.queue(visitor);
        let first = queue.lock().await;
        let place = self.places.clone().acquire_owned().await.map_err(Refusal::failure)?;
        drop(first);
        let request = Arc::new(());
        let open = Arc::downgrade(&request);
        tokio::task::spawn_blocking(move || (work(&|| open.strong_count() > 0), place).0).await?
    }

    fn queue(&self, visitor: IpAddr) -> Arc<Queue<()>> {
        let mut queues = lock(&self.queues);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let queue = queues.get(&visitor).and_then(Weak::upgrade).unwrap_or_default();
        queues.insert(visitor, Arc::downgrade(&queue));
        queue
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[tokio::test]
    async fn addresses_take_turns_and_a_dropped_request_ends_its_work() {
        let (analyses, (done, order)) = (Arc::new(Analyses::new(1)), channel());
        let ask = |visitor: u8, name: &'static str| {
            let (analyses, done) = (analyses.clone(), done.clone());
            let work = move |is_wanted: &dyn Fn() -> bool| {
                while name == "endless" && is_wanted() {
                    std::thread::yield_now();
                }
                done.send(name).map_err(Refusal::failure)
            };
            tokio::spawn(async move { analyses.run([127, 0, 0, visitor].into(), work).await })
        };
        let asked = [(1, "endless"), (1, "second"), (1, "dropped"), (1, "fourth"), (2, "other")];
        let [endless, second, dropped, fourth, other] =
            asked.map(|(visitor, name)| ask(visitor, name));
        tokio::task::yield_now().await;
        dropped.abort();
        endless.abort();
        for request in [second, fourth, other] {
            request.await.unwrap().unwrap();
        }
        assert_eq!(Vec::from_iter(order.try_iter()), ["endless", "second", "other", "fourth"]);
    }
}
