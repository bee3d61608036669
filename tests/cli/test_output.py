import sys

from firmware_app.cli.output import print_reply
from firmware_app.messages import Reply, ReplyKind

REPLY = Reply(
    "when", ReplyKind.ANSWER, "1928", "It opened\x1b[2J in 1928.", marked="1928", suggestion="Who?"
)


def test_a_pipe_gets_plain_words_and_the_suggestion(capsys):
    print_reply(REPLY, as_json=False)
    assert capsys.readouterr().out == "1928\nIt opened [2J in 1928.\nTry asking: Who?\n"


def test_a_terminal_gets_the_answer_marked_in_its_sentence(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_reply(REPLY, as_json=False)
    assert "in \x1b[1m\x1b[4m1928\x1b[0m." in capsys.readouterr().out
