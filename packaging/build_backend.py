"""Setuptools, with a check of the system before pip goes looking for dependencies.

Only installers ask for metadata alone, so a wheel can still be built anywhere.
"""

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403
from systems import refuse_unsupported


def prepare_metadata_for_build_wheel(metadata_directory, config_settings=None):
    refuse_unsupported()
    return build_meta.prepare_metadata_for_build_wheel(metadata_directory, config_settings)


def prepare_metadata_for_build_editable(metadata_directory, config_settings=None):
    refuse_unsupported()
    return build_meta.prepare_metadata_for_build_editable(metadata_directory, config_settings)
