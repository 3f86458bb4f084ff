"""`peilian pronounce`, on the real clarity model and the bot's own voice."""

import json
from importlib.util import find_spec

import numpy as np
import pytest

from coach.engines.mel import HEARING_RATE
from coach.engines.piper_voice import PiperReader
from coach.engines.sound import encode_voice_note

pytestmark = pytest.mark.skipif(not find_spec("onnxruntime"), reason="it has no wheel for this Python")
SAID = "She has 2 brothers in London."


def test_each_line_gets_a_score_or_the_reason_for_none(peilian, model_cache):
    folder = peilian.folder / "clips"
    folder.mkdir()
    (folder / "录音 1.ogg").write_bytes(PiperReader(model_cache).read_aloud(SAID, 1.1)[0])
    hiss = np.random.default_rng(0).normal(0, 0.1, 2 * HEARING_RATE).astype(np.float32)
    (folder / "hiss.ogg").write_bytes(encode_voice_note(hiss, HEARING_RATE))
    (folder / "silence.ogg").write_bytes(encode_voice_note(0 * hiss, HEARING_RATE))
    rows = [("录音 1.ogg", text) for text in (SAID, SAID.replace("brothers", "sisters"), "Where did you put my keys?")]
    rows += [(name, SAID) for name in ("hiss.ogg", "silence.ogg", "list.tsv", "missing.ogg")] + [("no tab",)]
    (folder / "list.tsv").write_text("\r\n".join(map("\t".join, rows)) + "\r\n\r\n", "utf-8-sig")

    done = peilian.run("pronounce", "--json", "clips/list.tsv")
    right, one_wrong, *unrated = lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["file"] for line in lines] == [row[0] for row in rows]
    assert right["score"] >= 90 and [word["word"] for word in right["words"]] == SAID[:-1].split()
    assert min(one_wrong["words"], key=lambda word: word["score"])["word"] == "sisters"
    assert all(line["score"] is None and line["words"] == [] for line in unrated)
    assert [line["why"] for line in unrated[::3]] == ["other words", "broken"] and unrated[2]["why"] == "no speech"
    assert done.returncode == 1 and "missing.ogg" in done.stderr and "hiss.ogg" not in done.stderr


def test_a_missing_list_is_named(peilian):
    done = peilian.run("pronounce", "nothing.tsv")
    assert done.returncode == 1 and "nothing.tsv" in done.stderr and "Traceback" not in done.stderr
