import copy
import io
import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.errors import WeightsError
from spacy_hiercoref.model import storage
from spacy_hiercoref.model.linear import Linear
from spacy_hiercoref.model.migration import migrate
from spacy_hiercoref.model.parts import MENTION_LINEARS

ODD_VALUES = [None, -1, 0, 1.5, 10**30, float("nan"), float("inf"), "", "x", True, [], [[]], [1, 2], {}, {"x": 1}]


@pytest.fixture(scope="module")
def small():
    """The shipped model with few weights, which is quick to load a thousand times."""

    def cut(linear):
        return Linear(Templates(linear.templates.table, ["bias"]), linear.weights[:1])

    shipped = storage.load_shipped()
    linker = shipped.linker()
    own = Templates(linker.scorer.templates.table, ["bias"])
    scorer = replace(linker.scorer, templates=own, weights=linker.scorer.weights[:, :1])
    linker = replace(linker, scorer=replace(scorer, shared=cut(scorer.shared), anaphor=cut(scorer.anaphor)))
    linker = replace(linker, calibration=replace(linker.calibration, features=cut(linker.calibration.features)))
    parts = {part: cut(getattr(shipped.mentions, part)) for part in MENTION_LINEARS}
    return replace(shipped, mentions=replace(shipped.mentions, **parts), linkers=[linker], categories={"news": 0})


def changed(resolver, change):
    header, weights = storage.flatten(resolver)
    header = copy.deepcopy(header)
    change(header)
    return storage.pack(header, weights)


def test_a_round_trip_changes_nothing():
    shipped = storage.load_shipped()
    data = storage.to_bytes(shipped)
    (header, weights), (new_header, new_weights) = map(storage.flatten, (shipped, storage.from_bytes(data)))
    assert new_header == header
    assert all(np.array_equal(new_weights[name], weights[name]) for name in weights)
    assert storage.to_bytes(shipped) == data


def test_format_1_stays_readable(host):
    """Never rebuild this file. It names every default feature of format 1, so it fails when one needs a migration."""
    path = Path(__file__).with_name("data") / "format_1.zip"
    header, weights = storage.flatten(storage.load(path))
    del header["parts"]["speakers.v1"]  # the package's own, which format 1 had no place for
    with zipfile.ZipFile(path) as saved:
        assert header == migrate(json.loads(saved.read("header.json")))
    assert all(part.any() for part in weights.values())
    component = host.create_pipe("hier_coref", config={"weights": str(path)})
    doc = component(host("Helen Berg sold her boat."))
    assert [[mention.text for mention in cluster] for cluster in doc._.coref_clusters] == [["Helen Berg", "her"]]


def test_weights_of_format_2_get_the_numbers_that_were_constants_then():
    linker = storage.load(Path(__file__).parents[1] / "released/data/0.1.0/weights.zip").linker()
    assert (linker.penalties, linker.sure_gender, linker.bestcut.short_text_trust) == (((5, 5, 5, 4, 2), 0.3), 2.4, 0.7)
    assert linker.bestcut.stop.weights[-2:].tolist() == [0, 0] and linker.bestcut.stop.weights[:-2].all()


def test_the_file_holds_only_json_and_integers():
    with zipfile.ZipFile(storage.SHIPPED_FILE) as archive:
        assert {name.rpartition(".")[2] for name in archive.namelist()} == {"json", "int16"}


def test_too_new(small):
    data = changed(small, lambda header: header.update(format_version=storage.FORMAT_VERSION + 1, features=None))
    with pytest.raises(WeightsError, match="Upgrade spacy_hiercoref"):
        storage.from_bytes(data)


@pytest.mark.parametrize("part", ["pair_scorer.v99", "oracle.v1"])
@pytest.mark.parametrize("place", [lambda header: header["parts"], lambda header: header["linkers"][0]])
def test_a_part_that_is_too_new(small, place, part):
    with pytest.raises(WeightsError, match=f"the part '{part}'.*Upgrade spacy_hiercoref"):
        storage.from_bytes(changed(small, lambda header: place(header).update({part: {}})))


