"""What produces results: imports, simulations, forecasts and replays, and the jobs that run them."""
