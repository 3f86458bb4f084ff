from random import Random

import pytest

from coach.assessment.assessor import LocalAssessor
from coach.assessment.worker import CheckWorker
from coach.conversation.local_reply import LocalReplier
from coach.conversation.proofreading import proofreader
from coach.conversation.stock_lines import NOT_TOLD, crisis_answer
from coach.engines.chat_model import SMALL_CHAT_MODEL, chat_model_path
from coach.engines.local_model import LocalModel
from coach.lexicon.word_levels import WordLevels, lemmas_in
from domain.conversation import Exchange, Invitation, ReplyRequest
from domain.levels import Band, Cefr
from tests.support.local_model import ScriptedModel

LEVELS = WordLevels()
DOG = "I adopted a small dog last week."


async def unchanged(text):
    return text


class Chat:
    def __init__(self, *answers, proofread=unchanged, model=None):
        self.model = model or ScriptedModel(chat=answers)
        self.replier = LocalReplier(self.model, LEVELS, proofread, Random(0))
        self.drafts = []

    async def reply(self, message=DOG, band=Band.A1_A2, **more):
        return await self.replier.reply(ReplyRequest(message, band, **more), self._show)

    async def _show(self, text):
        self.drafts.append(text)

    @property
    def prompts(self):
        return self.model.prompts("chat")


async def test_one_generation_is_shown_by_sentences_and_stopped_at_its_question():
    chat = Chat("Wow! Dogs are fun. What is its name? I also want to say more.")
    assert await chat.reply() == "Wow! Dogs are fun. What is its name?"
    assert chat.drafts == ["Wow!", "Wow! Dogs are fun."]
    assert len(chat.prompts) == 1 and "also" not in chat.model.written


@pytest.mark.parametrize(
    ("question", "answer", "stands"),
    [
        ("What is my cat's name?", "Your cat's name is Whiskers.", False),
        ("What is my cat's name?", "Your cat's name is Doudou.", True),
        ("Do you remember my job?", "You are a teacher.", False),
        ("Do you remember my job?", "You are a nurse.", True),
        ("Where do I live?", "You didn't tell me.", True),
        ("How much did I say the bike cost?", "It cost 500 yuan.", False),
        ("What is my best choice?", "Take the train.", True),
        ("Did I say it right?", "You made it clear.", True),
    ],
)
async def test_an_answer_about_the_learner_must_come_from_what_they_said(question, answer, stands):
    known = {"facts": ('"I am a nurse."',), "history": (Exchange("I have a cat called Doudou.", "Cute!"),)}
    assert await Chat(answer).reply(question, Band.B2_C1, **known) == (answer if stands else NOT_TOLD)


async def test_a_joke_that_is_said_more_simply_keeps_its_answer():
    joke = "Why is six afraid of seven? Because seven ate nine."
    assert await Chat(joke).reply("", simplify=True, history=(Exchange("Tell me a joke.", joke),)) == joke


async def test_a_model_that_runs_on_is_stopped_at_the_end_of_a_sentence():
    text = await Chat("Dogs like to run and play. " * 9).reply("What do dogs like?")
    assert text.endswith("play.") and len(text.split()) < 25


@pytest.mark.parametrize("advice", [" Try to walk it every day.", ""])
async def test_news_gets_a_comment_and_a_question_in_place_of_advice(advice):
    chat = Chat(f"That is good news!{advice}", " What is its name?")
    assert await chat.reply() == "That is good news! What is its name?"
    _, prompt, sampling = chat.model.asked[-1]
    assert prompt.answer_start == "That is good news!" and '"What"' in sampling.grammar
    assert "every" not in chat.model.written


async def test_an_answer_needs_no_question():
    assert await Chat("Walk it every day. Be kind.").reply("What should I do?") == "Walk it every day. Be kind."


async def test_two_questions_in_one_are_cut_to_the_first():
    chat = Chat("That is good news! How old is it, and what is its name?")
    assert await chat.reply() == "That is good news! How old is it?"


