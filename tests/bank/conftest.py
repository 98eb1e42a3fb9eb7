import io
import zipfile

import pytest

from scorer.bank import read_bank


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads content from a real file, whose name tells nothing of its format."""
    monkeypatch.chdir(tmp_path)

    def read(content, **options):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / "bank").write_bytes(data)
        return read_bank("bank", **options)

    return read


@pytest.fixture
def items(read):
    """Each question as "stem | option | *key", then each skipped item, "!" if it is malformed."""

    def items(content, **options):
        bank = read(content, **options)
        questions = [
            " | ".join([q.stem, *("*" * (n in q.keys) + o for n, o in enumerate(q.options))])
            for q in bank.questions
        ]
        return questions + [f"{'!' * s.malformed}{s.where} {s.why}" for s in bank.skipped]

    return items


@pytest.fixture
def zipped():
    def zipped(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()

    return zipped
