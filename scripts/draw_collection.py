"""Draws docs/collection.png, from a few invented news items. It needs chromium and Pillow."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from spacy_hiercoref.cli.app import run

NEWS = {
    "appointment": "Norvane Shipping Corp. named Astrid Halvorsen as its chief executive on Monday. "
    "Ms. Halvorsen ran a port in Norway for six years. She replaces Tomas Rivera, who founded the company in 1998.",
    "ferries": "Norvane Shipping has ordered four electric ferries from Poland. "
    "Its chief executive, Astrid Halvorsen, said that she expects the first in Oslo by spring.",
    "interview": "Tomas Rivera has no regrets about leaving Norvane Shipping. "
    "He says that Astrid Halvorsen was his own choice, and that he still calls her every week.",
    "strike": "Dockers in Hamburg ended their strike after talks with Norvane Shipping. "
    "Chief executive Astrid Halvorsen flew in on Friday. Halvorsen promised that no jobs would go.",
}


def main(picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in NEWS.items():
            Path(f"{name}.txt").write_text(text, encoding="utf-8")
        if status := run(["link", *(f"{name}.txt" for name in NEWS), "--store", "news.db", "--output", "news.html"]):
            sys.exit(status)
        flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        flags += ["--user-data-dir=profile", "--window-size=1000,560", "--hide-scrollbars", "--screenshot=shot.png"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        subprocess.run(["chromium", *flags, Path("news.html").absolute().as_uri()], check=True, capture_output=True)
        Image.open("shot.png").convert("RGB").quantize(128).save(picture, optimize=True)


if __name__ == "__main__":
    main(Path(__file__).absolute().parents[1] / "docs" / "collection.png")
