import json

from typer.testing import CliRunner

from firmware_app.cli.main import app


def test_the_log_groups_unanswered_questions_and_masks_numbers(new_home, monkeypatch):
    monkeypatch.setenv("GUIDEPOST_HOME", str(new_home.home))
    questions = ["who won the match", "Who won the match?", "my pin is 4711 1234", "hello"]
    lines = "\n".join(json.dumps({"text": each, "new": True}) for each in questions)
    CliRunner().invoke(app, ["ask", "--batch"], input=lines)
    logged = json.loads(CliRunner().invoke(app, ["log", "--json"]).stdout)
    assert [(each["count"], each["question"]) for each in logged] == [
        (2, "Who won the match?"),
        (1, "my pin is #"),
    ]
