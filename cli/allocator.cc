// jemalloc reads this name, where it is linked. Lint touches so much memory that large pages save a
// twentieth of its time.
extern "C" {
const char* malloc_conf = "thp:always,metadata_thp:always";  // NOLINT
}
