"""Cuts a Markdown page into chunks that each stand alone, and prints them as JSON Lines for a search index.

pip install ".[langchain]" langchain-text-splitters
python examples/markdown_chunks.py page.md
"""

import json
import sys
from pathlib import Path

from langchain_core.documents import Document
from langchain_text_splitters import MarkdownTextSplitter

from spacy_hiercoref.integrations.langchain import CorefSplitter

if __name__ == "__main__":
    [page] = sys.argv[1:]
    document = Document(Path(page).read_text(encoding="utf-8"), metadata={"source": page})
    # The page is resolved whole, so a chunk gets names from earlier ones. Each name is written once in a chunk.
    splitter = CorefSplitter(MarkdownTextSplitter(chunk_size=300, chunk_overlap=0), markup="markdown", first_only=True)
    for chunk in splitter.split_documents([document]):
        print(json.dumps({"text": chunk.page_content} | chunk.metadata))
