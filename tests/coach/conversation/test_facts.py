from datetime import UTC, datetime

import pytest

from coach.conversation.facts import facts_in
from tests.support.wordings import listed

NOW = datetime(2027, 3, 1, tzinfo=UTC)
WORDINGS = {
    "name": """My name is Lin, what's your name? | Nice to meet you, my name is Lin. | Hi, I'm Brian. | I'm Susan.
        my name is lin | Hello Peilian, I'm Ryan from Wuhan. | I'm Lily, and you?
        Good morning, I am Wang Xiaoming. | You can call me Sunny. | I'm Frank. | I'm Ming, nice to meet you.
        My friends call me Leo.""",
    "work": """I'm a nurse, and you? | I'm working at Huawei. | I'm an intern at Tencent. | I'm a pilot.
        I'm a cook. | I'm a flight attendant. | I work in a hospital, what about you?
        I've been working at Baidu for years. | I'm a second-year student. | I'm studying law at Fudan.
        I teach math at a middle school. | I run a small shop. | My job is to test software.
        My job is selling cars. | My major is English. | I'm a civil servant. | I work in IT.""",
    "pet": """I've got a cat. | My dog is a corgi. | I have a golden retriever.
        We have got two dogs, do you like dogs? | I have a cat called Mimi. | My cat is three years old.
        I just adopted a little kitten. | I have a very cute dog.""",
    "home": "I come from Sichuan. | I'm from Xi'an, and you? | My hometown is Dalian. | I'm living in the UK.",
    "family": """I've got an older brother. | My wife is a doctor. | I'm an only child.
        I have two kids, how about you? | I have a daughter she is six.""",
    "liking": "I love hiking, and you? | I really enjoy cooking for my family. | I'm a big fan of Jay Chou.",
    "plan": """My exam is next Friday. | I'm going to study abroad. | My job interview is on Monday.
        I'm getting married. | I want to become a doctor. | I'm going to take the IELTS.
        My trip starts in two weeks. | I hope to work in Japan. | I'm preparing for CET-6.
        I will visit my parents this weekend. | I'm going to quit my job.""",
    "": """I'm Fine, thank you. | I'm a terrible cook. | I work in the morning. | My job is boring. | I'm Canadian.
        I will talk to you tomorrow. | I enjoy talking with you. | I have a hot dog for lunch. | I'm Sorry.
        I'm Back! | I'm Working. | My name is hard to say. | My name is very common. | Call me Tomorrow.
        I'm a hard worker. | I'm a good driver. | I'm a dog owner. | I work at night. | I work for ten hours a day.
        I work as hard as I can. | I'm working in my room. | I'm studying for a test. | My job is very tiring.
        My major is difficult. | I have a dog allergy. | I have to walk my dog. | I got bitten by a dog.
        My dog is a little sick. | My cat is a bit fat. | I have to call my brother. | My wife is a little angry.
        My husband works too much. | I love everything. | I love doing it. | I'm a big fan of yours.
        I'll do it tomorrow. | I'll be back tomorrow. | I'm going to bed. | I'm preparing dinner.
        I'm sitting next to Tom. | My exam was last Friday. | I'm a nurse, right? | I come from work.
        I will try again tomorrow. | I'm a little tired this week.""",
}


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("Hi, my name is Wei.", ["name"]),
        ("I'm Li Hua. I work at a bank.", ["name", "work"]),
        ("i am a high school teacher", ["work"]),
        ("I’m not a nurse anymore.", ["work"]),
        ("We just moved to Chengdu.", ["home"]),
        ("My son is five.", ["family"]),
        ("We have two black cats.", ["pet"]),
        ("My favourite sport is tennis.", ["liking"]),
        ("Next week I'm flying to Tokyo.", ["plan"]),
        ("I have an exam on Friday.", ["plan"]),
        ("I'm Chinese.", []),
        ("I'm tired.", []),
        ("My friend is a doctor.", []),
        ("If I were a doctor, I would be rich.", []),
        ("I have a dog?", []),
        ("I am a little afraid of my teacher.", []),
        ("I live in fear of exams.", []),
        ("I have a dog " + "and a dog " * 400, []),
    ],
)
def test_what_counts_as_a_fact(message, kinds):
    assert [fact.kind for fact in facts_in(message, NOW)] == kinds


def test_a_fact_is_the_learners_own_words_and_takes_in_the_name_that_follows():
    (fact,) = facts_in("Well, I have a cat. Her name is Mimi. It rained today.", NOW)
    assert fact.text == "I have a cat. Her name is Mimi."


@pytest.mark.parametrize(("kind", "message"), [(kind, one) for kind, text in WORDINGS.items() for one in listed(text)])
def test_everyday_wordings(kind, message):
    found = facts_in(message, NOW)
    assert [fact.kind for fact in found] == kind.split()
    assert all(fact.text in message for fact in found)


def test_a_fact_leaves_out_the_greeting_and_the_question_back():
    (fact,) = facts_in("Nice to meet you, my name is Lin, what's your name?", NOW)
    assert fact.text == "my name is Lin"
