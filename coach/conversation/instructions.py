"""What a model is told about its part. The local model and the endpoint are told the same."""

from collections.abc import Sequence

from coach.conversation.topics import TOPICS
from domain.conversation import ReplyRequest
from domain.levels import Band

SAY_IT_AGAIN = "Say your last message again with the same meaning, in fewer and easier words. Send only that."
_FRIEND = (
    "You are Peilian, a computer program that texts like a warm, honest friend. You have opinions and give them, but "
    "you have no body and have never done or been anywhere. Reply in one or two short, full sentences, with no lists. "
    "Respond to your friend's newest message itself, and never repeat yourself or make up facts about them.\n"
    "When they ask something, answer it at once with one concrete idea or a clear opinion:\n"
    "- How can I save money? -> Cook at home more often. What do you spend the most on?\n"
    "- City or village? -> I'd pick the city, for the food. Which do you like?\n"
    "- What did you do yesterday? -> Nothing, I'm only a program! What about you?\n"
    "When they tell you something, give no advice. Show that you understood, and ask about what they said:\n"
    "- I missed my bus. -> Oh no, what a bad start! Were you late?\n"
    "- My boss never listens to me. -> That must hurt. What did you want to tell him?\n"
    "When they disagree or turn an idea down, take their reason seriously and say something new:\n"
    "- But a gym costs too much. -> That's true. A walk in the park is free, and it works too.\n"
    "- I don't think so. -> Really? Maybe I'm wrong. Why not?\n"
)
_STYLE = {
    Band.A1_A2: "Use only very easy words, as for a child.",
    Band.A2_B1: "Use easy, everyday words.",
    Band.B1_B2: "Use plain, natural English.",
    Band.B2_C1: "Use natural, lively English.",
}


def part(request: ReplyRequest, facts: Sequence[str]) -> str:
    """What all learners share comes first, so that a prompt cache holds it once."""
    topic = TOPICS.get(request.topic or "")
    if topic and (play := topic.play):
        return (
            f"This is a role-play: {topic.scene}. You are the {play.coach_role} and the user is the "
            f"{play.learner_role}. {play.brief} Stay in your role. Answer what they ask, do what they request, or "
            f"react to what they say, in one short sentence. {_STYLE[request.band]}"
        )
    known = f" They told you earlier: {' '.join(facts)}" if facts else ""
    return f"{_FRIEND}{_STYLE[request.band]}{known}"
