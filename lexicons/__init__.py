"""The built-in lexicons, as editable text, each with a card that says how it was made."""
