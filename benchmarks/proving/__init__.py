"""Long runs that put the rules and the bots to the test. The benchmarks run them in full, the tests in small."""
