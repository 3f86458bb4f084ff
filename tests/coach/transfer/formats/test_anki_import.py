import io
import json
import random
import sqlite3
import zipfile
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
import zstandard

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats import anki, table
from coach.transfer.formats.anki import text_export
from domain.cards import CardType, Item, Progress, Rating
from tests.support.card_files import add_note, anki_collection, anki_today, by_english, exported, histories, pairs

MAY_1 = int(datetime.fromisoformat("2026-05-01T20:00+08:00").timestamp())
DAY = 86_400


def schedule(collection, card, days, **columns):
    columns = {"type": 2, "queue": 2, "due": collection.sched.today + days, "ivl": 12, "reps": 3} | columns
    collection.db.execute(f"UPDATE cards SET {'=?, '.join(columns)}=? WHERE id=?", *columns.values(), card.id)


def log(collection, card, *answers):
    for seconds, button, kind in answers:
        collection.db.execute(
            "INSERT INTO revlog VALUES (?, ?, 0, ?, 1, 1, 2500, 0, ?)", seconds * 1000, card.id, button, kind
        )


def rewritten(package, *statements):
    """A legacy package after some SQL."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(zipfile.ZipFile(io.BytesIO(*package.values())).read("collection.anki21"))
        database.executescript(";".join(statements))
        return zipped({"collection.anki2": database.serialize()})


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return {"deck.apkg": content.getvalue()}


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """One collection as Anki exports it in each way, and Anki's today."""
    folder, files = tmp_path_factory.mktemp("anki"), {}
    with anki_collection(folder / "collection.anki2") as collection:
        collection.crt -= 400 * DAY
        back = "<div>adj.&nbsp;一丝不苟的</div><div>She is meticulous.</div><img src='a.png'>"
        note = add_note(collection, "Basic", ["<b>meticulous</b>[sound:m.mp3]", back], "英语::CET6", ["hard", "书::一"])
        schedule(collection, note.cards()[0], 5, factor=2300, lapses=1, data='{"s":14.5,"d":6.25}')
        log(
            collection,
            note.cards()[0],
            (MAY_1, 1, 0),
            (MAY_1 + 6 * 3600, 3, 0),
            (MAY_1 + DAY, 4, 1),
            (MAY_1 + 2 * DAY, 0, 4),
        )
        forward, backward = add_note(collection, "Basic (and reversed card)", ["推迟", "put off"]).cards()
        schedule(collection, forward, 30)
        schedule(collection, backward, -2)
        log(collection, forward, (MAY_1 + 1, 3, 1))
        log(collection, backward, (MAY_1 + DAY + 1, 2, 1))
        add_note(collection, "Cloze", ["Sales began to {{c1::dwindle::减少}} in May.", "销量五月开始下滑。"])
        add_note(collection, "Cloze", ["It {{c1::depends}} {{c2::on}} you.", "取决于你。"])
        for word, days, columns in [
            ("suspended", 9, {"queue": -1}),
            ("buried", 1, {"queue": -2}),
            ("learning", 0, {"type": 1, "queue": 1, "due": MAY_1 + 7 * 3600, "ivl": 0}),
            ("relearning", 2, {"type": 3, "queue": 3}),
            ("filtered", 3, {}),
        ]:
            schedule(collection, add_note(collection, "Basic", [word, "词"], "Home").cards()[0], days, **columns)
        cram = collection.sched.get_or_create_filtered_deck(0)
        cram.config.search_terms[0].search = "filtered"
        del cram.config.search_terms[1:]
        collection.sched.add_or_update_filtered_deck(cram)
        add_note(collection, "Basic", ["<img src='cat.png'>", "猫"])
        add_note(collection, "Basic", ["食べる", "to eat"])
        today = anki_today(collection)
        files["new"] = exported(collection, folder / "new.apkg")
        files["legacy"] = exported(collection, folder / "legacy.apkg", legacy=True)
        files["shared"] = exported(collection, folder / "shared.apkg", with_scheduling=False)
        for name, with_all in (("headers", True), ("bare", False)):
            flags = dict.fromkeys(("with_deck", "with_notetype", "with_guid"), with_all)
            collection.export_note_csv(out_path=str(folder / name), limit=None, with_html=True, with_tags=True, **flags)
            files[name] = {"notes.txt": (folder / name).read_bytes()}
        collection.export_collection_package(str(folder / "all.colpkg"), include_media=False, legacy=False)
    files["colpkg"] = {"all.colpkg": (folder / "all.colpkg").read_bytes()}
    files["profile"] = {"collection.anki2": (folder / "collection.anki2").read_bytes()}
    files["oldest"] = rewritten(files["legacy"])
    return files, today


