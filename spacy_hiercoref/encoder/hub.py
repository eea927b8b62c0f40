"""Fetches a public file from the Hugging Face hub, with no token and no telemetry."""

from pathlib import Path


def fetch(repository: str, revision: str, name: str, *, afresh: bool) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants

    if not afresh and isinstance(cached := hub.try_to_load_from_cache(repository, name, revision=revision), str):
        return Path(cached)
    # Not the environment's variable, which is read on import, and the user's program may have imported the client.
    before, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    try:
        # This asks once and raises the server's answer, where the download would keep trying and then hide it.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=revision), token=False)
        return Path(hub.hf_hub_download(repository, name, revision=revision, token=False, force_download=afresh))
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before


def cause_of(error: BaseException) -> str:
    for one in (error, error.__cause__):
        if status := getattr(getattr(one, "response", None), "status_code", None):
            return f"HTTP status {status}"
    return str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
