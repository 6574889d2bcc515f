"""Builds in an empty folder. In build/, files from an older checkout would end up in the wheel."""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as scratch:
    setup(options={"build": {"build_base": scratch}})
