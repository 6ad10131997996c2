"""Finds a spaCy model: in a folder, installed, or in the user's cache, to which it is fetched once."""

import asyncio
import importlib.util
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platformdirs import user_cache_path

from ...errors import ModelError

_VERSION, _BUILD = "3.8.0", "pyhd8ed1ab_0"
_DIGESTS = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    "en_core_web_lg": "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
}


def find_model(model: str) -> Path:
    """The folder that holds the `config.cfg` of a model, given by its name or folder."""
    if Path(model).is_dir():
        return _configured(Path(model))
    name = f"en_core_web_{model}" if model in ("sm", "md", "lg") else model
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    if spec and spec.origin:
        return _configured(Path(spec.origin).parent)
    if name not in _DIGESTS:
        raise ModelError(f"no spaCy model or folder named {model!r}; use {', '.join(_DIGESTS)} or a folder")
    cached = user_cache_path("contractdb") / "models" / f"{name}-{_VERSION}"
    if not cached.is_dir():
        _fetch(name, cached)
    return cached


def _configured(folder: Path) -> Path:
    """A model's package keeps its data one folder down."""
    for config in (folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))):
        if config.is_file():
            return config.parent
    raise ModelError(f"{folder} holds no spaCy model (no config.cfg); name the model's own folder")


def _fetch(name: str, target: Path) -> None:
    """Unpack beside `target` and rename, so that it is either whole or absent, whoever else is fetching."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch, ThreadPoolExecutor(1) as thread:
            # A notebook's own event loop forbids asyncio.run in this thread.
            digest = thread.submit(asyncio.run, _download(name, Path(scratch))).result()
            if digest != _DIGESTS[name]:
                raise ValueError("the download does not have the expected SHA-256")
            _configured(Path(scratch, "site-packages", name)).rename(target)
    except Exception as error:  # rattler's errors share no base class.
        if not target.is_dir():
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"cannot fetch the spaCy model {name} from conda-forge ({cause}); "
                "connect once, or pass a copy of the model's folder with --model DIR"
            ) from error


async def _download(name: str, folder: Path) -> str:
    """Unpack the model's package into `folder` and return its SHA-256, which rattler does not check."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{name} =={_VERSION} {_BUILD}"
    gateway = Gateway(cache_dir=folder / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        raise ValueError(f"the channel does not list {spec}")
    sha256, _ = await download_and_extract(Client(), records[0].url, folder)
    return sha256.hex()
