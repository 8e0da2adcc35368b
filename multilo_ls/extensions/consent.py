"""What the writer has agreed to. It is kept under the manifest's digest, so a changed manifest is asked about again."""

from typing import Any

from pydantic import BaseModel

from multilo_ls.extensions.manifest import Extension
from multilo_ls.project.choices import Kept, Versioned
from multilo_ls.project.folders import config_folder


class Offer(BaseModel):
    """One tool, as the extension describes it to a model."""

    name: str
    description: str
    parameters: dict[str, Any]


class Consent(Versioned):
    declined: bool = False
    offers: tuple[Offer, ...] = ()
    """Empty until the writer has agreed. With these at hand, a run starts the program only if it calls one."""


def consent_to(extension: Extension) -> Kept[Consent]:
    return Kept(config_folder() / "extensions" / f"{extension.name}-{extension.digest[:32]}.json", Consent)
