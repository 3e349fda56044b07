import pytest

from figlang.tables import open_table


@pytest.fixture
def save(tmp_path):
    """Write text, exactly as given, or bytes to a file."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def notices():
    return []


@pytest.fixture
def load(notices):
    """Read files into a dict of columns."""

    def load(paths, **options):
        with open_table(paths, notify=notices.append, **options) as table:
            columns = table.read(*table.schema.names)
            assert len(columns[0]) == table.num_rows
            return dict(zip(table.schema.names, columns, strict=True))

    return load
