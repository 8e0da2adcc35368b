from hashlib import sha256


def digest(*texts: str) -> str:
    """A name for these texts that is the same in every process, and fit for a file."""
    return sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()[:24]
