"""A made-up term for `corso demo` and the benchmark. It holds answers: students never get it."""
