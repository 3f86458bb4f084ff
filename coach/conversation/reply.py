from dataclasses import dataclass


@dataclass(frozen=True)
class Reply:
    text: str
    canned: bool  # some of it is a stock line, because nothing that the model wrote would do
