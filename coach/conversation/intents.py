"""What a message asks of the partner."""

from collections.abc import Sequence

from coach.conversation.no_questions import asks_for_no_questions
from coach.conversation.wording import CLAUSE_END, CLAUSE_START, FILLER, pattern
from coach.lexicon.word_levels import lemmas_in
from domain.conversation import Exchange

_ORDER = r"(?:^|[.!?,] )(?:(?:please|now|ok|okay|so|then|just),? ){0,2}"  # where an imperative can begin
_ASKS = pattern(
    r"[?？]|^\W{0,3}(?:what|where|who|why|how|which|(?:do|did|are|can|could|have|would) you)\b(?! an? )"
    rf"|{_ORDER}(?:tell|give|say|suggest|recommend|explain|describe|argue|sum up|remind|help|teach|name|ask|guess)\b"
)
_ASK_ME = pattern(rf"(?:{_ORDER}|\byou (?:can |may |could |please |to )?)(?:ask me|give me (?:\w+ ){{1,4}}question)\b")
_ASK_ME_ANYTHING = pattern(
    r"\b(?:ask me (?:something|anything|a|another|one more)(?: else| new| questions?)?|change the (?:topic|subject)"
    r"|talk about something else)(?:,? please)?\W{0,5}$"
)
_TALE = r"(?:jokes?|story|stories|riddles?|poems?|puns?)"
_SOME_TALE = rf"(?:an?|any|some|one|two|another|more|your)(?: \w+){{0,3}} {_TALE}"
_PLEASE_DO = r"(?:(?:can|could|will|would) you (?:please )?|you (?:can|could|should) |I (?:want|need) you to |try to )?"
_TELL_ME = pattern(
    rf"(?:{CLAUSE_START}|\band )(?:{_PLEASE_DO}(?:(?:tell|give|share|write|make up|say)(?! you\b)"
    rf"(?: \w+){{0,5}} {_TALE}"
    r"|make me (?:laugh|smile)|(?:say|tell me|tell us) something (?:\w+ )?(?:funny|silly))"
    rf"|(?:(?:do |have )?you (?:know|have|got)|know|got|how about|what about|let's (?:hear|have)|time for"
    r"|(?:can|could|may) (?:i|we) (?:hear|have|get)|I(?:'d (?:like|love)| would (?:like|love)| want| wanna| need)"
    r"(?: to hear| hear)?)"
    rf" (?:{_SOME_TALE}|something funny)|what(?:'s| is) your (?:best|favou?rite) joke"
    rf"|(?:another|one more|(?<!no )more|next|any|an?(?= (?:\w+ )?joke| \w+,? please))(?: \w+)? {_TALE}"
    rf"(?: please| about \w+)?{CLAUSE_END}"
    rf"|{_TALE},? please)\b"
)
_ONE_MORE = pattern(
    rf"{CLAUSE_START}(?:(?:(?:can you )?(?:tell|give) me|I want|do you (?:have|know)|got|try) )?"
    rf"(?:another|one more|(?<!no )more|next|a (?:better|funnier|different|new))(?: one)?(?: please)?{CLAUSE_END}"
)
_SAY_AGAIN = pattern(
    r"\bpardon\b|\b(?:say|ask|put) (?:that|it)(?: \w+){0,2} (?:again|way|words|simply|slowly)\b|\b(?:repeat|rephrase)\b"
    r"|\bwhat do you mean\b|\b(?:don't|didn't) (?:understand|catch|get) (?:that|the question|your question|you)\b"
)
_RECALL = pattern(
    r"\b(?:did i (?:say|tell|mention)|i (?:said|told you|mentioned)|you remember|remind me)\b|\bagain ?[?？]"
)
_LATER = (
    r"(?: (?:later|soon|again|then|there|around|tomorrow|tonight|next \w+|(?:on )?\w{3,6}day|at \w+|in the morning))"
)
_NAME = r"(?: (?:sir|madam|doctor|everyone|my friend|(?-i:[A-Z][a-z]+)))?"
_GOODBYE = pattern(
    rf"(?<!say )(?<!said )(?<!says )(?<!saying )(?<!waved )(?<!to )(?<!good )(?<!good-)\b(?:good-? ?)?bye"
    rf"(?: now| for now)?{_NAME}(?:{CLAUSE_END}| (?:and|see|thank))"
    rf"|(?:{CLAUSE_START}|\b(?:thanks|thank you)(?: a lot| very much)? (?:and )?)"
    rf"(?:see (?:you|ya){_LATER}{{0,3}}{_NAME}"
    rf"|(?:(?:I|we)(?:'ll| will) |let's )?(?:see you|catch you|(?:talk|chat|speak)(?: (?:to|with) you)?){_LATER}{{1,3}}"
    r"|(?:let's |I'll |time to )call it a (?:day|night)"
    r"|(?:I think |I'm afraid )?(?:I(?:'ve)? )?(?:really )?(?:gotta|(?:have |have got |got |need )to|must|should) "
    r"(?:go|leave)"
    rf"(?: now| to (?:bed|sleep|work|class) now)|(?<!so )(?:I(?:'ve)? )?"
    rf"(?:gotta|(?:have|got|need) to|must) go){CLAUSE_END}"
    # With more to follow, "good night" is a learner's "good evening".
    rf"|(?:{CLAUSE_START}|\band )(?:have a )?good ?night{_NAME}"
    rf"(?:\W{{1,3}}(?:{FILLER}|sleep well|sweet dreams|{_NAME}))?\W{{0,5}}$"
)
_BAD_NEWS = pattern(
    r"(?<!phone )(?<!battery )\bdied\b|\b(?:passed away|broke up|funeral|cancer|divorced?|lost my job|got fired)\b"
)
# Words that two sentences may share without being about the same thing.
_EMPTY_WORDS = lemmas_in(
    """a an the this that these those there here it its he she him her his they them their we us our you your i me my
    be do have will would can could should may might must not no yes and or but so if because than then as to of in on
    at for from with about by up out off over into after before what where when who whose why how which some any all
    every each other another ever never really very too also just still only even again most more much many few lot
    kind type sort thing something anything nothing everything someone one two three get go come make take give use put
    say tell ask talk know think feel want need like love try see look find keep let mean remember remind help start
    good bad best better big small new old long little favorite favourite usually often always sometimes now today
    yesterday tomorrow last next first time day week month year people way well oh ok okay please sorry thank"""
)


