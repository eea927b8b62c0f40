import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from spacy_hiercoref import Collection, resolve_texts

EXAMPLE = Path(__file__).parents[1] / "examples" / "spark_resolve.py"
TEXTS = [f"Peter Lund bought {number} boats.\r\nHe was happy." for number in range(20)] + ["", "Café ☕ 😀. It rained."]


@pytest.fixture
def spark(monkeypatch, tmp_path):
    for module in ("pyspark", "pandas", "pyarrow"):
        pytest.importorskip(module, reason="needs the spark-test extra")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java")
    from pyspark.sql import SparkSession

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {
        "spark.master": "local[1]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "5",
    }
    with SparkSession.builder.config(map=settings).getOrCreate() as session:
        yield session


def test_spark_gives_what_one_process_gives_and_a_null_keeps_its_row(spark, nlp):
    with_coreference = runpy.run_path(str(EXAMPLE))["with_coreference"]
    table = spark.createDataFrame(list(enumerate([None, *TEXTS])), "id int, text string").repartition(2)

    null, *rows = sorted(with_coreference(table).collect())

    assert (null.clusters, null.resolved, null.error) == ([], "", None)
    expected = [
        (result.text, [[list(pair) for pair in cluster] for cluster in result.clusters], result.resolved, None)
        for result in resolve_texts(nlp, TEXTS)
    ]
    assert [(row.text, row.clusters, row.resolved, row.error) for row in rows] == expected
    assert rows[0].resolved.endswith("Peter Lund was happy.")

    results = with_coreference(table, packed=True)
    from_spark, direct = Collection(), Collection()
    from_spark.add(None, results.orderBy("id").select("id", "packed").toLocalIterator())
    direct.add(nlp, enumerate(["", *TEXTS]))
    assert [entity.mentions for entity in from_spark.entities] == [entity.mentions for entity in direct.entities]
    assert from_spark.find("Peter Lund")
    with pytest.raises(ValueError, match="already has a column named clusters"):
        with_coreference(results)
