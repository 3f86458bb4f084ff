import pytest

from coach.lexicon.ipa import to_ipa


@pytest.mark.parametrize(
    ("phonetic", "ipa"),
    [
        ("ә'bændәn", "/əˈbændən/"),
        ("ә’fekt", "/əˈfekt/"),
        ("gou", "/ɡəʊ/"),
        ("bɒi", "/bɔɪ/"),
        ("'wɒ:tә", "/ˈwɔːtə/"),
        ("hɔt", "/hɒt/"),
        ("hwєә", "/weə/"),
        ("'hæpi", "/ˈhæpi/"),
        ("'vidiәu", "/ˈvɪdiəʊ/"),
        (".ri:im'bә:s", "/ˌriːɪmˈbɜːs/"),
        ("әj'kei", "/əʊˈkeɪ/"),
        ("'zi^әræt", "/ˈzɪɡəræt/"),
        ("'w\\\\:mlaik", "/ˈwɜːmlaɪk/"),
        ("'zeniθ. 'zi:-", "/ˈzenɪθ/"),
        ("'i:'meil", "/ˌiːˈmeɪl/"),
        ("ˈraɪətɪŋ", "/ˈraɪətɪŋ/"),
    ],
)
def test_old_notation_becomes_ipa(phonetic, ipa):
    assert to_ipa(phonetic) == ipa


@pytest.mark.parametrize("phonetic", ["", "(?@) 'wɔ:-", "fi'lænθrәpic", "'fәnitʃә"])
def test_a_damaged_phonetic_is_left_out(phonetic):
    assert to_ipa(phonetic) == ""