def asks_something(message: str) -> bool:
    """A question, or a request."""
    return bool(_ASKS.search(message) or _TELL_ME.search(message))


def asks_to_be_asked(message: str) -> bool:
    return bool(_ASK_ME.search(message)) and not asks_for_no_questions(message)


def asks_for_any_question(message: str) -> bool:
    """On no subject in particular."""
    return bool(_ASK_ME_ANYTHING.search(message)) and not asks_for_no_questions(message)


def asks_for_a_tale(message: str, history: Sequence[Exchange] = ()) -> bool:
    """A joke or a story, which is longer than other replies and may hold a question that is not one."""
    for said in (message, *(exchange.said for exchange in reversed(history))):
        if _TELL_ME.search(said):
            return True
        if not _ONE_MORE.search(said):
            break
    return False


def asks_to_hear_again(message: str) -> bool:
    return bool(_SAY_AGAIN.search(message))


def asks_to_recall(message: str) -> bool:
    """About something that the learner said earlier."""
    return bool(_RECALL.search(message)) and asks_something(message) and not asks_to_hear_again(message)


def says_goodbye(message: str) -> bool:
    return bool(_GOODBYE.search(message)) and not asks_something(message)


def brings_bad_news(message: str) -> bool:
    return bool(_BAD_NEWS.search(message))


def wants_questions(message: str, history: Sequence[Exchange]) -> bool:
    """False for a goodbye, and from "no more questions" until "ask me something"."""
    for said in (message, *(exchange.said for exchange in reversed(history))):
        if asks_for_no_questions(said):
            return False
        if _ASK_ME.search(said):
            break
    return not says_goodbye(message)


def shared_content(one: str, other: str) -> set[str]:
    """The lemmas that show two texts to be about the same thing."""
    return content_of(one) & content_of(other)


def content_of(text: str) -> set[str]:
    """The lemmas that say what a text is about."""
    return lemmas_in(text) - _EMPTY_WORDS
