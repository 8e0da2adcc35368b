import os
import re
from pathlib import Path

import onnxruntime

_UNREADABLE = re.compile("[\ud800-\udfff\ufffc]")
_MOST_THREADS = 4


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    options.intra_op_num_threads = min(cores, max(2, cores // 2), _MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # A waiting thread must not spin a fan.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def readable(text: str) -> str:
    """A formula counts as an unknown, and so does half a character, on which a tokenizer raises."""
    return _UNREADABLE.sub("X", text)
