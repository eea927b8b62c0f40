"""The texts that the accurate weights labelled for the light ones."""

import runpy
from pathlib import Path

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts/taught_texts.py"))


def test_labels_go_only_to_the_text_that_they_were_found_in():
    text, clusters = "Ida sold her van. It was old.", [[(0, 3), (9, 12)], [(9, 16), (18, 20)]]
    labels = SCRIPT["packed"]({SCRIPT["key_of"](text): clusters})
    [document] = SCRIPT["documents_of"]("news", [f" {text}", text], labels)
    assert (document.text, document.clusters) == (text, clusters)


def test_a_novel_is_cut_between_paragraphs_whatever_its_line_ends(tmp_path):
    paragraph = "It was _late_,\r\nand cold. " * 100
    (book := tmp_path / "book.txt").write_bytes("\r\n\r\n".join([paragraph] * 5).encode())
    assert list(SCRIPT["passages"](book)) == ["\n\n".join([" ".join(["It was late, and cold."] * 100)] * 2)] * 2
