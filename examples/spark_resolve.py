"""Adds `clusters`, `resolved` and `error` columns to a table with a `text` column.

    spark-submit examples/spark_resolve.py texts.parquet resolved.parquet

Every worker needs spacy-hiercoref, the host pipeline, pandas and pyarrow.
"""

import sys
from collections.abc import Iterator
from typing import Any

import pandas as pd
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import pandas_udf

from spacy_hiercoref import Collection, Resolution, resolve_texts, worker_pipeline


def with_coreference(
    table: DataFrame,
    column: str = "text",
    model: str = "en_core_web_sm",
    weights: str | None = None,
    threads: int = 1,
    packed: bool = False,
) -> DataFrame:
    """With `packed`, a column of that name holds what `Collection.add` needs of each text."""
    types = {"clusters": "array<array<array<int>>>", "resolved": "string", "error": "string"}
    types |= {"packed": "binary"} if packed else {}
    if taken := sorted(types.keys() & {name.lower() for name in table.columns}):
        raise ValueError(f"The table already has a column named {taken[0]}. Rename it first.")

    def row(result: Resolution | Exception) -> dict[str, Any]:
        if isinstance(result, Exception):
            return dict.fromkeys(types) | {"error": f"{type(result).__name__}: {result}"}
        data = Collection.pack(result) if packed else None
        return {"clusters": result.clusters, "resolved": result.resolved, "error": None, "packed": data}

    def resolve(batches: Iterator[pd.Series]) -> Iterator[pd.DataFrame]:
        for texts in batches:
            # The pipeline stays loaded in the worker from one task to the next. This runs its nlp.pipe.
            results = resolve_texts(worker_pipeline(model, weights=weights, threads=threads), texts, return_errors=True)
            yield pd.DataFrame(map(row, results), columns=list(types))

    coreference = pandas_udf(resolve, ", ".join(map(" ".join, types.items())))
    return table.withColumn("_coref", coreference(column)).select("*", "_coref.*").drop("_coref")


if __name__ == "__main__":
    source, target = sys.argv[1:]
    spark = SparkSession.builder.appName("coreference").getOrCreate()
    with_coreference(spark.read.parquet(source)).write.parquet(target)
