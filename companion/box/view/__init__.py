"""Earlier paths, which the benchmarks still import."""
