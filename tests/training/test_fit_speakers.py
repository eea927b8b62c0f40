from dataclasses import replace

import pytest

from spacy_hiercoref.corpora.litbank_quotations import read_quotations
from spacy_hiercoref.errors import CorpusError
from spacy_hiercoref.model.speaker_model import shipped_speakers
from spacy_hiercoref.model.storage import from_bytes, load_shipped, to_bytes
from spacy_hiercoref.training.fit_speakers import count_right, fit_speakers, make_examples

SENTENCES = ["“ Is it far ? ” asked Pavel .", "“ No , ” said Nadia .", "“ Can we walk ? ”", "“ Yes . ”"]
MENTIONS = (
    "MENTION\tT1\t0\t7\t0\t7\tPavel\tPER\nMENTION\tT2\t1\t5\t1\t5\tNadia\tPER\nCOREF\tT1\tPavel-0\nCOREF\tT2\tNadia-1"
)


@pytest.fixture
def files(tmp_path):
    speakers = ["Pavel-0", "Nadia-1"] * 2
    quotations = [
        f"QUOTE\tQ{n}\t{n}\t0\t{n}\t{sentence.split().index('”')}\t-\nATTRIB\tQ{n}\t{speakers[n]}"
        for n, sentence in enumerate(SENTENCES)
    ]
    for name, content in (("quotations", "\n".join(quotations)), ("coref", MENTIONS)):
        (tmp_path / f"{name}.txt").write_text("\n".join(SENTENCES), "utf-8")
        (tmp_path / f"{name}.ann").write_text(content, "utf-8")
    return tmp_path / "quotations.ann", tmp_path / "coref.ann"


def test_each_speaker_gets_a_paragraph_and_the_offsets_follow(files):
    document, referents = read_quotations(*files)
    assert document.text.split("\n\n") == ["“Is it far?” asked Pavel.", "“No,” said Nadia.", "“Can we walk?”", "“Yes.”"]
    assert [(document.text[start:end], who) for start, end, who in document.speakers[1::2]] == [
        ("“No,”", "Nadia-1"),
        ("“Yes.”", "Nadia-1"),
    ]
    assert {document.text[start:end]: who for (start, end), who in referents.items()}["Nadia"] == "Nadia-1"


def test_a_quotation_outside_the_text_is_refused(files):
    files[0].write_text("QUOTE\tQ1\t9\t0\t9\t2\t-\nATTRIB\tQ1\tPavel-0")
    with pytest.raises(CorpusError, match=r"quotations\.ann"):
        read_quotations(*files)


def test_a_fitted_model_follows_the_turns_and_is_saved_with_the_weights(files, host):
    book = read_quotations(*files)
    examples = [example for _, example in make_examples(load_shipped(), [book], [host(book.document.text)])]
    model = fit_speakers(examples)
    assert count_right(model, examples) == (4, 4)
    loaded = from_bytes(to_bytes(replace(load_shipped(), speakers=model))).speakers
    assert loaded.to_dict() == model.to_dict() != shipped_speakers().to_dict()


def test_weights_without_a_speaker_model_are_saved_with_the_one_that_they_used():
    loaded = from_bytes(to_bytes(replace(load_shipped(), speakers=None))).speakers
    assert loaded.to_dict() == shipped_speakers().to_dict()
