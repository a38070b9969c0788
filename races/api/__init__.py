"""The API of jobs and of what they produce, one module a topic."""
