"""Ship `lexicons/`, which stays editable beside the package, as `figlang.lexicons`."""

from setuptools import find_namespace_packages, setup

setup(
    packages=[*find_namespace_packages(include=["figlang*"]), "figlang.lexicons"],
    package_dir={"figlang": "figlang", "figlang.lexicons": "lexicons"},
)
