"""Published weights, converted once for CTranslate2 and llama.cpp without PyTorch."""
