"""Raw text to sentences and words, split as a training corpus was. It knows no model."""

from tagger.text.conventions import Conventions
from tagger.text.spans import Span, TaggedSentence, Token, tagged_tokens
from tagger.text.tokenizer import Tokenizer

__all__ = ["Conventions", "Span", "TaggedSentence", "Token", "Tokenizer", "tagged_tokens"]
