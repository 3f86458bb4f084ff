async def test_a_long_text_comes_a_page_at_a_time_and_keeps_its_tags(bot, phone, lexicon):
    words = [word.english for word in lexicon.books.words("cet6") if word.rank > 14_000][:40]
    first = await phone.one("/add " + " ".join(f"We saw the {word} there." for word in words) + " #news")
    (second,) = await phone.press("接着看")
    assert await bot.cards() == {}
    label = next(iter(second.buttons))
    assert label not in first.buttons
    await phone.press(label)
    assert [(english, card["tags"]) for english, card in (await bot.cards()).items()] == [(label[2:], ["news"])]


async def test_a_chosen_words_sense_can_be_changed_and_keeps_its_sentence(bot, phone):
    await phone.say("/add The cranes left at dawn. Nobody saw them go.")
    await phone.press("存 crane")
    await phone.press("改为：鹤")
    card = (await bot.cards())["crane"]
    assert (card["chinese"], card["context"]) == ("鹤", "The cranes left at dawn.")


async def test_a_look_up_gives_every_sense_and_says_who_wrote_them(bot, phone):
    shown = await phone.one("rein")
    assert "（rein in）" in shown.text and "模型编写" in shown.text and await bot.cards() == {}
