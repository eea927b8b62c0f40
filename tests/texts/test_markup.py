import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_hiercoref import HierCorefError, resolve_text
from spacy_hiercoref.texts.cleaning import clean
from spacy_hiercoref.texts.markup.html import MAX_HTML_DEPTH
from spacy_hiercoref.texts.markup.markdown import MAX_MARKDOWN_DEPTH

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OPENING = "Peter Lund bought a boat. "


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("\ufeff---\r\ntitle: it\r\n---\r\n# Boats ##\r\nInes\r\nrows.", "Boats\n\nInes rows."),
        ("---\nInes rows.\n\n---\n", "Ines rows."),
        ("One.\n\n    it = 1\n\n~~~\nit\n~~~\n- two\n\n  ```\n  it\n  ```", "One.\n\ntwo"),
        ('[Ines](http://it "it") ![it](it.png)***rows* ~~far~~**[^it].\n\n[it]: http://it', "Ines rows far."),
        ("Call `it`, [``a`b``](x), <kbd>it</kbd>, <http://it>, $it$ or X1.", "Call X2, X3, X4, X5, X6 or X1."),
        ("It cost $5 and $6 &amp; \\*more\\* &rsquo;", "It cost $5 and $6 & *more* '"),
        ("> [!NOTE]\n> - [x] one\n>   two\n> - three", "one two\n\nthree"),
        ("a | b \\| c\n--|--\na | a", "a\n\nb | c\n\na\n\na"),
        ("<details><summary>Ines</summary>\n\n<!-- it\n\nit -->\n*rows*\n</details>", "Ines\n\nrows"),
        ("Use <var> here.\n\nInes rows.", "Use X1\n\nInes rows."),
        ("**Ann:** hi there\n**Bob:** hello", "Ann: hi there\n\nBob: hello"),
    ],
)
def test_the_prose_of_markdown(source, prose):
    assert clean(source, "markdown").text == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("<!DOCTYPE html><title>Boats</title><style>it{}</style><script>'<p>it'</script>Ines", "Boats\n\nInes"),
        ('<p title="a > it">In<B>es</B>\r\n\r\n ro&shy;ws&nbsp;&amp AT&T &#x1F6A3;', "Ines rows & AT&T 🚣"),
        (
            "<ul><li>the long list of all that Ines packed<li>and oars</ul>",
            "the long list of all that Ines packed\n\nand oars",
        ),
        ("<td>a<td>b</table>c<br>d<br>\n<br>e", "a\n\nb\n\nc d\n\ne"),
        ("<pre><code>it</code></pre><textarea><b>it</b></textarea>Run <code>a <i>it</i></code>.", "Run X1."),
        (
            "Ines rows.<sup><a href=#n>[1]</a></sup> 1<sup>st</sup> <!-- it --><![x]>a < b *c*",
            "Ines rows. 1st a < b *c*",
        ),
        ("Ines <a href='it", "Ines"),
    ],
)
def test_the_prose_of_html(source, prose):
    assert clean(source, "html").text == prose


@pytest.mark.parametrize(
    ("markup", "opener", "limit"),
    [("html", "<div>", MAX_HTML_DEPTH), ("markdown", "> ", MAX_MARKDOWN_DEPTH), ("markdown", "[", MAX_MARKDOWN_DEPTH)],
)
def test_nesting_has_a_limit(markup, opener, limit):
    assert clean(opener * (limit - 1) + "Ines", markup).text.endswith("Ines")
    with pytest.raises(HierCorefError, match=f"limit of {limit}"):
        clean(opener * (limit + 2) + "Ines", markup)


def test_end_tags_that_may_be_left_out_are_no_nesting_and_plain_text_has_no_limit():
    for row in ("<p><font>a", "<li>a", "<tr><td><b>a<td>", "<dt>a<dd>", "a<br><img>"):
        assert clean(row * 2 * MAX_HTML_DEPTH, "html").text.count("a") == 2 * MAX_HTML_DEPTH
    assert clean("> " * 500 + "Ines\n\n" + "- " * 2000 + "rows").text.replace("- ", "").endswith("Ines\n\nrows")


