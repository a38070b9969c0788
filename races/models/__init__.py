"""What is stored about jobs and what they produce."""
