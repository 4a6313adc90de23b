//! Work on all cores whose result does not depend on how many there are.

use super::pool::Pool;

/// Applies `work` to each item, and gives the results in the items' order.
///
/// What `work` returns must not depend on what earlier calls left in the scratch.
pub(crate) fn map<Item: Sync, Scratch: Default + Send, Output: Send>(
    items: &[Item],
    pool: &Pool<Scratch>,
    work: impl Fn(&mut Scratch, &Item) -> Output + Sync,
) -> Vec<Output> {
    let run = |chunk: &[Item]| -> Vec<Output> {
        pool.with(|scratch| chunk.iter().map(|item| work(scratch, item)).collect())
    };
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        let chunk = (items.len() / (8 * rayon::current_num_threads())).clamp(1, 1024);
        let chunks: Vec<_> = items.par_chunks(chunk).map(run).collect();
        chunks.into_iter().flatten().collect()
    }
    #[cfg(not(feature = "threads"))]
    run(items)
}