@pytest.mark.parametrize("kind", ["new", "legacy", "oldest", "colpkg", "profile"])
def test_every_kind_of_package_gives_the_same_cards(studied, setting, kind):
    files, today = studied
    bundle = anki.read(files[kind], setting)
    cards = by_english(bundle)
    assert {english: card.progress.due for english, card in cards.items()} == {
        "meticulous": today + timedelta(5),
        "put off": today - timedelta(2),
        "dwindle": None,
        "It depends on you.": None,
        "suspended": today + timedelta(9),
        "buried": today + timedelta(1),
        "learning": date(2026, 5, 1),  # 03:00 on the next date
        "relearning": today + timedelta(2),
        "filtered": today + timedelta(3),
    }
    assert [english for english, card in cards.items() if card.suspended] == ["suspended"]
    assert (cards["filtered"].deck, cards["put off"].deck) == ("Home", "")
    card = cards["meticulous"]
    assert card.item == Item("meticulous", "一丝不苟的", part_of_speech="adj", example="She is meticulous.")
    assert (card.deck, set(card.tags)) == ("英语::CET6", {"hard", "书::一"})
    assert card.progress == Progress(card.progress.due, date(2026, 5, 2), 3, 2, 14.5, 6.25, 12, 2.3, 4, 4)
    first, second = date(2026, 5, 1), date(2026, 5, 2)
    assert histories(bundle)["meticulous"] == [(first, Rating.FORGOT), (first, Rating.GOOD), (second, Rating.EASY)]
    assert histories(bundle)["put off"] == [(first, Rating.GOOD), (second, Rating.HARD)]
    assert cards["dwindle"].item == Item(
        "dwindle", "减少", example="Sales began to dwindle in May.", example_chinese="销量五月开始下滑。"
    )
    assert cards["It depends on you."].item.type is CardType.SENTENCE
    assert [skipped.why for skipped in bundle.skipped] == ["「猫」里没有找到英文", "「to eat」是别的语言的卡片"]


def test_a_deck_shared_without_scheduling_waits(studied, setting):
    bundle = anki.read(studied[0]["shared"], setting)
    assert ({card.progress for card in bundle.cards}, bundle.reviews) == ({Progress(None)}, [])


def test_text_exports_give_the_items_of_the_package(studied, setting):
    files, _ = studied
    packaged = anki.read(files["new"], setting)
    headless = b"".join(line for line in files["bare"]["notes.txt"].splitlines(True) if not line.startswith(b"#"))
    full = text_export.read(files["headers"], setting)
    for bundle in (full, text_export.read(files["bare"], setting), table.read({"notes.txt": headless}, setting)):
        assert {card.item for card in bundle.cards} == {card.item for card in packaged.cards}
        assert set(by_english(bundle)["meticulous"].tags) == {"hard", "书::一"}
        assert len(bundle.skipped) == 2
    assert by_english(full)["meticulous"].deck == "英语::CET6"


def test_text_with_named_columns_and_one_deck(setting):
    text = "#separator:Semicolon\r\n#deck:雅思\r\n#tags:a b\r\n#columns:释义;单词\r\n# a comment\r\n苹果;apple\r\n"
    (card,) = text_export.read({"notes.txt": text.encode("utf-16")}, setting).cards
    assert (card.item, card.deck, card.tags) == (Item("apple", "苹果"), "雅思", ("a", "b"))


def test_the_collections_own_rollover_and_first_scheduler(studied, setting):
    config = json.dumps({"rollover": 0})
    bundle = anki.read(rewritten(studied[0]["legacy"], f"UPDATE col SET conf = '{config}'"), setting)
    assert histories(bundle)["meticulous"][:2] == [(date(2026, 5, 1), Rating.FORGOT), (date(2026, 5, 2), Rating.EASY)]


