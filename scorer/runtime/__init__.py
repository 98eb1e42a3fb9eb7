"""The machine: files in and out, progress, and fetching and running the language models."""
