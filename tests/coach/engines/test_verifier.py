from coach.engines.verifier import Verifier


def test_grammatical_text_is_likelier(model_cache):
    right, wrong = "She has two children.", "She have two childs."
    likelihood = Verifier(model_cache).log_probabilities([wrong, right, wrong])
    assert -40 < likelihood[right] < 0
    assert likelihood[right] > likelihood[wrong] + 5
