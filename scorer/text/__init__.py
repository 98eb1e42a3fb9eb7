"""English, worked out once: each notion has one owner here."""
