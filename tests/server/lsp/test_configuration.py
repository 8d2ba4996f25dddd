from editors import (
    AREA,
    URI,
    WITH_STATUS,
    after_action,
    diagnostics,
    message,
    wait_for_index,
)

from typegloss.train.lsp_client import LAZY_EDITS

USER = "‸def use(shared):\n    print(shared)\n"
EXAMPLE = 'def keep(shared):\n    """Keep the lock.\n\n    Args:\n        shared: %s\n    """\n'


def set_settings(client, settings):
    client.notify("workspace/didChangeConfiguration", {"settings": settings})


def file_changed(client, path):
    changes = [{"uri": path.as_uri(), "type": 2}]
    client.notify("workspace/didChangeWatchedFiles", {"changes": changes})


def test_settings_given_at_the_start_and_changed_later(start):
    client = start(initializationOptions={"style": "numpy"})
    assert "----------" in after_action(client, f"‸{AREA}")
    assert diagnostics(client) == []

    set_settings(client, {"typegloss": {"style": "sphinx", "reportMissing": True}})
    [missing] = diagnostics(client, wanted=bool)
    fix = client.actions(URI, 0, 4, diagnostics=[missing])["Generate comment"]
    assert fix["kind"] == "quickfix"
    assert ":param width:" in client.edits(fix)[0]["newText"]

    set_settings(client, {"typegloss": {"lineWidth": "wide"}})
    assert "the editor's settings: line-width must be" in message(client)


def test_settings_are_asked_for_where_the_editor_does_not_send_them(start):
    client = start({**LAZY_EDITS, "workspace": {"configuration": True}})
    client.wait_for("workspace/configuration")
    client.answers["workspace/configuration"] = lambda params: [{"style": "sphinx"}]
    set_settings(client, {"python": {"version": 3}})
    client.wait_for("workspace/configuration")
    assert ":param width:" in after_action(client, f"‸{AREA}")


def test_a_wrong_settings_file_is_named_and_mending_it_takes_effect(start, tmp_path):
    settings, uri = tmp_path / "typegloss.toml", (tmp_path / "a.py").as_uri()
    settings.write_text('style = "sphnix"\n')
    client = start(folders=[tmp_path])
    assert after_action(client, f"‸{AREA}", uri=uri) is None
    assert str(settings) in message(client)
    settings.write_text('style = "sphinx"\n')
    file_changed(client, settings)
    assert (
        ":param width:" in client.edits(client.actions(uri, 0, 0)["Generate comment"])[0]["newText"]
    )


def test_each_folder_has_its_own_examples(start, tmp_path):
    folders = {tmp_path / "one": "Whether readers may enter.", tmp_path / "two": "The common pool."}
    client = start(WITH_STATUS)
    client.wait_for("typegloss/status", lambda status: status["state"] == "ready")
    for folder, sentence in folders.items():
        folder.mkdir()
        (folder / "known.py").write_text(EXAMPLE % sentence)
        event = {"added": [{"uri": folder.as_uri(), "name": folder.name}], "removed": []}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        client.inbox.clear()
        client.open((folder / "new.py").as_uri(), "")
        wait_for_index(client)
        assert sentence in after_action(client, USER, uri=(folder / "new.py").as_uri())


def test_a_file_changed_outside_the_editor_is_read_again(start, tmp_path):
    client, uri = start(WITH_STATUS, [tmp_path]), (tmp_path / "new.py").as_uri()
    client.wait_for("typegloss/status", lambda status: status["state"] == "ready")
    client.open(uri, "")
    wait_for_index(client)
    (tmp_path / "known.py").write_text(EXAMPLE % "The common pool.")
    file_changed(client, tmp_path / "known.py")
    wait_for_index(client)
    assert "The common pool." in after_action(client, USER, uri=uri)
