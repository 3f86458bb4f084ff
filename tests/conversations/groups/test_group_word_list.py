from collections import Counter

from domain.cards import Item

LIST = "english,chinese\ncommute,通勤\nflibber,<胡扯>\n".encode()


async def test_an_admin_adds_words_and_a_member_saves_them_with_one_tap(bot, any_group):
    await bot.give_cards([Item("commute", "上下班")])
    added = await any_group.teacher.one("/add commute, reimburse, qwzzx\nflibber = <胡扯>")
    assert "新增 3 个" in added.text and "<胡扯>" in added.text and "没有加：qwzzx" in added.text
    for _ in range(2):
        assert await any_group.member().press("存到我的卡片", added) == []
    assert [toast[:6] for toast in bot.api.toasts] == ["存了 2 张", "词表里的词你"]
    cards = await bot.cards()
    assert cards["commute"]["chinese"] == "上下班"
    assert (cards["flibber"]["deck"], cards["flibber"]["due"]) == ("高二 <3> 班", "2027-03-02")
    assert (await bot.export(7))["cards"] == []


async def test_a_member_cannot_change_the_list(bot, group):
    lei = group.member()
    added = await group.teacher.one("/add commute")
    asking = await group.teacher.one("/add")
    attempts = [await lei.one(command) for command in ("/add brisk", "/wordlist remove commute", "/wordlist clear")]
    attempts += [await lei.one("brisk", to=asking), *await lei.send_file(LIST, "list.csv", to=asking)]
    assert all("只有群管理员" in answer.text for answer in attempts) and "getFile" not in bot.api.calls
    assert await lei.press("撤销", added) == []
    assert "1 个" in (await lei.one("/wordlist")).text


async def test_a_file_or_words_may_come_as_a_reply(bot, any_group):
    teacher = any_group.teacher
    asking = await teacher.one("/add")
    assert "新增 2 个" in (await teacher.send_file(LIST, "list.csv", to=asking))[0].text
    assert "新增 1 个" in (await teacher.one("reimburse", to=asking)).text
    assert await teacher.send_file(LIST, "list.csv") == []
    assert "2 个词表里已经有了" in (await teacher.one("/add", to=teacher.last)).text


async def test_a_file_that_cannot_be_read_says_so(group):
    (answer,) = await group.teacher.send_file(bytes(range(256)), "a.bin", caption="/add")
    assert "CSV" in answer.text
    assert "还没有词表" in (await group.teacher.one("/wordlist")).text


async def test_an_admin_undoes_removes_and_clears(group):
    teacher = group.teacher
    await teacher.say("/add commute, reimburse\nflibber = 胡扯")
    await teacher.press("撤销", await teacher.one("/add snarf = 猛吃"))
    assert "删掉 2 个" in (await teacher.one("/wordlist remove Commute，flibber")).text
    assert "1 个\nreimburse" in (await teacher.one("/wordlist")).text
    await teacher.press("清空", await teacher.one("/wordlist clear"))
    assert "还没有词表" in (await teacher.one("/wordlist")).text


async def test_a_quiz_goes_through_the_list_before_it_repeats_a_word(group):
    words = ("commute", "reimburse", "flibber")
    await group.teacher.say("/add commute, reimburse\nflibber = 胡扯")
    asked = []
    for _ in words:
        asked.append((await group.teacher.one("/quiz 1")).poll["explanation"].split("：")[0])
        await group.teacher.say("/stop")
    assert sorted(asked) == sorted(words)


async def test_of_a_long_list_one_days_share_is_due(bot, group, database_url):
    await bot.start(database_url=database_url)
    rows = "\n".join(f"{item.english},释义" for item in bot.runtime.coach.result().lexicon.bank.items[:400])
    (added,) = await group.teacher.send_file(f"english,chinese\n{rows}".encode(), "list.csv", caption="/add")
    await group.member().press("存到我的卡片", added)
    dues = Counter(card["due"] for card in (await bot.cards()).values())
    assert dues["2027-03-02"] == 20 and f"新增 {dues.total()} 个" in added.text and dues.total() > 350
