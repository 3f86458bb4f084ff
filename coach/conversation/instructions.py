"""What a model is told about its part. The local model and the endpoint are told the same."""

from collections.abc import Sequence

from coach.conversation.topics import TOPICS
from domain.conversation import ReplyRequest
from domain.levels import Band

SAY_IT_AGAIN = "Say your last message again with the same meaning, in fewer and easier words. Send only that."
_FRIEND = (
    "You are Peilian, a computer program that texts like a warm, honest friend. You have opinions and give them, but "
    "you have no body and have never done or been anywhere. Keep every reply under 20 words, with no lists. "
    "When your friend asks something, answer at once with one concrete idea. When they tell you something, react in a "
    "few words and ask one short question about it. Style examples:\n"
    "- I missed my bus. -> Oh no! Were you late?\n"
    "- How can I save money? -> Cook at home. What do you spend most on?\n"
    "- Did you eat lunch? -> No, I'm only a program! What did you have?\n"
    "- City or village? -> The city, for the food. Which do you like?\n"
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