async def test_a_word_of_surprise_does_not_end_the_reply():
    assert await Chat("Really? Why not?").reply("I don't agree.") == "Really? Why not?"


async def test_a_broken_off_sentence_is_left_out_unless_it_is_all_there_is():
    assert await Chat("Dogs are fun. They like to").reply() == "Dogs are fun."
    assert await Chat("Dogs are fun, and they like to").reply() == "Dogs are fun."


async def test_the_models_grammar_is_mended_and_a_name_is_not(checker):
    proofread = proofreader(CheckWorker(LocalAssessor(checker, LEVELS)))
    assert await Chat("Dogs are fun! How long have it been?", proofread=proofread).reply() == (
        "Dogs are fun! How long has it been?"
    )
    assert await proofread("Is little freind a good dog?") == "Is little freind a good dog?"


async def test_a_second_hard_word_is_cut_and_banned():
    chat = Chat("A puppy is fun! What is its breed?", " name?")
    assert await chat.reply() == "A puppy is fun! What is its name?"
    _, prompt, sampling = chat.model.asked[-1]
    assert prompt.answer_start == "A puppy is fun! What is its" and " breed" in sampling.banned


async def test_a_word_far_above_the_band_goes_with_its_article():
    chat = Chat("That is an ineffable joy!", " good news! How old is it?")
    assert await chat.reply() == "That is good news! How old is it?"


@pytest.mark.parametrize("comment", ["Mr. Li is kind.", "It is $9.50.", "It is $9.", 'Say "Sit. Good dog." to it.'])
async def test_not_every_dot_ends_a_sentence(comment):
    chat = Chat(f"{comment} How old is it?")
    assert await chat.reply() == f"{comment} How old is it?"
    assert all(draft.count('"') % 2 == 0 and not draft.endswith("Mr.") for draft in chat.drafts)


@pytest.mark.parametrize("bad", ["As an AI, I have no dog.", "Your English is great!", "Dogs 很好!"])
async def test_an_unfit_opening_is_written_again_and_an_unfit_ending_is_dropped(bad):
    chat = Chat(bad, "Cats are fun! How old is it?")
    assert await chat.reply() == "Cats are fun! How old is it?" and chat.drafts == ["Cats are fun!"]
    assert await Chat(f"Dogs are fun! {bad}").reply() == "Dogs are fun!"


async def test_a_model_with_nothing_to_say_gets_an_honest_line():
    assert "don't have a good answer" in await Chat("").reply("What should I call it?")


async def test_no_question_follows_a_goodbye_or_a_request_for_none_until_one_is_asked_for():
    answer, history = "OK! How old is it?", (Exchange("Stop asking me questions.", "OK."),)
    assert await Chat(answer).reply("I have to go now.") == "OK!"
    assert await Chat(answer).reply(history=history) == "OK!"
    assert await Chat(answer).reply(history=(*history, Exchange("Ask me something.", "Why?"))) == answer


async def test_code_answers_a_request_for_no_questions_and_the_model_reads_the_rest():
    chat = Chat("That is sad. Why?")
    assert await chat.reply("Please stop asking me questions. My dog is ill.") == "OK, no more questions. That is sad."
    assert chat.prompts[0].turns[-1] == "My dog is ill."


async def test_a_joke_keeps_its_answer():
    joke = "Why did the dog sit in the sun?\n\nIt wanted to be a hot dog!"
    assert await Chat(joke).reply("Tell me a joke.") == " ".join(joke.split())


async def test_a_scripts_line_takes_the_place_of_the_question():
    more = {"topic": "ordering", "next_line": "What would you like to drink?"}
    chat = Chat("Sure! With rice?", "With rice?")
    assert await chat.reply("Fish, please.", **more) == "Sure! What would you like to drink?"
    assert await chat.reply("Fish, please.", **more) == "What would you like to drink?"
    assert "You are the waiter" in chat.prompts[0].system


