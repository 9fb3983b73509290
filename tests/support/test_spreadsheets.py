import pytest

from jumpgraph.support.spreadsheets import path_cell, text_cell


@pytest.mark.parametrize(
    "text", ["mar12", "SEPT2", "1 May", "12-dez", "3 pm", "TRUE", "false", "VERDADEIRO", "#N/A"]
)
def test_what_a_spreadsheet_would_change_stays_text(text):
    assert (text_cell(text), path_cell(text)) == (f"'{text}", f"./{text}")


@pytest.mark.parametrize("text", ["maria12", "May", "ana 2", "2a", "Trueman", "João\u00a0Luís"])
def test_other_text_is_left_alone(text):
    assert text_cell(text) == path_cell(text) == text
