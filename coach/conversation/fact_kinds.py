"""Tells from a statement's opening words which kind of fact it is, if any."""

import re

from coach.lexicon.inflection import listed_lemmas
from coach.text.language import GLUE_WORDS
from domain.conversation import FactKind

_I_AM = r"I(?:'?m| am)"
_WE_ARE = rf"(?:{_I_AM}|we(?:'re| are))"
_CAPITAL = r"(?-i:[A-Z])"
_LINK = r"(?:a|an|the|my|your|his|her|of|to|for|with|at|in|on|from|by|about|like|as|and|but|or|so|who|whose|that|which)"
# The noun is the last of its phrase: "a dog", and not "a dog allergy".
_NOUN_END = (
    rf"(?=$|[^\w '-]| (?:\W|(?:{_LINK}|called|named|s?he|now|too|here|myself|any ?more|\w+ing|last|this|yesterday)\b))"
)
_OPINION = (
    r"(?:very|so|too|really|quite|pretty|not|such|bit|lot|good|great|bad|terrible|awful|poor|nice|fine|ok|okay|real"
    r"|hard|easy|difficult|slow|fast|quick|lazy|careful|careless|safe|better|worse|horrible|excellent|amazing|busy"
    r"|boring|tiring|interesting|exciting|challenging|demanding|exhausting|annoying|rewarding|relaxing|fun|useless"
    r"|problem|pain)"
)
_DESCRIBED = rf"(?:(?!(?:{_LINK}|{_OPINION})\b)[\w-]+ ){{0,3}}"
_JOBS = """student freshman sophomore junior senior undergraduate postgraduate graduate candidate intern trainee
    teacher tutor professor lecturer instructor coach trainer principal librarian researcher scientist chemist
    economist nurse doctor surgeon dentist vet pharmacist therapist psychologist engineer developer programmer
    tester architect technician designer analyst manager director executive leader owner founder administrator
    consultant adviser advisor specialist assistant secretary receptionist clerk accountant auditor banker
    teller trader agent broker recruiter salesman saleswoman salesperson representative businessman
    businesswoman entrepreneur shopkeeper cashier lawyer servant officer policeman policewoman soldier
    firefighter guard pilot attendant driver courier sailor guide chef cook baker barista waiter waitress
    hairdresser barber writer editor journalist reporter translator interpreter artist illustrator photographer
    musician singer dancer actor actress producer worker employee farmer mechanic electrician plumber carpenter
    builder cleaner operator freelancer housewife homemaker""".split()
