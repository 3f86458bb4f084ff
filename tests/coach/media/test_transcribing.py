import io
import wave
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.engines.convert.whisper import check_whisper_name, whisper_folder
from coach.engines.mel import HEARING_RATE, WINDOW_S
from coach.engines.sound import BrokenSound, decode
from coach.engines.speech_detector import speech_spans
from coach.engines.whisper import Decoded, Whisper
from coach.media.reading_aloud import sayable
from coach.media.transcribing import _kept_seconds, transcript_of, windows
from domain.errors import SetupError


@given(st.lists(st.tuples(st.floats(0.2, 40), st.floats(0.15, 70)), min_size=1, max_size=30))
def test_windows_fit_and_lose_no_speech(gaps_and_lengths):
    edges = list(accumulate(seconds for pair in gaps_and_lengths for seconds in pair))
    found = list(windows(list(zip(edges[::2], edges[1::2], strict=True))))
    assert all(_kept_seconds(window) <= WINDOW_S + 1e-6 for window in found)
    kept = sum(end - start for window in found for start, end in window)
    assert kept == pytest.approx(sum(length for _, length in gaps_and_lengths))


def test_a_window_ends_at_the_longest_late_pause():
    spans = [(0, 10), (10.3, 20), (21, 25), (25.3, 28), (28.3, 35)]
    assert list(windows(spans)) == [spans[:2], spans[2:]]


def test_a_click_is_no_speech_and_a_breath_is_no_gap():
    chances = [0.9] * 2 + [0] * 18 + [0.9] * 10 + [0.1] * 3 + [0.9, 0.4] * 5 + [0] * 10
    assert speech_spans(chances) == [pytest.approx((20 * 0.032, 43 * 0.032))]


def test_any_rate_and_channels_and_a_tag_in_gbk_are_decoded():
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        file.writeframes(np.full(2 * 44_100, 1000, np.int16).tobytes())
    tagged = content.getvalue().replace(
        b"data", b"LIST\x10\0\0\0INFOINAM\x04\0\0\0" + "录音".encode("gbk") + b"data", 1
    )
    assert len(decode(tagged, 300)) == pytest.approx(HEARING_RATE, abs=20)


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    with wave.open(str(tmp_path / "other.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BrokenSound):
        decode(b"ffconcat version 1.0\nfile other.wav\n", 300)


@given(st.sampled_from([b"", b"OggS", b"RIFF", b"ID3", b"fLaC"]), st.binary(max_size=200))
def test_rubbish_is_broken(start, rest):
    with pytest.raises(BrokenSound):
        decode(start + rest, 300)


def test_an_unknown_speech_model_names_the_choices():
    with pytest.raises(SetupError, match="openai/whisper-base"):
        check_whisper_name("whisper-huge")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Nice! 😀 It’s 报销—right?", "Nice! It's , right?"),
        ("remind sb of sth.", "remind somebody of something."),
        ("See https://example.com/a [[now]]", "See now"),
        ("你好 123", ""),
    ],
)
def test_only_english_is_read_aloud(text, said):
    assert sayable(text) == said


@pytest.mark.parametrize(
    ("text", "chances", "stretches", "is_unsure"),
    [
        ("I have two cat at home.", (1, 1, 0.98, 0.61, 1, 1), (), False),
        (
            "You dick help make it happen.",
            (0.62, 0.68, 0.62, 1, 1, 1),
            ("You dick", "You dick help", "dick help make"),
            True,
        ),
        ("I live in Shaman. It rain often.", (1, 1, 1, 0.2, 1, 1, 1), ("live in Shaman", "in Shaman"), False),
    ],
)
def test_words_are_judged_with_their_neighbours_in_the_sentence(text, chances, stretches, is_unsure):
    transcript = transcript_of([([(0, 3)], Decoded(text, -0.3, 0.01, 0.9, chances))])
    assert (transcript.unsure, transcript.is_unsure) == (stretches, is_unsure)


@pytest.mark.parametrize(
    ("seconds", "chance", "tried"), [(2, 0.9, [8]), (9, 0.9, [13]), (2, 0.3, [8, 30]), (20, 0.9, [30])]
)
def test_a_short_sound_gets_a_whole_window_only_if_a_word_is_unsure(model_cache, monkeypatch, seconds, chance, tried):
    whisper, used = Whisper(whisper_folder(model_cache, "openai/whisper-tiny")), []
    monkeypatch.setattr(whisper, "_decode", lambda _, window: used.append(window) or Decoded("Hi", 0, 0, 1, (chance,)))
    whisper.decode(np.ones(seconds * HEARING_RATE, np.float32))
    assert used == tried
