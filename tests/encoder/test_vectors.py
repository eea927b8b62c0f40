import numpy as np

from spacy_hiercoref.encoder.vectors import VectorsOnDisk


def test_vectors_on_disk_are_read_as_a_matrix_is():
    matrix, on_disk = np.arange(24.0).reshape(8, 3), VectorsOnDisk(8, 3)
    matrix[7] = 0
    on_disk[4:7], on_disk[0:4] = matrix[4:7], matrix[:4]
    kept, rows = np.arange(8) != 2, np.array([[6, 0], [2, 2]])
    assert len(on_disk[kept]) == 7
    assert on_disk[kept][rows].astype(np.float32).tolist() == matrix[kept][rows].tolist()
