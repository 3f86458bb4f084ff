"""Convert published model weights, once and without PyTorch, for CTranslate2, ONNX Runtime and llama.cpp."""
