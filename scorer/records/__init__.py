"""The plain data that the layers hand one another."""
