"""Import torch and transformers, and open a pretrained Hugging Face encoder."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from figlang.errors import InputError, import_extra

if TYPE_CHECKING:
    import torch
    import transformers
else:
    torch = import_extra("torch", "transformers")
    transformers = import_extra("transformers", "transformers")

__all__ = [
    "best_device",
    "check_text_encoder",
    "load_config",
    "load_pretrained",
    "torch",
    "transformers",
]


def best_device() -> str:
    """The GPU if there is one."""
    return "cuda" if torch.cuda.is_available() else "cpu"


def check_text_encoder(model_type: str) -> None:
    """Refuse the kinds of network, such as decoders and image models, that are unlike BERT."""
    kinds = transformers.models.auto.modeling_auto
    if (
        model_type not in kinds.MODEL_FOR_MASKED_LM_MAPPING_NAMES
        or model_type not in kinds.MODEL_FOR_TOKEN_CLASSIFICATION_MAPPING_NAMES
    ):
        raise InputError(
            f"A {model_type} model is not a text encoder. Use one such as BERT, RoBERTa or DeBERTa."
        )


def load_config(name: str, download: bool = True) -> Any:
    """The configuration of a model on the hub or in a folder. None of its code is run."""
    try:
        return transformers.AutoConfig.from_pretrained(name, **_source(download))
    except (OSError, ValueError) as error:
        download_it = f"Download it with HuggingFaceEncoder({name!r}).fit([])."
        fix = "Check its name or folder, and the connection." if download else download_it
        raise InputError(f"The encoder {name} was not found. {fix}") from error


def load_pretrained(
    name: str, config: Any, dtype: str = "float32", download: bool = True
) -> tuple[Any, Any]:
    """A model's tokenizer, and its weights from safetensors."""
    with _quietly():
        model = transformers.AutoModel.from_pretrained(
            name, config=config, dtype=dtype, use_safetensors=True, **_source(download)
        )
    options = {"add_prefix_space": True, **_source(download)}
    return transformers.AutoTokenizer.from_pretrained(name, **options), model


def _source(download: bool) -> dict[str, bool]:
    return {"local_files_only": not download, "trust_remote_code": False}


@contextmanager
def _quietly() -> Iterator[None]:
    """Loading would draw a bar, and list the weights that are left out on purpose."""
    logging = transformers.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
