"""Users' bytes as text, and back."""

import pytest

from kb.decoding import decoded


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), ("cp1252", ""), *((e, "\ufeff") for e in ("utf-8", "utf-16-le", "utf-16-be"))],
)
@pytest.mark.parametrize("text", ["“Café”\r\nat 5 °C\n", "plain", ""])
def test_a_file_can_be_saved_again_byte_for_byte(text, encoding, mark):
    data = (mark + text).encode(encoding)
    found = decoded(data, "notes.txt")
    assert found.text == text
    assert found.mark + found.text.encode(found.encoding) == data
