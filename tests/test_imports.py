import subprocess
import sys

import pytest

import figlang


def test_importing_figlang_imports_no_other_library():
    code = "import sys; old = set(sys.modules); import figlang; print(*set(sys.modules) - old)"
    new = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in new} - sys.stdlib_module_names == {"figlang"}


@pytest.mark.parametrize("name", figlang.__all__)
def test_every_public_name_resolves(name):
    assert getattr(figlang, name).__name__.endswith(name)
    assert name in dir(figlang)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(figlang, "nonsense")
