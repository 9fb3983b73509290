"""The exact readers are a short cut: they change no result."""

from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

import jumpgraph as jg
from jumpgraph.formats.reading import load_text
from jumpgraph.formats.source import Source
from jumpgraph.formats.text import exact
from tests.formats.samples import lines


@given(st.data(), st.integers(1, 7), st.integers(1, 7), st.sampled_from(" ,;\t"))
def test_the_other_stages_read_the_same(data, height, width, separator):
    row = st.lists(st.integers(0, 7).map(str), min_size=width, max_size=width).map(separator.join)
    rows = "/".join(data.draw(st.lists(row, min_size=height, max_size=height)))
    sizes = f"{height} {width}"
    forms = [rows, f"{height}/{rows}", f"{sizes}/{rows}", f"{sizes}/1/{rows}/0 1"]
    text = lines(data.draw(st.sampled_from(forms)))

    def outcome():
        try:
            return load_text(text)
        except jg.BoardError as error:
            return str(error)

    with mock.patch.object(exact, "read", return_value=None):
        slow = outcome()
    assert outcome() == slow


def test_plain_files_are_taken_and_doubtful_ones_declined():
    for plain in ("2 1 3/1 1 0", "2,3/2,1,3/1,1,0", "2 3/1/2 1 3/1 1 0/0 1"):
        assert exact.read(lines(plain), Source("plain")).codes.shape == (2, 3)
    for other in ("0 1 2/1 1 0", "2 1 3/1 1 G", "2 1 3/1 0", "2 3/2/2 1 3/1 1 0/0 1"):
        assert exact.read(lines(other), Source("other")) is None