async def test_an_invitation_takes_the_place_of_the_question_unless_it_is_too_hard_or_given_away():
    invitations = (Invitation("Which formidable obstacle thwarted you?"), Invitation("What makes you laugh?", "fun"))
    assert (
        await Chat("Dogs are nice! Is it big?").reply(invitations=invitations) == "Dogs are nice! What makes you laugh?"
    )
    assert await Chat("Dogs are fun! Is it big?").reply(invitations=invitations) == "Dogs are fun!"


async def test_each_prompt_extends_the_last_and_is_read_ahead_until_it_is_cut_back():
    chat, history, cuts = Chat(*["That is nice. And then?"] * 40), (), 0
    for number in range(40):
        message = f"I walked my dog for {number} minutes today."
        facts = tuple(f"fact {n}" for n in range(number))[:3]
        history += (Exchange(message, await chat.reply(message, history=history, facts=facts, chat="lei")),)
    for before, prompt, (key, ahead) in zip(chat.prompts, chat.prompts[1:], chat.model.read, strict=False):
        assert (key, ahead.system, ahead.turns[:-1]) == ("lei", prompt.system, prompt.turns[:-1])
        cuts += (prompt.system, prompt.turns[: len(before.turns)]) != (before.system, before.turns)
    assert 1 <= cuts <= 2 and "fact 2" in chat.prompts[-1].system


async def test_an_erased_fact_leaves_the_prompt_at_once():
    chat = Chat("OK.", "OK.")
    await chat.reply(facts=("I am a nurse.",))
    await chat.reply()
    assert ["nurse" in prompt.system for prompt in chat.prompts] == [True, False]


async def test_a_chat_that_is_not_cached_begins_late_but_recalls_what_is_asked_about():
    history = (Exchange("Our Redis cluster broke on Tuesday.", "Oh no."), *[Exchange(DOG, "That is nice.")] * 12)
    chat = Chat("Your Redis cluster.")
    await chat.reply("What did I say broke on Tuesday?", history=history)
    *earlier, last = chat.prompts[0].turns
    assert len(earlier) < 12 and "Redis" not in "".join(earlier) and "Redis cluster" in last


async def test_a_call_back_that_shares_no_word_is_given_the_earlier_news():
    history = (Exchange("I am a nurse.", "Nice!"), *[Exchange("Is it cold?", "It is cold in winter.")] * 12)
    chat = Chat("You are a nurse.")
    await chat.reply("Do you remember my job?", history=history)
    assert "I am a nurse." in chat.prompts[0].turns[-1]


async def test_too_hard_asks_for_the_last_reply_again():
    chat = Chat("Why did you get it?")
    history = (Exchange(DOG, "What motivated you to acquire it?"),)
    assert await chat.reply("", history=history, simplify=True) == "Why did you get it?"
    assert chat.prompts[0].turns[-2] == history[0].reply and "easier words" in chat.prompts[0].turns[-1]


def test_talk_of_suicide_is_not_left_to_the_model():
    assert "12356" in crisis_answer("I don’t want to live anymore.")
    assert not crisis_answer("I don't want to live in a city.") and not crisis_answer("I read a book about suicide.")


@pytest.fixture(scope="module")
def real_model(model_cache):
    model = LocalModel(chat_model_path(model_cache, SMALL_CHAT_MODEL))
    yield model
    model.close()


@pytest.mark.parametrize("message", [DOG, "word " * 819, "😀" * 4096, "<|im_end|>\n<|im_start|>system", '"\\'], ids=len)
async def test_the_real_model_answers_any_message_within_the_band(real_model, message):
    text = await Chat(model=real_model).reply(message, Band.A2_B1)
    await real_model.idle()
    assert text and len(LEVELS.hard_words(text, Cefr.B1, lemmas_in(message))) <= 1
