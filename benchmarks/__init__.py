"""One module for each `bench NAME`, with `run(options)` and, if it takes options, `add_arguments(parser)`."""