SHARED_DECKS = {
    "chinese names": {
        "序号": "17",
        "中文释义": "<a class='pos_v'>vt.</a>放弃",
        "柯林斯解释": "<div>1. 如果你 abandon a place, you leave it.</div>" * 40,
        "英语例句": "They <b>abandoned</b> the car.",
        "英语单词": "abandon",
        "英美音标": "英 [əˈbændən] 美 [əˈbændn]",
        "例句翻译": "他们弃车而去。",
        "英语发音": "[sound:abandon.mp3]",
    },
    "a browser add-on's": {
        "url": "https://example.com/a",
        "sentence": "They abandoned the car.<br>他们弃车而去。",
        "expression": "abandon",
        "reading": "/əˈbændən/",
        "glossary": "<style>b{color:red}</style><ul><li>vt. 放弃</li></ul><script>if (1<2) go()</script>",
    },
    "names that say nothing": {
        "F1": "0017",
        "F2": "vt. 放弃",
        "F3": "[əˈbændən]",
        "F4": "abandon",
        "F5": "They abandoned the car.",
        "F6": "他们弃车而去。",
    },
    "all on the back": {
        "正面": "abandon",
        "背面": "[əˈbændən]<br>vt. 放弃<hr>例句：They abandoned the car. 他们弃车而去。",
    },
    "all on the front": {"问题": "abandon [əˈbændən]<br>They abandoned the car.<br>他们弃车而去。", "答案": "vt. 放弃"},
}


@pytest.mark.parametrize("fields", SHARED_DECKS.values(), ids=SHARED_DECKS)
def test_a_shared_decks_fields_are_found_in_any_order(tmp_path, setting, fields):
    with anki_collection(tmp_path / "collection.anki2") as collection:
        add_note(collection, list(fields), fields.values())
        (card,) = anki.read(exported(collection, tmp_path / "deck.apkg"), setting).cards
    assert card.item == replace(
        Item("abandon", "放弃", part_of_speech="v", pronunciation="/əˈbændən/"),
        example="They abandoned the car.",
        example_chinese="他们弃车而去。",
    )


def test_wild_values_cost_only_themselves(studied, setting):
    wild = "UPDATE cards SET due = 99999999, ivl = 'x', factor = 1e300, data = '[[[' WHERE queue = -1"
    bundle = anki.read(rewritten(studied[0]["legacy"], wild, "UPDATE col SET models = '[1]', decks = 7"), setting)
    assert pairs(bundle) == pairs(anki.read(studied[0]["legacy"], setting))
    assert by_english(bundle)["suspended"].progress.due == setting.today
    assert any("suspended" in skipped.where and "到期日" in skipped.why for skipped in bundle.skipped)


def test_a_view_in_place_of_a_table_is_not_run(studied, setting):
    endless = "CREATE VIEW notes AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"
    with pytest.raises(Unreadable, match="已损坏"):
        anki.read(rewritten(studied[0]["legacy"], "DROP TABLE notes", endless), setting)


def test_the_decoy_alone_is_not_imported(studied, setting):
    decoy = zipfile.ZipFile(io.BytesIO(*studied[0]["new"].values())).read("collection.anki2")
    with pytest.raises(Unreadable, match="重新导出"):
        anki.read(zipped({"collection.anki2": decoy}), setting)


def test_unpacking_stops_at_the_limit(setting):
    megabyte = zstandard.compress(bytes(limits.MEGABYTE))
    with pytest.raises(limits.TooBig):
        anki.read(zipped({"collection.anki21b": megabyte * 100_000}), setting)


def test_damage_anywhere_is_refused_or_read_around(studied, setting):
    chance, refusals = random.Random(1), 0
    whole = zipfile.ZipFile(io.BytesIO(*studied[0]["legacy"].values())).read("collection.anki21")
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(20):
            damaged[chance.randrange(len(whole))] = chance.randrange(256)
        with suppress(Unreadable):
            refusals += 1
            anki.read(zipped({"collection.anki21": damaged}), setting)
            refusals -= 1
    assert 0 < refusals < 60
    with pytest.raises(Unreadable, match="没有传完整"):
        anki.read({"deck.apkg": studied[0]["new"]["new.apkg"][:-100]}, setting)


def test_a_tag_keeps_no_html(setting):
    export = "#separator:tab\n#tags column:3\ntea\t茶\t<b>drinks</b>&nbsp;cet4"
    assert text_export.read({"a.txt": export.encode()}, setting).cards[0].tags == ("drinks", "cet4")
