"""Which lesson each question finds.

    python -m bench.lessons [FILE]
    python -m bench.lessons --examples | peilian check

FILE has one message a line, and each is printed with what it gets: a lesson's key and title, "none" (it is told that
there is no lesson) or "other" (it is not taken for a question about English). Where a tab and the expected answer
follow a message, as in `bench/lesson_questions.tsv`, those that differ are marked and counted.
`--examples` prints the lessons' English sentences instead, for the checker with all its models.
"""

import argparse
import time
from pathlib import Path

from coach.lessons.finding import find_lesson
from coach.lessons.library import written
from coach.lessons.nearest import lesson_index
from coach.lessons.question import read_question
from coach.practice.routing import Situation, route
from coach.practice.triggers import LESSON, Command

QUESTIONS = Path(__file__).with_name("lesson_questions.tsv")


def outcome(message: str) -> str:
    routed = route(message, Situation())
    if not isinstance(routed, Command) or routed.name != LESSON:
        return "other"
    question = read_question(message)
    lesson = (question and find_lesson(question)) or lesson_index().nearest(message).sure
    return lesson.key if lesson else "none"


def read_messages(file: Path) -> list[tuple[str, list[str]]]:
    rows = (line.partition("\t") for line in file.read_text("utf-8-sig").splitlines())
    return [(message, expected.split()) for message, _, expected in rows if message.strip() and message[0] != "#"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, nargs="?", default=QUESTIONS)
    parser.add_argument("--examples", action="store_true")
    arguments = parser.parse_args()
    if arguments.examples:
        sentences = (one for lesson in written().values() for one in (*lesson.examples, lesson.exercise) if one)
        print(*(sentence.english for sentence in sentences), sep="\n")
        return
    messages = read_messages(arguments.file)
    for message, _ in messages:  # loads the lessons and the word lists
        outcome(message)
    began = time.process_time()
    found = [outcome(message) for message, _ in messages]
    each_ms = (time.process_time() - began) * 1000 / len(messages)
    for (message, expected), key in zip(messages, found, strict=True):
        miss = f"\tEXPECTED {' or '.join(expected)}" if expected and key not in expected else ""
        print(f"{message}\t{key}\t{written()[key].title if key in written() else ''}{miss}")
    if judged := [key in expected for (_, expected), key in zip(messages, found, strict=True) if expected]:
        print(f"{sum(judged)} of {len(judged)} as expected")
    print(f"{each_ms:.1f} ms of processor time a message")


if __name__ == "__main__":
    main()
