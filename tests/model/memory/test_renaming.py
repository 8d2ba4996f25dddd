import pytest

from typegloss.model.memory.renaming import swaps_between, with_identifiers, with_words


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("get_width", "get_height", "Return the width.", "Return the height."),
        ("getUser", "getAccount", "Finds a user.", "Finds an account."),
        ("list_user", "list_policy", "Users, by name.", "Policies, by name."),
        ("start_job", "stop_job", "Starts the job.", "Stops the job."),
        ("start_job", "stop_job", "Call before starting it.", "Call before stopping it."),
        ("read_key", "write_key", "The key to read.", "The key to write."),
        ("delete_key", "send_key", "The key to be deleted.", "The key to be sent."),
        ("get_key", "get_api_key", "Return the key.", "Return the api key."),
        ("get_api_key", "get_key", "Return the API key.", "Return the key."),
        ("get_width", "get_line_height", "Read `_width`.", "Read `_line_height`."),
        ("make_gcs_auth", "make_s3_auth", "Sign in to gcs.", "Sign in to s3."),
    ],
)
def test_words_are_changed(old, new, before, after):
    assert adapted(old, new, before) == after


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("flush", "geometry", "Flush the buffer."),
        ("compare", "__eq__", "Compares two nodes."),
        ("item", "get", "Return the item at a place."),
        ("list_entities", "list_groups", "List entities in groups."),
        ("get_group", "get_volumes", "Get a group."),
        ("get_name", "get_name_or_id", "Return the name."),
        ("get_width", "get_height", "Return the bandwidth."),
    ],
)
def test_a_change_that_would_garble_is_not_made(old, new, sentence):
    assert adapted(old, new, sentence) == sentence


def test_identifiers_are_changed_all_at_once():
    renamed = {"first": "other", "other": "first"}
    assert with_identifiers("A `first` of `other`.", renamed) == "An `other` of `first`."


def adapted(old, new, sentence):
    for swap in swaps_between(old, new, functions=True):
        sentence = with_words(sentence, swap)
    return sentence
