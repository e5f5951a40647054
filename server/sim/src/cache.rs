//! With hundreds of matches on a server, each tick finds its data gone from the processor's cache. Asking for it ahead
//! lets the waits overlap. It changes no result.

const LINE_BYTES: usize = 64;

#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<u8>();
    let last = size_of::<T>() - align_of::<T>();
    for line in 0..last.div_ceil(LINE_BYTES) + 1 {
        branches::prefetch_read_data::<_, 0>(first.wrapping_add(last.min(line * LINE_BYTES)));
    }
}
