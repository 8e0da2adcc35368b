"""The models that run on this machine: one judges whether a passage says what a claim says, one compares topics."""

import os

# Both libraries read these when they are first imported, and only modules of this package import them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from multilo_ls.models.ondevice.installation import DOWNLOAD_MEGABYTES, install, is_installed, version

__all__ = ["DOWNLOAD_MEGABYTES", "install", "is_installed", "version"]
