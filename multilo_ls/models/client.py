"""litellm, set up to keep quiet and to stay off the network, and imported only when a model is first used."""

import asyncio
import gc
import os
import threading
from functools import cache
from typing import Any

# Without these, importing it fetches a price list and loads the `.env` of whatever folder is open.
_ENVIRONMENT = {"LITELLM_OFFLINE_MODE": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
_importing = threading.Lock()


async def load_litellm() -> Any:
    return litellm() if litellm.cache_info().currsize else await asyncio.to_thread(litellm)


@cache
def litellm() -> Any:
    with _importing:
        os.environ.update(_ENVIRONMENT)
        # Collecting while its many objects are made would stall the event loop for 200 ms.
        gc.disable()
        try:
            import litellm as imported

            gc.freeze()
        finally:
            gc.enable()
    module: Any = imported
    module.suppress_debug_info = True
    module.telemetry = False
    module.disable_hf_tokenizer_download = True
    module.drop_params = True
    return module
