from itertools import count

from jumpgraph.support.json_documents import json_pieces


def test_json_is_written_before_its_end_is_known():
    pieces = json_pieces({"a": 1, "b": ({"c": iter([n])} for n in count())})
    assert "".join(next(pieces) for _ in range(14)).startswith('{"a": 1, "b": [{"c": [0]}')
