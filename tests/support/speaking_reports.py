"""Speaking reports to paste. Model-written."""

from dataclasses import replace

from coach.speaking.layout import clean
from coach.speaking.report import read_report
from coach.speaking.slip_keys import Keyer

# What was said, and the fix lines.
PAST = ("Last night my aunt tell[G1] us a story.", "G1  tell -> told (past event)")
PAST_AGAIN = ("Two years ago we move[G1] to Chengdu.", "G1  move -> moved (past event)")
LEND = ("Can you borrow[V1] me your bike?", "V1  borrow -> lend")
LEND_AGAIN = ("So my boss borrowed[V1] me some.", "V1  borrowed -> lent")
UMS = ("It was, um[F1], cold and, um[F2], wet and, um[F3], dark.", *(f'F{n}  filler "um"' for n in (1, 2, 3)))
FLAWLESS = ("I enjoy cooking for my friends.",)
_SCORES = {"native": "47/100", "fluency": 5, "lexis": 6, "grammar": 4, "pronunciation": "NA"}
_SCORES |= {"discourse": 6, "interaction": 7, "listening": 8}


def report(*faults, date="2027-02-20", focus="asked about last year.", **values):
    """A value of None leaves its key, or the focus line, out."""
    faults = faults or (PAST, LEND)
    data = {"v": 2, "date": date, "cefr": "B1", "ielts": "5.5"} | _SCORES | values
    fixes = "\n".join(f"  {fix}" for _, *lines in faults for fix in lines)
    return f"""ANNOTATED TRANSCRIPT — {date}

Me: {chr(10).join(said for said, *_ in faults)}

{fixes}

{f"Focus applied: {focus}" if focus else ""}

SESSION REPORT — {date}

Estimated level: CEFR {data["cefr"]} (= IELTS Speaking {data["ielts"]}) — clear, with some slips
Distance to native: {str(data["native"]).replace("/", " / ")}  (100 = educated native)

Scores (1-10):
- Fluency: {data["fluency"]}
- Lexical range (idiomatic/natural): {data["lexis"]}
- Grammatical accuracy & range: {data["grammar"]}
- Pronunciation & connected speech: {data["pronunciation"]}
- Discourse & coherence: {data["discourse"]}
- Interaction (initiating, reacting, debating): {data["interaction"]}
- Listening comprehension: {data["listening"]}

Top recurring mistakes (with natural fixes): 1) tell -> told 2) borrow -> lend
Native expressions to start using: 1) on second thought 2) run out of 3) by the way
Listening — what you missed today: the price of the ticket.
Did well: kept going after a mistake.
Focus next session: verbs in stories

DATA BLOCK
{" | ".join(f"{key}={value}" for key, value in data.items() if value is not None)}"""


def sessions_of(*reports):
    keyer = Keyer()
    return [replace(keyer.keyed(read_report(clean(text))), number=n) for n, text in enumerate(reports, start=1)]
