"""What both components share: checks on their input, batching, and weights that are loaded late and always saved."""

import os
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from thinc.api import Model

from ..atomic import atomic_file
from ..errors import HierCorefError, WeightsError
from ..lang.language import DEFAULT_CODE
from ..mentions.known_names import read_names
from ..model import storage
from ..model.analysis import Analysis
from ..model.resolver import Resolver
from ..tokens.table import Tokens
from .settings import check_setting, escape_names, unescaped

TOKENS_PER_BATCH = 30_000
MOST_THREADS = 256


def _analyse(model: Model, tokens: Tokens, is_train: bool) -> tuple[Analysis, None]:
    return model.attrs["resolver"].analyse(tokens), None


class Component(Pipe):
    """A subclass has `predict(docs)`, which changes no Doc, and `set_annotations(docs, predictions)`."""

    threads: int | None = None  # the first release pickled none

    def __init__(
        self, nlp: Language, name: str, *, names: Mapping[str, Any], weights: str | Path | None, threads: int | None
    ) -> None:
        check_setting("names", names, isinstance(names, Mapping), "a dict from each name to what you know about it")
        is_path = isinstance(weights, str | os.PathLike) and weights != ""
        check_setting("weights", weights, weights is None or is_path, 'a folder, "accurate", or None')
        is_count = type(threads) is int and 1 <= threads <= MOST_THREADS
        check_setting("threads", threads, threads is None or is_count, f"from 1 to {MOST_THREADS}, or None")
        self.name, self.vocab, self.threads = name, nlp.vocab, threads
        self.names = read_names(
            {unescaped(name): facts for name, facts in names.items()},
            lambda text: [token.text for token in nlp.make_doc(text) if not token.is_space],
        )
        self._joining = weakref.ref(nlp)
        # Absolute, as the working folder may change before the weights are loaded.
        is_folder = weights is not None and not storage.means_accurate(weights)
        self.weights = os.path.abspath(os.path.expanduser(weights)) if weights and is_folder else weights
        self.model: Model = Model(name, _analyse)
        self._register()

    @property
    def name(self) -> str:
        return self.__dict__.get("_name", type(self).__name__)  # the first release pickled no name

    @name.setter
    def name(self, name: str) -> None:
        """spaCy can neither save nor copy a config with "Dr. Vey" in it, and has no hook for mending one.

        It records the config after the factory has run, and naming the component is all that it does next.
        """
        self._name = name
        nlp = self.__dict__.pop("_joining", lambda: None)()
        if nlp is not None and (name, self) in nlp.components:
            escape_names(nlp, name)

    @property
    def lang(self) -> str:
        return self.vocab.lang or DEFAULT_CODE

    @property
    def resolver(self) -> Resolver:
        """Loaded on first use, as `spacy.load` runs the factory before it hands over the saved weights."""
        if "resolver" not in self.model.attrs:
            weights, code = self.weights, self.lang
            self.resolver = storage.load(weights, self.name, code) if weights else storage.load_shipped(code)
        return self.model.attrs["resolver"]

    @resolver.setter
    def resolver(self, resolver: Resolver) -> None:
        """The thinc Model's parameters are the weights, and the resolver reads those same arrays."""
        if self.lang not in resolver.languages:
            raise WeightsError(
                f"The weights are for {resolver.languages[0]!r}, and the "
                f"pipeline's language is {self.lang!r}. Leave out the weights setting to use that language's own."
            )
        resolver = resolver.with_threads(self.threads)
        self.model = Model(self.name, _analyse, attrs={"resolver": resolver})
        for name, array in storage.flatten(resolver)[1].items():
            self.model.set_param(name, cast(Any, array))

    def _register(self) -> None:
        raise NotImplementedError

    def predict(self, docs: Sequence[Doc]) -> list[Any]:
        raise NotImplementedError

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Any]) -> None:
        raise NotImplementedError

    def check(self, doc: Doc) -> None:
        if (doc.lang_ or DEFAULT_CODE) != self.lang:  # a Doc loaded into a bare Vocab has no language
            raise HierCorefError(
                f"{self.name} is in a pipeline for {self.lang!r}, and this Doc's language is {doc.lang_!r}. Make or "
                "load the Doc with that pipeline's vocab."
            )
        missing = ["tags"] * (not (doc.has_annotation("TAG") or doc.has_annotation("POS")))
        missing += ["a dependency parse"] * (not doc.has_annotation("DEP"))
        if missing and doc.text.strip():
            raise HierCorefError(
                f"{self.name} needs {' and '.join(missing)}, and this Doc "
                "has none. Add it after the tagger and the parser of a pipeline such as en_core_web_sm, and keep "
                "them enabled."
            )

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            yield from docs if self._annotate_together(docs) else self._one_by_one(docs)

    def _annotate_together(self, docs: Sequence[Doc]) -> bool:
        """Whether it was done. The encoder gains nothing from a batch, whose size could change how its sums round."""
        if self.resolver.encoder is not None:
            _ = self.resolver.encoder.runtime  # so that no Doc is blamed for a failed download
            return False
        with suppress(Exception):
            self.set_annotations(docs, self.predict(docs))
            return True
        return False

    def _one_by_one(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        """So that an error handler that lets the run go on loses the bad Doc alone."""
        for doc in docs:
            try:
                done = self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)
            else:
                yield done

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.to_bytes(self.resolver)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        self.resolver = storage.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        with atomic_file(Path(path) / storage.WEIGHTS_FILE) as temporary:
            temporary.write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        file = Path(path) / storage.WEIGHTS_FILE
        if not file.is_file():
            raise WeightsError(f"{file} is missing, so the saved pipeline is incomplete. Save or copy it again.")
        self.resolver = storage.load(file)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """The weights travel in their saved form, as the other process may not see their folder."""
        saved = self.to_bytes() if "resolver" in self.model.attrs or self.weights else None
        state = {key: value for key, value in self.__dict__.items() if key != "_joining"}
        return _blank, (type(self),), state | {"model": Model(self.name, _analyse), "_saved": saved}

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved = state.pop("_saved")
        self.__dict__.update(state)
        if saved is not None:
            self.from_bytes(saved)
        self._register()


def _blank(cls: type[Component]) -> Component:
    return cls.__new__(cls)


# Pickles of the first release refer to these names.
_score_links, _EscapingConfigs = _analyse, dict


def _batches(stream: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
    batch, tokens = [], 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= batch_size or tokens >= TOKENS_PER_BATCH:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