_JOB = rf"an? {_DESCRIBED}(?!(?<=cat |dog |pet )owner)(?:{'|'.join(_JOBS)}){_NOUN_END}"
_TIME_OR_MANNER = (
    r"(?:(?:the|a|an|about|over|almost|around|very|many|long|such|this|that) ){0,3}"
    r"(?:\d+(?: ?[ap]m)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|few"
    r"|(?:morning|afternoon|evening|night|day|weekend|hour|week|month|year|shift)s?|noon|midnight|daytime|time|while"
    r"|summer|winter|money|living|fun|free|nothing|order|silence|hurry|hard|much|fast|usual|well|(?-i:it)|\w{3,6}days?)\b"
)
_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)"
_HAVE = rf"(?:I|we)(?:'ve| have| also| just){{0,2}} (?:have|got|keep|adopted) (?:an?|no|some|only one|{_NUMBER}) "
_WHICH = rf"(?:(?!(?:{_LINK}|hot|corn|toy|stuffed|robot|roast|fried)\b)[\w-]+,? ){{0,3}}"
_ANIMAL = (
    r"(?:cat|kitten|kitty|dog|puppy|puppies|rabbit|bird|parrot|hamster|turtle|goldfish|pet|corgi|husky|poodle"
    r"|retriever|labrador)s?"
)
_KIN = r"(?:wife|husband|girlfriend|boyfriend|son|daughter|child|children|kid|baby|brother|sister|twin)s?"
_IS_WHO = rf"(?:'s name| is (?:called|named|{_NUMBER}(?: (?:years?|months?)\b|{_NOUN_END})))"
_MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_WHEN = (
    rf"\b(?:tomorrow|(?:next|this|this coming) (?:week|weekend|month|year|term|semester|spring|summer|autumn|fall"
    rf"|winter|{_WEEKDAY}|{_MONTH})|on {_WEEKDAY}|(?:in|on) {_MONTH}|in (?:a|{_NUMBER}) (?:day|week|month|year)s?)\b"
)
_EVENT = (
    r"(?:exam|test|finals?|interview|trip|flight|holiday|vacation|wedding|birthday|graduation|presentation|deadline"
    r"|operation|internship|job|course|match|race|IELTS|TOEFL|GRE|CET-?[46])s?"
)
# These are plans even with no date, which "I'm going to bed" is not.
_BIG_STEP = (
    r"(?:(?:study|work|go|live|travel|move) (?:abroad|overseas)|get (?:married|a master|a PhD)|graduate|retire"
    rf"|apply (?:for|to)|(?:(?:study|work|live) (?:in|at)|(?:move|travel|fly) to|visit) (?:the )?{_CAPITAL}"
    rf"|(?:quit|change|find) {_WHICH}(?:my |a |a new )?jobs?"
    rf"|(?:take|pass) (?:the |an? |my )?{_WHICH}{_EVENT}|buy an? (?:house|flat|apartment|car)"
    rf"|(?:start|open) (?:an?|my own) {_WHICH}(?:business|company|shop|restaurant)|be(?:come)? {_JOB})"
)
# What is said about this chat, or about an "it" that would not be kept with it, tells nothing on another day.
_STANDS_ALONE = r"(?!.*\b(?:you|yours?|our chat)\b|(?:[\w']+ ){1,4}(?:it|them|(?:this|that)\W*$)\b)"
_SMALL_PROMISE = (
    r"(?:be back|come back|try|chat|talk|reply|answer|continue|practi[sc]e|think|see|do (?:it|that|my best))\b"
)
_OPENINGS = {
    FactKind.WORK: rf"{_I_AM} (?:now |also |still |just |currently |not |no longer )?{_JOB}"
    rf"|I(?:(?: now| also| currently)? work|(?:'ve| have) (?:worked|been working)) "
    rf"(?:part-time |full-time )?(?:as|at|for|in) (?!{_TIME_OR_MANNER})"
    rf"|{_I_AM} (?:now |currently )?(?:working|interning|studying) (?:\w+ )?(?:as|at|for|in) (?!{_TIME_OR_MANNER})"
    rf"(?:an? (?!cafe|coffee|library|test|exam)|(?:the )?{_CAPITAL}|university|college)"
    rf"|I (?:(?:study|teach) (?:\w+ ){{0,2}}(?:at|in) (?!{_TIME_OR_MANNER}|home|the library|my |bed)|major in\b)"
    rf"|I (?:run|own) an? {_WHICH}(?:shop|store|company|business|restaurant|cafe|factory)\b"
    rf"|{_I_AM} (?:majoring in|retired|unemployed|self-employed)\b|my major is (?!{_OPINION}\b|a )"
    rf"|my job is (?:{_JOB}|(?:to|in|at) |(?!{_OPINION}\b|killing|driving me|getting|going|making me|becoming)\w+ing\b)"
    r"|I (?:just |have |finally )?(?:quit|lost|changed|got a new) (?:my )?jobs?\b",
    FactKind.HOME: rf"(?:(?:I|we) (?:now |currently )?(?:live in|comes? from|(?:just |have )?moved to)"
    rf"|my hometown is(?: in)?"
    rf"|{_I_AM} (?:originally |now |currently )?(?:from|living in|based in)) (?:the )?{_CAPITAL}",
    FactKind.PET: rf"{_HAVE}{_WHICH}{_ANIMAL}{_NOUN_END}"
    rf"|my {_ANIMAL}(?:{_IS_WHO}| is an? (?!little \w+\W*$){_DESCRIBED}(?!{_OPINION}\b)\w+"
    rf"(?:\W*$|,| and| called| named)| died| passed away)",
    FactKind.FAMILY: rf"{_HAVE}{_WHICH}{_KIN}{_NOUN_END}"
    rf"|{_I_AM} (?:married|single|divorced|(?:an|the) only child)\b"
    rf"|my {_KIN}(?:{_IS_WHO}| works (?:as|at|for|in) (?!{_TIME_OR_MANNER})| is {_JOB})",
    FactKind.LIKING: rf"{_STANDS_ALONE}(?:my (?:hobby|hobbies|favou?rite \w+) (?:is|are)\b"
    rf"|{_I_AM} (?:a (?:big |huge )?fan of|crazy about)\b|I (?:really )?(?:love|enjoy) "
    rf"(?!\w*thing|(?:chatting|talking)(?! (?:to|with|about) ))\w+ing\b)",
    FactKind.PLAN: rf"{_STANDS_ALONE}(?:{_WE_ARE} (?:planning|preparing (?:for|to))\b|(?:I|we) plan to\b"
    rf"|(?:{_WE_ARE} (?:going to|gonna|hoping to)|(?:I|we)(?:'ll| will| (?:want|hope|decided) to)) {_BIG_STEP}"
    rf"|{_WE_ARE} (?:getting married|moving (?:abroad|to {_CAPITAL}))"
    rf"|(?=.*{_WHEN})(?:(?:my|our) {_WHICH}{_EVENT} (?:is|are|will be|starts?|begins?)\b|(?:\w+,? ){{0,2}}"
    rf"(?:(?:I|we)(?:'ll| will| want to|(?:'ve got| have got| have) (?:an?|my|to))"
    rf"|{_WE_ARE} (?!feeling)\w+ing(?: to)?+)\b(?! {_SMALL_PROMISE})))",
}
_PATTERNS = {kind: re.compile(source, re.IGNORECASE) for kind, source in _OPENINGS.items()}

