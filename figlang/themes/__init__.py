"""What texts are about: themes that are found without labels, or taught by a few examples."""

from figlang.themes._mentions import main_themes
from figlang.themes._model import Theme, ThemeModel
from figlang.themes._phrases import find_phrases, log_likelihood, wording
from figlang.themes._store import Sentences, SentenceStore

__all__ = [
    "SentenceStore",
    "Sentences",
    "Theme",
    "ThemeModel",
    "find_phrases",
    "log_likelihood",
    "main_themes",
    "wording",
]
