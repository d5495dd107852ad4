//! Where a count keeps its levels: tables of records by key, in memory or in a work folder.

mod page_cache;
mod page_table;
mod records;

pub use page_cache::PageCache;
pub use page_table::{PageTable, Storage, Totals};
pub use records::ReadBuffer;
