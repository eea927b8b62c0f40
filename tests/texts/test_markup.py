import pickle
import re
from html.parser import HTMLParser

import html5lib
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
        ("\n--- \n# a comment\n\nPage title: Ines and her boat\n---\nInes rows.", "Ines rows."),
        ('+++\n[page]\ntitle = "her boat"\n+++\nInes rows.', "Ines rows."),
        ("A <script> is run.\n\nInes `a`5 [rows](x) [far](y).", "A\n\nInes X1 5 rows far."),
        ("---\nInes rows.\n\n---\n", "Ines rows."),
        ("One.\n\n    it = 1\n\n~~~\nit\n~~~\n- two\n\n  ```\n  it\n  ```", "One.\n\ntwo"),
        ('[Ines](http://it "it") ![it](it.png)***rows* ~~far~~**[^it].\n\n[it]: http://it', "Ines rows far."),
        ("Call `it`, [``a`b``](x), <kbd>it</kbd>, <http://it>, $it$ or X1.", "Call X2, X3, X2, X4, X5 or X1."),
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
        (
            "<p><a name=top>Ines<p>rows <sup>far</sup>.<svg><g/><p>Omar<button>a<button>b</button>.",
            "Ines\n\nrows far.\n\nOmar.",
        ),
        ("<p>Ines<script src='a.js'/>show(it)</script> rows<![if !lists]>.<![endif]>", "Ines rows."),
        ("<?xml version='1.0'?><html><head><title/><script/></head><body>Ines<br/>rows", "Ines rows"),
        ("<title>Boats<p title='her'>Ines</p>", ""),
        ("<table><tr><td>Ines</td>rows</tr></table><b>far</b> <i>out</i>", "Ines\n\nrows\n\nfar out"),
        ("<q>I <q>do</q></q>, she said. <q>“So.”</q>", '"I do", she said. "So."'),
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


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("html", "<p>We read <cite>How he lost his boat</cite>."),
        ("html", "<p translate=no><b>He</b> was happy."),
        ("html", "<p class='wide notranslate'>He was happy."),
        ("html", "<div lang=nl-BE><p>He was happy.</div>"),
        ("html", "<h2 id=later>His career</h2><p>See <a href='#later'>below</a>."),
        ("html", "<h2><a name=later></a>His career</h2><p>See <a href='page.html#later'>below</a>."),
        ("markdown", "\n\n<span lang='de'>*He* was happy.</span>"),
        ("markdown", "\n\n<div translate='no'>\n\nHe was happy.\n\n</div>"),
        ("markdown", "\n\n- [His career](#his-career)\n\n## His career"),
        ("markdown", "\n\nHis `boat` & café\n---\n\nSee [below][1].\n\n[1]: #his-boat--caf%C3%A9-1"),
        ("markdown", "\n\n## His career\n\nSee [[#His career|below]]."),
    ],
)
def test_markup_says_which_words_are_not_ours(nlp, markup, source):
    opening = "Peter Lund bought a boat. He was glad. "
    result = resolve_text(nlp, opening + source, markup=markup, min_probability=0)
    assert result.resolved == opening.replace("He", "Peter Lund") + source


@pytest.mark.parametrize(
    ("markup", "source", "resolved"),
    [
        ("html", "<div lang=de><p lang=en-GB>He was happy.", ">Peter Lund was"),
        ("html", "<div translate=no><p translate=yes>He was happy.", ">Peter Lund was"),
        ("markdown", "\n\n## His career\n\nSee [the top](#top).", "## Peter Lund's career"),
        ("html", "<q>He was happy</q>, we hear.", "<q>[Peter Lund] was"),
        ("html", "<blockquote><p>He was happy.</blockquote>", "<p>[Peter Lund] was"),
        ("markdown", "\n\n> He was happy.", "> [Peter Lund] was"),
        (None, "\n\n> He was happy.", "> [Peter Lund] was"),
        ("markdown", "\n\n> [!NOTE]\n> He was happy.", "> Peter Lund was"),
        ("markdown", "\n\n> He was happy.\n\n[peter lund]: lund.md", r"> \[Peter Lund\] was"),
        ("markdown", "\n\n> He was happy.\n>\n> He: the owner.", r"\[Peter Lund\]:"),
    ],
)
def test_other_words_are_ours_and_a_quotation_gets_brackets(nlp, markup, source, resolved):
    assert resolved in resolve_text(nlp, OPENING + source, markup=markup, min_probability=0).resolved


@pytest.mark.parametrize("markup", ["html", "markdown", "email", None])
def test_a_resolution_can_be_pickled(nlp, markup):
    result = resolve_text(nlp, OPENING + "He ran <code>it</code>.", markup=markup)
    copy = pickle.loads(pickle.dumps(result))
    assert result.edits and (copy, copy.entities, copy.doc.text) == (result, result.entities, result.text)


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


SOUP = [
    *(f"<{slash}{tag}>" for slash in ("", "/") for tag in "p b a div table tr td li script style svg button".split()),
    *["<script/>", "<a title='>'>", "<!--", "-->", "<![x]>", "<?x>", "</x y>", "<br>", " ", "\n", "<", ">", "&lt;"],
    *["one", "two", "three"] * 3,
]


@settings(max_examples=500)
@given(sources(SOUP))
def test_the_prose_of_html_is_what_an_independent_parser_shows(source):
    def shown(element):
        if isinstance(element.tag, str) and element.tag.rpartition("}")[2] not in ("script", "style", "svg", "button"):
            yield element.text or ""
            for child in element:
                yield from [*shown(child), child.tail or ""]

    page = f"<!DOCTYPE html>{source}"
    expected = "".join(shown(html5lib.parse(page)))
    assert sorted("".join(clean(page, "html").text.split())) == sorted("".join(expected.split()))