@pytest.mark.parametrize(
    ("markup", "source", "resolved"),
    [
        (
            "html",
            "<b>Ren&eacute;e O&rsquo;Hara</b> sold <a id='her'>her</a> boat.",
            ">Ren&#233;e O&#8217;Hara&#8217;s<",
        ),
        ("html", "<p>AT&amp;T said that it would pay.</p>", "that AT&amp;T would"),
        ("markdown", "AT&T said that it would pay.", "that AT&T would"),
        ("markdown", OPENING + "[He](he.md) was happy.", "[Peter Lund](he.md) was"),
        (
            "markdown",
            "The `read_all` function is slow because it opens every file.",
            "because the read_all function opens",
        ),
        ("markdown", "The `__init__` method is slow because it opens every file.", r"the \_\_init\_\_ method opens"),
        # Each of these replacements would damage a link or a tag, or copy code.
        ("markdown", OPENING + "[He] was happy.\n\n[he]: he.md", "[He] was"),
        ("html", OPENING + "<b>He</b>'ll sell.", "<b>He</b>'ll"),
        ("markdown", "The `a = b` line is slow because it opens every file.", "because it opens"),
    ],
)
def test_a_replacement_is_written_for_its_place(nlp, markup, source, resolved):
    result = resolve_text(nlp, source, markup=markup, min_probability=0)
    assert result.clusters and resolved in result.resolved


def test_offsets_and_filters_refer_to_the_source(nlp):
    source = "<p>Peter&nbsp;Lund bought a boat.</p>\r\n<p><i>He</i> was happy. He smiled.</p>"
    result = resolve_text(nlp, source, markup="html", skip=[(source.rindex("He"), len(source))])
    assert [source[start:end] for start, end in result.clusters[0]] == ["Peter&nbsp;Lund", "He", "He"]
    assert (result.entities[0]["name"], result.resolved) == ("Peter Lund", source.replace(">He", ">Peter Lund"))
    annotated = resolve_text(nlp, OPENING + "He was happy.", markup="markdown", mode="annotate")
    assert annotated.resolved == OPENING + r"He \[Peter Lund\] was happy."


WORDS = [
    "Anna sold her boat.",
    "She misses it.",
    "AT&amp;T",
    "A\\*B said it",
    "he",
    "it",
    "she'll",
    " ",
    " ",
    "\r\n",
    "\n\n",
]
TAGS = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    '<a title="it">',
    "</a>",
    "<code>it</code>",
    "<script>it</script>",
    "<!-- she -->",
]
MARKS = [
    "# ",
    "\n> ",
    "\n- ",
    "\t",
    " **it** ",
    " `it` ",
    "[it](it)",
    "[it]",
    "\n\n[it]: it\n",
    "\n```\nit\n```\n",
    "\n\na|it\n-|-\n",
]
NOISE = [*"<>&*_`[]()|\\\0\ufeff\xa0\u0301\r$", "&#10;", "&fjlig;", "<br>", "<?", "\\|", "\n    ", "~~", "\n1. "]


def sources(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


def all_but_prose(page):
    found = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.append((tag, attrs))

        def handle_endtag(self, tag):
            found.append(tag)

    Parser().feed(page)
    return found, re.findall(r"(?s)<code.*?</code>|<script.*?</script>|<!--.*?-->", page)


@settings(max_examples=50)
@pytest.mark.parametrize("markup", ["html", "markdown"])
@given(data=st.data())
def test_outside_the_edits_the_source_is_unchanged(nlp, markup, data):
    source = OPENING + "He left.\n\n" + data.draw(sources(WORDS * 2 + TAGS + MARKS * (markup == "markdown")))
    result = resolve_text(nlp, source, markup=markup, min_probability=0)
    rebuilt = source
    for edit in reversed(result.edits):
        assert re.fullmatch(r"[\w']+", source[edit.start_char : edit.end_char])
        rebuilt = rebuilt[: edit.start_char] + edit.text + rebuilt[edit.end_char :]
    assert result.edits and rebuilt.encode() == result.resolved.encode()
    page = MARKDOWN.render if markup == "markdown" else str
    assert all_but_prose(page(result.resolved)) == all_but_prose(page(source))
    assert result.doc.text == source
    assert [cluster.char_offsets for cluster in result.doc._.coref_clusters] == result.clusters


@settings(max_examples=300)
@given(sources(WORDS + TAGS + MARKS + NOISE), st.sampled_from(["html", "markdown"]))
def test_every_word_of_any_source_leads_back_to_itself(source, markup):
    cleaned, done = clean(source, markup), 0
    for word in re.finditer(r"X[0-9]+|\S", cleaned.text):
        start, end = cleaned.source(*word.span())
        assert done <= start < end <= len(source)
        assert source[start:end] == word[0] or word[0] not in "AnshetSB"
        done = end
