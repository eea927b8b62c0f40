from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_hiercoref.encoder.pieces import WINDOW, cut_windows, pooling
from spacy_hiercoref.mentions.reading import read_tokens

SENTENCES = st.tuples(st.sampled_from(["boat", "Zyxwvuq", "é" * 300, "\n\n", "🙂"]), st.sampled_from([1, 7, 90, 500]))


@given(st.lists(st.lists(SENTENCES, max_size=5), min_size=1, max_size=3))
def test_each_token_is_in_one_window_of_its_own_doc(encoder, texts):
    docs = []
    for sentences in texts:
        words = [word for word, count in sentences for _ in range(count)]
        starts = [place == 0 for _, count in sentences for place in range(count)]
        docs.append(Doc(Vocab(), words=words, sent_starts=starts))
    tokens = read_tokens(docs)
    windows = list(cut_windows(tokens, encoder.vocabulary))
    assert [row for window in windows for row in range(window.start, window.end)] == list(range(tokens.blank))
    for window in windows:
        assert len(window.pieces) <= WINDOW + 2
        assert tokens["doc"][window.start] == tokens["doc"][window.end - 1]
        assert pooling(window).sum(axis=1) == pytest.approx(1)


def test_windows_end_with_a_sentence_and_read_the_one_before_again(encoder, host):
    tokenizer = encoder.runtime.tokenizer
    tokens = read_tokens([host(" ".join(f"Ferry {number} isn’t late." for number in range(150)))])
    windows = list(cut_windows(tokens, encoder.vocabulary))
    texts = [tokenizer.decode(window.pieces.tolist()).strip() for window in windows]
    assert len(texts) > 2 and all(text.startswith("Ferry") and text.endswith("isn't late.") for text in texts)
    assert all(after[:20] in before for before, after in pairwise(texts))
    window = windows[1]
    assert tokenizer.decode(window.pieces[np.flatnonzero(pooling(window)[0])].tolist()) == " Ferry"
