"""The record: leagues, seasons, results and their history, with the pages, API and exports that show them."""
