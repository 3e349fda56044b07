"""The tables of the DESC, RNN_HG and RNN_MHCA, and SEQ-CI papers, from figlang's Keras models."""
