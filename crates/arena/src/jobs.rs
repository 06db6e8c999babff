//! Work spread over threads.

use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;

/// One job for each core. Of the two bots in a job only one thinks at a time, so each has a core
/// to itself.
pub fn default_jobs() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does `work` for each of `tasks` on `jobs` threads, and hands the results to `collect` on this
/// thread as they come. A task is drawn only when a thread is free. After an error from
/// `collect`, the tasks under way are finished and their results dropped.
pub fn in_parallel<T, R: Send, E>(
    jobs: usize,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    collect: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let tasks = Mutex::new(tasks.fuse());
    let draw = || tasks.lock().ok()?.next();
    thread::scope(|scope| {
        // With no room in the channel, a kill loses no result that was waiting to be saved.
        let (finished, results) = mpsc::sync_channel(0);
        for _ in 0..jobs.max(1) {
            let (finished, work) = (finished.clone(), &work);
            scope.spawn(move || {
                while let Some(task) = draw()
                    && finished.send(work(task)).is_ok()
                {}
            });
        }
        drop(finished);
        results.into_iter().try_for_each(collect)
    })
}
