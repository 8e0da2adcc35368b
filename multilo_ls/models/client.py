"""litellm, set up to keep quiet and to stay off the network, and imported only when a model is first used."""

import asyncio
import gc
import logging
import os
import threading
import warnings
from functools import cache
from importlib import import_module
from typing import Any

from multilo_ls.models.tokens import count_tokens

# Without these, importing it fetches a price list and loads the `.env` of whatever folder is open.
_ENVIRONMENT = {"LITELLM_OFFLINE_MODE": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
_importing = threading.Lock()


async def load_litellm() -> Any:
    return litellm() if litellm.cache_info().currsize else await asyncio.to_thread(litellm)


@cache
def litellm() -> Any:
    with _importing:
        os.environ.update(_ENVIRONMENT)
        _keep_loopback_off_proxies()
        warnings.filterwarnings("ignore", category=UserWarning, module="pydantic")  # About litellm's own types.
        # Collecting while its many objects are made would stall the event loop for 200 ms.
        gc.disable()
        try:
            import litellm as imported

            # These would otherwise load on the event loop, during the first call.
            import_module("openai.resources.chat")
            count_tokens("Hello")
            gc.freeze()
        finally:
            gc.enable()
    module: Any = imported
    module.suppress_debug_info = True
    module.telemetry = False
    module.disable_hf_tokenizer_download = True
    module.drop_params = True
    module.modify_params = True  # Claude refuses to think after a call that another model made, unless this mends it.
    logging.getLogger("LiteLLM").disabled = True  # It logs whole requests, and errors that quote a key.
    return module


def _keep_loopback_off_proxies() -> None:
    """litellm would send even a request for a local model through HTTP_PROXY, and so off this machine."""
    if any(os.environ[name] for name in os.environ if name.lower() in ("http_proxy", "https_proxy", "all_proxy")):
        exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        if exempt != "*":
            hosts = ",".join(filter(None, [exempt, "localhost", "127.0.0.1", "::1"]))
            os.environ.update(no_proxy=hosts, NO_PROXY=hosts)
