//! A count of the entries and objects that the tables have handed out, by which tests hold a call's work to its job.

#[cfg(test)]
thread_local! {
    pub static VISITS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Does nothing outside the engine's own tests.
#[inline(always)]
pub fn count_visit() {
    #[cfg(test)]
    VISITS.set(VISITS.get() + 1);
}
