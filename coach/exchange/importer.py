from coach.lexicon.lexicon import Lexicon


class Importer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