@pytest.mark.parametrize(
    ("template", "message"),
    [(["mine.v1", 1], "Unknown feature or indicator 'mine.v1'.*import the code"), (["bias", 2], "had 2 values")],
)
def test_a_feature_that_is_gone_or_changed(small, template, message):
    with pytest.raises(WeightsError, match=message):
        storage.from_bytes(changed(small, lambda header: header["features"].update(referential=[template])))


def test_too_large_when_unpacked(small, monkeypatch):
    monkeypatch.setattr(storage, "LARGEST_UNPACKED", 100)
    with pytest.raises(WeightsError, match="larger than the limit"):
        storage.from_bytes(storage.to_bytes(small))


def test_another_zip():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("readme.txt", "hello")
    with pytest.raises(WeightsError, match="not hier_coref weights"):
        storage.from_bytes(buffer.getvalue())


def test_truncated(small):
    data = storage.to_bytes(small)
    for length in range(0, len(data), 7):
        with pytest.raises(WeightsError, match="damaged"):
            storage.from_bytes(data[:length])


def test_damaged_bytes_are_refused_or_harmless(small):
    data, generator, refused = storage.to_bytes(small), random.Random(0), 0
    for _ in range(1500):
        damaged = bytearray(data)
        for _ in range(generator.choice([1, 1, 4])):
            damaged[generator.randrange(len(data))] = generator.choice([0, 12, 14, 255, generator.randrange(256)])
        try:
            assert storage.to_bytes(storage.from_bytes(bytes(damaged))) == data
        except WeightsError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 1000


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node[:2]) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def test_a_damaged_header_is_refused_or_runs(small, host):
    pipe, generator = spacy.blank("en").add_pipe("hier_coref"), random.Random(0)
    doc, refused = host("Ines Duarte sold her van. Duarte misses the van."), 0
    for *path, last in places(storage.flatten(replace(small, about={}))[0]):
        for value in generator.sample(ODD_VALUES, 5):

            def change(node, path=path, last=last, value=value):
                for key in path:
                    node = node[key]
                node[last] = value

            try:
                pipe.from_bytes(changed(small, change))
            except WeightsError:
                refused += 1
            else:
                assert all(0 <= score <= 1 for cluster in pipe.predict([doc])[0].clusters for score in cluster.scores)
    assert refused > 100


@pytest.mark.parametrize("place", ["weights.zip", "hier_coref/weights.zip", "renamed/weights.zip"])
def test_load_finds_the_file(small, tmp_path, place):
    file = tmp_path / place
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(storage.to_bytes(small))
    (tmp_path / "config.cfg").touch()
    for path in (tmp_path, str(tmp_path), file):
        assert storage.load(path).categories == {"news": 0}


@pytest.mark.parametrize("name", ["nowhere", "x" * 5000, "a\0b"], ids=["missing", "too long", "null"])
def test_load_from_nowhere(tmp_path, name):
    with pytest.raises(WeightsError, match=tmp_path.name):
        storage.load(tmp_path / name)


def test_a_column_that_was_renamed_is_read_by_its_old_name(small):
    linker = small.linker()
    templates = Templates(linker.calibration.features.templates.table, ["is_best*penalised_margin"])
    linker = replace(linker, calibration=replace(linker.calibration, features=Linear.zero(templates)))

    def rename(header):
        header["format_version"], header["features"]["0.calibration"][0][0] = 2, "is_best*standing"

    loaded = storage.from_bytes(changed(replace(small, linkers=[linker]), rename))
    assert loaded.linker().calibration.features.templates.names == templates.names


def test_a_column_that_only_released_weights_name_is_computed_only_for_them(host):
    doc = host("Helen Berg sold her boat. She misses it.")
    for weights in (None, str(Path(__file__).parents[1] / "released/data/0.1.0/weights.zip")):
        mentions = host.create_pipe("hier_coref", config={"weights": weights}).analyse([doc]).mentions
        assert ("prominence" in mentions.columns) == bool(weights)
