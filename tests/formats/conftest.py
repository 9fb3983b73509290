import pytest

from jumpgraph.support.errors import on_command_line


@pytest.fixture(autouse=True)
def _messages_as_commands_word_them():
    token = on_command_line.set(True)
    yield
    on_command_line.reset(token)
