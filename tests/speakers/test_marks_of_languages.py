"""In each model-written text, the quotations are in ⟦⟧."""

import re
from functools import cache

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.tokens.quotations import find_quotations

QUOTATIONS = """
de ⟦„Ich komme morgen“⟧, sagte Marta. ⟦„Er weiß es.“⟧
de Peter rief: ⟦»Sie hat ›nein‹ gesagt!«⟧ Dann ging er.
de ⟦«Wir bleiben»⟧, sagt die Chefin.
de Marta kam spät. – Sie war müde, sagte Peter.
fr ⟦« Je pars demain »⟧, dit Marthe. Paul répondit : ⟦« Tant mieux. »⟧
fr ⟦«\u00a0Il a dit “jamais” hier\u00a0»⟧, affirme Paul.
fr ⟦« Je pars,⟧ dit-elle, ⟦et tu restes. »⟧ Paul se tut.
fr ⟦— Où vas-tu ?⟧ lui demanda Paul.\\n⟦— Au port.⟧\\nElle sortit.
fr ⟦– Non,⟧ s'écria Marthe. ⟦Il ment.⟧
fr ⟦- Tu viens ?⟧\\n⟦- Oui.⟧
fr Paul — son frère — arriva. Il dit, sans rire, que non.
fr À faire :\\n- Appeler Marthe.\\n- Lui rendre sa clé.
fr ⟦« Il pleuvait.⟧\\n\\n⟦» Nous sommes rentrés. »⟧ Il se tut.
es ⟦—No lo sé⟧ —dijo Marta—. ⟦¿Y tú?⟧\\n⟦—Tampoco.⟧\\nElla salió.
es ⟦—Ya voy.⟧ —Pedro cerró su libro—. ⟦Espera.⟧
es ⟦-Ven aquí⟧ -gritó Marta.
es ⟦«Es un “error” grave»⟧, afirmó la ministra.
es Pedro —su hermano— llegó tarde.
nl ⟦„Ik kom morgen”⟧, zei Marta. ⟦'Hij weet het,'⟧ zei Piet.
nl ⟦‘Ik heb ’t gezien,’⟧ zei ze. ’s Avonds ging ze weg.
nl ⟦,,Wij blijven"⟧, aldus de directeur.
nl ⟦— Kom je mee?⟧ vroeg Piet. Hij lachte.
nb ⟦– Vi blir her. Han vet det,⟧ sier Kari Moe. Hun er leder.
nb Kari er leder. ⟦- Vi blir her,⟧ sier hun. Per er enig. ⟦- Det går bra.⟧ Han smiler.
nb ⟦«Jeg kommer»⟧, sa Kari.
nb Kari – som er leder – kom sent.
"""
tokenizer = cache(spacy.blank)


@pytest.mark.parametrize("line", QUOTATIONS.strip().split("\n"))
def test_each_language_has_its_own_marks(line):
    code, marked = line[:2], line[3:].replace("\\n", "\n")
    doc = tokenizer(code)(re.sub("[⟦⟧]", "", marked))
    tokens = read_tokens([doc])
    firsts, lasts = find_quotations(tokens)
    ranges = zip(tokens["start_char"][firsts], tokens["end_char"][lasts], strict=True)
    assert [doc.text[start:end] for start, end in ranges] == re.findall("⟦(.*?)⟧", marked)
    assert tokens["is_quoted"][firsts].all()


PIECES = """— – - -- « » „ “ " ' , ,, . ? : Marta dit dijo sier zei lui x \n \n\n""".split(" ")
TEXTS = st.lists(st.sampled_from([*PIECES, *" " * 8]), max_size=20).map("".join)


@pytest.mark.parametrize("code", ["de", "fr", "es", "nl", "nb"])
@given(texts=st.lists(TEXTS, min_size=1, max_size=3))
def test_quotations_are_in_order_and_within_their_docs(code, texts):
    tokens = read_tokens([tokenizer(code)(text) for text in texts])
    firsts, lasts = find_quotations(tokens)
    assert (firsts <= lasts).all() and (lasts[:-1] < firsts[1:]).all()
    assert (tokens["doc"][firsts] == tokens["doc"][lasts]).all()
    assert tokens["quotation_start"][tokens.blank] == -1