_NAME_END = r"(?=$| ?[^\w '-]| (?:and|from|but|in English|for short|nice)\b)"
_CALLED = re.compile(
    rf"my (?:english |chinese |first |full )?name(?: is|'s) "
    rf"(?:(?-i:[A-Z][a-z]|[^\x00-\x7f])|(?P<name>[a-z]+)(?: [a-z]+)?{_NAME_END})"
    rf"|(?:{_I_AM}(?: called)?|(?:you can |please |just |(?:my )?friends |everyone )?calls? me) "
    rf"(?-i:(?P<word>[A-Z][a-z]+(?:['-][a-z]+)?)(?: [A-Z][a-z]+){{0,2}}){_NAME_END}",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    rf"ok|okay|from|\w{{2,}}ese|\w{{3,}}(?:ish|ist)|{_WEEKDAY}|tomorrow|french|german|dutch|greek|thai|swiss"
    r"|(?:americ|kore|indi|canadi|australi|russi|itali|asi|europe|afric|mexic|brazili|malaysi|singapore|indonesi)an"
    r"|muslim|christian|aries|taurus|gemini|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces|secret"
)
_ADJECTIVES_THAT_ARE_NAMES = frozenset("amber cherry frank long lucky ruby sandy sunny tan".split())


def kind_of(statement: str) -> FactKind | None:
    if (called := _CALLED.match(statement)) and _may_be_a_name(called["name"] or called["word"] or ""):
        return FactKind.NAME
    return next((kind for kind, opening in _PATTERNS.items() if opening.match(statement)), None)


def _may_be_a_name(word: str) -> bool:
    """A capital does not settle it, for learners write "I'm Fine"."""
    word = word.lower()
    parts = listed_lemmas(word)
    is_participle = "VERB" in parts and word.endswith(("ing", "ed")) and word not in parts["VERB"]
    describes = "ADJ" in parts or "ADV" in parts or is_participle
    is_other = word in GLUE_WORDS or word in _JOBS or _NOT_A_NAME.fullmatch(word)
    return word in _ADJECTIVES_THAT_ARE_NAMES or not (describes or is_other)
