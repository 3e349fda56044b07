"""The columns of the scores that the model gives each piece.

Every head is linear, so a sentence's or a passage's logit is the mean of its pieces' logits.
"""

SENTIMENTS = ("negative", "neutral", "positive")
"""The classes of sentiment, in the order of their probabilities."""
IRONY_TYPES = ("polarity contrast", "situational", "other")
"""The kinds of irony, in the order of their probabilities."""

# Averaged over a sentence. A text is as ironic or as sarcastic as its most marked sentence.
IRONY = 0
SARCASM = 1
SENTENCE_SENTIMENT = slice(2, 5)
SENTENCE_POLARITY = 5

# Averaged over a passage.
IRONY_TYPE = slice(6, 10)  # not ironic, then IRONY_TYPES
SENTIMENT = slice(10, 13)
POLARITY = 13

# Read at a word's first piece.
METAPHOR = 14
IDIOM = 15

N_SCORES = 16
