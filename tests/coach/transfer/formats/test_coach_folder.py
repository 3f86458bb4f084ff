import json

import pytest

from tests.support.histories import zipped

CORRECTED = {
    "timestamp": "2026-05-02T11:05:30+00:00",
    "input": "She is good in\nbaking.",
    "verdict": "corrected",
    "correction": "She is good at baking.",
    "scores": {"grammar": 70, "vocabulary": 75, "naturalness": 70, "clarity": 92, "total": 76},
    "errors": [{"category": "preposition", "span": "good in", "fix": "good at", "note": "固定搭配"}],
    "lemmas": ["Bake"],
    "cefr_signals": {"range": "A2-B1", "complexity": "short", "confidence": "low"},
}
CHECKPOINT = {"timestamp": "2026-05-03T12:20:00+00:00", "cefr_estimate": "B1-B2", "basis": "Two of three.", "q": [1]}


def log(*events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
async def test_a_log_reads_the_same_however_it_was_saved(store, encoding):
    await store.take_in(1, "log.txt", ("\r\n" + log(CORRECTED).rstrip()).encode(encoding))
    (event,) = (await store.as_json(1))["events"]
    assert {key: event[key] for key in ("timestamp", "input", "scores", "cefr_signals")}.items() <= CORRECTED.items()
    assert (event["errors"][0]["note"], event["errors"][0]["start"], event["lemmas"]) == ("固定搭配", 7, ["bake"])


async def test_only_the_time_is_required_and_a_broken_line_is_named(store):
    verdicts = ["FAILED", "needs_correction", "ok", "maybe", None]
    sparse = [{"timestamp": f"2026/5/{day} 9:30", "verdict": word} for day, word in enumerate(verdicts, start=1)]
    content = log(*sparse, {"verdict": "pass"}, {"timestamp": "yesterday"}, [1]) + '{"timestamp": "2026-'
    summary = await store.take_in(1, "events.jsonl", content)
    events = (await store.as_json(1))["events"]
    assert [event["verdict"] for event in events] == ["corrected", "corrected", "pass", "pass", "pass"]
    assert events[0]["timestamp"] == "2026-05-01T01:30:00+00:00" and "scores" not in events[0]
    assert [one.where for one in summary.skipped] == [f"events.jsonl 第 {line} 行" for line in (6, 7, 8, 9)]


async def test_the_error_book_counts_only_without_the_log(store):
    await store.take_in(1, "events.jsonl", log(CORRECTED))
    files = (await store.export(1, "coach")).files
    whole = await store.take_in(2, "a.zip", zipped(files))
    await store.take_in(3, "a.zip", zipped(files | {"events.jsonl": b""}))
    (event,) = (await store.as_json(3))["events"]
    assert (whole.events, whole.mistakes, whole.cards, whole.skipped) == (1, 1, 0, ())
    assert (event["input"], event["correction"]) == (CORRECTED["input"], CORRECTED["correction"])
    assert CORRECTED["errors"][0].items() <= event["errors"][0].items()


async def test_the_folder_is_written_with_its_totals_and_a_checkpoint_as_it_came(store):
    passed = {"timestamp": "2026-05-02T11:06:00Z", "input": "I bake.", "verdict": "pass", "lemmas": ["bake"]}
    profile = {"cefr_estimate": {"history": []}, "output_level": {"mode": "fixed", "current": "B1-B2"}}
    folder = {
        "events.jsonl": log(CORRECTED, passed),
        "checkpoints.json": json.dumps({"checkpoints": [CHECKPOINT]}),
        "profile.json": json.dumps(profile),
    }
    await store.take_in(1, "a.zip", zipped(folder))
    files = (await store.export(1, "coach")).files
    profile, bake = json.loads(files["profile.json"]), json.loads(files["vocab.json"])["lemmas"]["bake"]
    assert (profile["message_count"], profile["corrected_count"], profile["error_rates"]) == (2, 1, {"preposition": 1})
    assert (profile["scores"]["total_avg"], profile["output_level"]["current"]) == (76, "B1-B2")
    assert (bake["count"], bake["examples"]) == (2, [CORRECTED["input"], "I bake."])
    assert json.loads(files["checkpoints.json"])["checkpoints"] == [CHECKPOINT]
    assert files["events.jsonl"].startswith(b'{"timestamp":"2026-05-02T11:05:30+00:00","input":')
    assert (await store.held(1)).checkpoints[0].estimate == 3.5


@pytest.mark.parametrize(
    "content",
    [f"```json\n// mine\n{log(CORRECTED)}```", json.dumps([CORRECTED], indent=2), log(CORRECTED)[:-2] + ",},"],
    ids=["fenced", "array", "trailing commas"],
)
async def test_a_log_that_an_assistant_has_rewritten_is_read(store, content):
    summary = await store.take_in(1, "events.jsonl", content)
    assert (summary.events, summary.skipped) == (1, ())


@pytest.mark.parametrize(
    "written", ["20/07/2026 19:05:11", "Jul 20, 2026 7:05:11 PM", "2026年7月20日 19:05:11", "2026-07-20 11:05:11 UTC"]
)
async def test_a_time_keeps_its_hour_in_any_spelling(store, written):
    await store.take_in(1, "events.jsonl", log({"timestamp": written}))
    assert (await store.as_json(1))["events"][0]["timestamp"] == "2026-07-20T11:05:11+00:00"


async def test_the_learners_words_are_not_taken_for_another_formats_keys(store):
    lemmas = ["item", "box", "cards", "english", "timestamp", "verdict", "checkpoints"]
    await store.take_in(1, "events.jsonl", log(CORRECTED | {"lemmas": lemmas}))
    summary = await store.take_in(2, *await store.as_upload(1, "coach"))
    assert (summary.events, len(summary.formats), summary.skipped) == (1, 1, ())
